//! Tactical movement around an opponent.
