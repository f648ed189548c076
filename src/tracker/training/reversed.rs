//! Cases made by playing a path backwards. A route is usually open both ways, so one pass teaches two.

use glam::DVec3;

use crate::tracker::experts::Kinematics;
use crate::tracker::experts::cases::{Case, Identity, Kind, Outcome, State};
use crate::tracker::frame::Camera;
use crate::tracker::intake::{Scale, Situation, Timeline, Track};
use crate::tracker::path::HORIZON;
use crate::tracker::shared::Shared;

/// The steps of a reversed case's own past, which is the player's latest movement.
const LEAD_IN: f64 = 3.0;
/// A slower player, in paces, shows no route.
const SLOWEST: f32 = 0.3;
/// A drop of more than this many seconds of travel cannot be climbed back.
const HIGHEST_CLIMB: f32 = 0.15;

/// Adds the way back along a player's latest stretch, while the place library has room to spare.
pub(crate) fn learn_reversed(track: &Track, scale: Scale, who: Identity, shared: &mut Shared) {
    let (knots, level) = (&shared.knots, &shared.levels.current);
    let (horizon, lead_in) = (knots.time(HORIZON), LEAD_IN * track.step());
    let is_wanted = level.cases.len() < shared.config.capacity && shared.camera.camera == Camera::Above;
    if !is_wanted || track.duration() < lead_in + f64::from(horizon) || track.platform() != DVec3::ZERO {
        return;
    }
    let backwards = Timeline::backwards(track, track.newest().time - lead_in);
    let (situation, moved) = (Situation::new(&backwards, None, scale, Camera::Above), backwards.path_ahead(knots));
    let outcome = moved * scale.pace.recip();
    if situation.velocity.length() < SLOWEST || outcome.at(HORIZON).z > HIGHEST_CLIMB || !knots.is_plausible(&outcome) {
        return;
    }
    let position = track.position() + backwards.now.position - track.newest().position;
    let kinematics = Kinematics::steady(situation.velocity.as_dvec3() * f64::from(scale.pace));
    let estimate = shared.learners.estimate(&situation, track, &kinematics, shared.terrain(position), knots);
    let who = Identity { is_reversed: true, ..who };
    let state = State::new(&situation, who, level.local(position), estimate.path.at(HORIZON) / horizon);
    let case = Case::new(&state, &Outcome::new(&moved, 1.0), knots);
    let key = case.state().key(Kind::Place, knots);
    // A key that is not finite is refused, and there is then nothing to learn.
    let _ = shared.levels.current.cases.offer(shared.clock, &key, case, (), &[]);
}
