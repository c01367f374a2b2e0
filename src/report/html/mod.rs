//! The staff report and the feedback pages.
