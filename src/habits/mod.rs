//! Habits that a designer can read.
