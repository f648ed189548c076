//! The behaviour library and pool.
