//! Clones of recorded players.
