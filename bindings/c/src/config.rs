//! The tracker's settings.

use forecase::{SettingError, TrackerConfig, Up};

/// +x is up.
pub const FORECASE_UP_X: u32 = 1;
/// +y is up: Unity, Godot, and 2D games seen from the side.
pub const FORECASE_UP_Y: u32 = 2;
/// +z is up: Unreal, and 2D games seen from above.
pub const FORECASE_UP_Z: u32 = 3;
/// +y is down: 2D games seen from the side, in screen coordinates.
pub const FORECASE_UP_NEGATIVE_Y: u32 = 4;

pub fn up_axis(up: u32) -> Result<Up, SettingError> {
    match up {
        0 => Ok(Up::default()),
        FORECASE_UP_X => Ok(Up::X),
        FORECASE_UP_Y => Ok(Up::Y),
        FORECASE_UP_Z => Ok(Up::Z),
        FORECASE_UP_NEGATIVE_Y => Ok(Up::NegativeY),
        other => Err(SettingError::new("up", other, "x, y, z or negative y")),
    }
}

/// `default` in place of a zero.
pub fn or_default<T: Default + PartialEq>(given: T, default: T) -> T {
    if given == T::default() { default } else { given }
}

/// A tracker's settings. A field left at zero takes its default.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ForecaseConfig {
    /// How far ahead forecasts are learned in full, in seconds: your longest usual flight time. By default 1.
    pub horizon: f64,
    /// One of `FORECASE_UP_*`. By default z.
    pub up: u32,
    /// Cases kept for each level. More recall rarer routes, and take more memory.
    pub capacity: u32,
    /// Cases of place retrieved for a forecast. Fewer are faster and less accurate.
    pub neighbours: u32,
    /// Levels whose places are remembered.
    pub levels: u32,
    /// Actions are forecast at least this many frames or turns ahead, even past the horizon.
    pub action_steps: u32,
}

impl TryFrom<ForecaseConfig> for TrackerConfig {
    type Error = SettingError;

    fn try_from(config: ForecaseConfig) -> Result<Self, SettingError> {
        let default = Self::default();
        let count = |given: u32, default| or_default(given as usize, default);
        Ok(Self {
            horizon: or_default(config.horizon, default.horizon),
            up: up_axis(config.up)?,
            capacity: count(config.capacity, default.capacity),
            neighbours: count(config.neighbours, default.neighbours),
            levels: count(config.levels, default.levels),
            action_steps: count(config.action_steps, default.action_steps),
            ..default
        })
    }
}
