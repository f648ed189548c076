//! A tracker on its own thread.
