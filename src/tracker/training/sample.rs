//! What is kept of a search until the horizon has passed, and what it then teaches.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::cases::CaseId;
use crate::learn::online::NetworkInput;
use crate::tracker::experts::cases::{Case, Draft, Key, Kind, State, Votes};
use crate::tracker::intake::Track;
use crate::tracker::mixture::{ExpertOutputs, Probe, Trial};
use crate::tracker::path::{HORIZON, Knots, LONGEST_STEP, NEAR, Near, Path};
use crate::tracker::shared::Shared;

/// A path that was seen for less than this share of the horizon teaches nothing.
const LEAST_SEEN: f32 = 0.2;
/// A knot counts as reached this many seconds early, so that rounding does not delay it by a sighting.
pub(super) const SLACK: f64 = 1e-4;

/// Paths are in seconds of travel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingSample {
    pub time: f64,
    /// The tracker's own clock then.
    pub clock: f64,
    /// The seconds between the player's searches.
    pub step: f32,
    /// The position in the player's history, and in the world.
    pub start: DVec3,
    pub position: DVec3,
    pub state: State,
    pub is_still: bool,
    /// The place case and the motion case.
    pub drafts: [Draft; 2],
    pub votes: Votes,
    /// Where the forecast that the cases went into put the player at the horizon.
    pub learned: Vec3,
    pub input: NetworkInput,
    pub outputs: ExpertOutputs,
    pub prior: Near,
    pub estimate: Near,
    pub centre: Near,
    pub expected_miss: f32,
    pub trial: Trial,
    pub probe: Option<Probe>,
}

impl PendingSample {
    /// Where the player went, and the share of the horizon that was seen.
    ///
    /// After a glimpse ends, the path is taken to be as forecast, with the miss so far carried on.
    pub(super) fn outcome(&self, track: &Track, knots: &Knots) -> Option<(Path, f32)> {
        let known = (track.known_until(self.time) - self.time + SLACK) as f32;
        let (seen, pace) = ((known / knots.time(HORIZON)).min(1.0), f64::from(self.state.pace));
        if seen < LEAST_SEEN {
            return None;
        }
        let reached = |seconds: f32| {
            let time = self.time + f64::from(seconds);
            let position = track
                .reached(self.time, time.min(track.newest().time))
                .filter(|_| time <= track.newest().time + 2.0 * SLACK);
            position.map(|position| ((position - self.start) / pace).as_vec3())
        };
        let centre = Path::from_near(&self.centre);
        let drift = if seen < 1.0 {
            let seconds = known - SLACK as f32;
            let end = ((track.history.at(self.time + f64::from(seconds)).position - self.start) / pace).as_vec3();
            (end - knots.curve(&centre, self.state.velocity / self.state.pace, seconds)) / seconds
        } else {
            Vec3::ZERO
        };
        let mut path = Path::default();
        for knot in 0..NEAR {
            let seconds = knots.time(knot);
            path.set_from(knot, reached(seconds).unwrap_or(centre.at(knot) + drift * seconds));
        }
        knots.is_plausible(&path).then_some((path, seen))
    }

    /// Corrects the online learners by the `outcome`, which stands for `count` searches.
    pub(super) fn teach(&self, outcome: &Path, count: f32, shared: &mut Shared) {
        let (knots, frame) = (&shared.knots, self.state.frame());
        let overlap = (shared.knots.shortest_step().min(LONGEST_STEP) as f32 / (self.step * count)).min(4.0);
        let [beyond_prior, beyond_estimate] = [self.prior, self.estimate]
            .map(|said| frame.correction(knots, &(*outcome - Path::from_near(&said)), self.state.agility));
        let signals = self.input.signals();
        shared.learners.regression.learn(&std::array::from_fn(|at| signals[at]), &beyond_prior, overlap);
        shared.learners.network.learn(&self.input, &beyond_estimate);
        shared.mixture.blend.learn(&self.outputs, &beyond_estimate, overlap);
    }

    /// Offers the case to the library of `kind`, unless it is too like the player's `latest` there.
    pub(super) fn file(&self, kind: Kind, case: Case, latest: &mut [Key; 2], shared: &mut Shared) -> Option<CaseId> {
        let (level, number) = (&mut shared.levels.current, usize::from(kind == Kind::Motion));
        let state = case.state();
        let (key, metric) = (state.key(kind, &shared.knots), kind.metric(&shared.knots, state.pace, state.camera));
        let cases = if kind == Kind::Place { &mut level.cases } else { &mut shared.motion_cases };
        // A case is as old as its outcome, even if a gap has held it up.
        let (draft, born) = (&self.drafts[number], shared.clock.min(self.clock + shared.config.horizon));
        draft.is_wanted(cases, &key, &mut latest[number], &metric).then(|| draft.offer(cases, born, &key, case))?
    }
}
