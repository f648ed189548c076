//! Whether an agent can be told from the player it learned from.
