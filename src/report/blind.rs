//! The page on which people try to tell the agent from the player.
