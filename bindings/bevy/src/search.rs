//! The search for a lost player as a component.

use bevy::prelude::*;

/// Where a player who has left sight may be. Put it on a guard or a squad, and drive it with the
/// [`Forecaster`](crate::Forecaster)'s `start_search` and `step_search`.
///
/// Start it before removing the player's [`Observed`](crate::Observed), which ends their track.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
pub struct Search(pub forecase::Search);
