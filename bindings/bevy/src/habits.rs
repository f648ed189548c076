//! The learner of habits as a resource.

use bevy::prelude::*;

/// What each player does, given facts that the game names. The game records each choice, with `observe`.
///
/// Insert another to load a model or to change the settings.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Habits(pub forecase::habits::Habits);
