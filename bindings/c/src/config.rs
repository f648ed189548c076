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
        let count = |given: u32, default| if given == 0 { default } else { given as usize };
        Ok(Self {
            horizon: if config.horizon == 0.0 { default.horizon } else { config.horizon },
            up: match config.up {
                0 => default.up,
                FORECASE_UP_X => Up::X,
                FORECASE_UP_Y => Up::Y,
                FORECASE_UP_Z => Up::Z,
                FORECASE_UP_NEGATIVE_Y => Up::NegativeY,
                other => return Err(SettingError::new("up", other, "x, y, z or negative y")),
            },
            capacity: count(config.capacity, default.capacity),
            neighbours: count(config.neighbours, default.neighbours),
            levels: count(config.levels, default.levels),
            action_steps: count(config.action_steps, default.action_steps),
            ..default
        })
    }
}
