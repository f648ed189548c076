//! The point from which inaccuracy is measured: the opponent, or the tracker's intercept.

use serde::{Deserialize, Serialize};

use crate::angles::direction_of;
use crate::imitate::State;
use crate::{Label, Labels, Projectile, SettingError, Sighting, Tracker};

/// The tracker's one player: whoever is the rival.
const RIVAL: u64 = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ShotSpeeds(Vec<(Label, f64)>);

impl ShotSpeeds {
    pub fn new(speeds: &[(String, f64)], names: &Labels) -> Result<Self, SettingError> {
        let resolve = |(name, speed): &(String, f64)| {
            SettingError::check("shot_speeds", *speed, f64::MIN_POSITIVE..=f64::MAX, "finite and above 0")?;
            let unknown = || SettingError::new("shot_speeds", name, "a weapon that the recording names");
            Ok((names.get(name).ok_or_else(unknown)?, *speed))
        };
        speeds.iter().map(resolve).collect::<Result<_, _>>().map(Self)
    }

    fn of(&self, weapon: Option<Label>) -> Option<f64> {
        self.0.iter().find(|&&(known, _)| Some(known) == weapon).map(|&(_, speed)| speed)
    }
}

/// Tracks the rival, if any weapon is aimed by the intercept.
#[derive(Clone, Debug)]
pub(super) struct AimPoint {
    tracker: Option<Box<Tracker>>,
    time: f64,
}

impl AimPoint {
    pub fn new(speeds: &ShotSpeeds) -> Self {
        Self { tracker: (!speeds.0.is_empty()).then(Box::default), time: f64::NEG_INFINITY }
    }

    /// `state`, with its rival moved to where a shot of the weapon in hand should meet them.
    pub fn apply(&mut self, state: &State, speeds: &ShotSpeeds) -> State {
        let (Some(tracker), Some(mut rival)) = (&mut self.tracker, state.rival) else { return *state };
        if state.time < std::mem::replace(&mut self.time, state.time) {
            tracker.end_match();
        }
        let sighting = Sighting::new(state.time, RIVAL, rival.position)
            .facing(direction_of(rival.yaw).extend(0.0))
            .rival(state.position);
        // A sighting that the tracker refuses leaves the opponent as the aim point.
        let forecast = tracker.observe(sighting).ok().and_then(|_| tracker.forecast(RIVAL));
        let intercept = || forecast?.intercept(state.position, Projectile::new(speeds.of(state.weapon)?)).ok();
        if let Some(shot) = intercept() {
            rival.position = shot.target;
        }
        State { rival: Some(rival), ..*state }
    }
}
