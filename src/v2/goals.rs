//! The tracker's goals in format version 2.
