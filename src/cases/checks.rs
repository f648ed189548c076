//! Checks on what a caller offers.

use crate::SettingError;

/// Refuses a state or a set of weights that holds NaN or infinity.
#[inline]
pub(crate) fn check_state<const D: usize>(name: &'static str, state: &[f32; D]) -> Result<(), SettingError> {
    // No early exit, so that the loop is vectorised.
    let finite = state.iter().fold(true, |finite, value| finite & value.is_finite());
    if finite { Ok(()) } else { Err(SettingError::new(name, state, "finite on every axis")) }
}

/// Refuses a time that is NaN, or too large for an age to be worked out.
#[inline]
pub(crate) fn check_time(now: f64) -> Result<(), SettingError> {
    SettingError::check("now", now, -1e30..=1e30, "a time from -1e30 to 1e30")
}
