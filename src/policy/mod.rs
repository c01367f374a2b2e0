//! Lateness, adjustments and staff repairs.
