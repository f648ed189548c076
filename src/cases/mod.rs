//! The case library.
