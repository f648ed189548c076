//! Combat: weapon, aim and fire.
