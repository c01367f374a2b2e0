//! Packs a course or a class for other tools and people.
