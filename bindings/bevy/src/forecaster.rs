//! The tracker as a resource.

use bevy::prelude::*;
use forecase::{SettingError, Tracker};

/// The tracker: for behaviours and actions, the navmesh and its doors, changing level, saving and loading.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Forecaster(pub Tracker);

impl Forecaster {
    /// Says that the game has added `offset` to every position, as a floating origin does.
    ///
    /// Each [`Forecast`](crate::Forecast) component moves when its entity is next observed.
    pub fn shift_origin(&mut self, offset: Vec3) -> Result<(), SettingError> {
        self.0.shift_origin(offset.to_array())
    }

    /// Says that positions wrap round between two opposite corners. An axis on which they are equal does not wrap.
    pub fn set_wrap(&mut self, low: Vec3, high: Vec3) -> Result<(), SettingError> {
        self.0.set_wrap(low.to_array(), high.to_array())
    }
}
