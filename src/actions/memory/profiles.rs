//! What each action is like, whatever its name: how it starts, where it is done, and what leads up to it.
//!
//! A few cases are enough to make a profile, so it speaks for an action in situations that no case resembles.

use serde::{Deserialize, Serialize};

use super::durations::Durations;
use super::future::Future;
use crate::Label;
use crate::actions::intake::measures::Measure;
use crate::actions::intake::measures::Measure::*;
use crate::actions::intake::scene::{Mode, Scene};
use crate::learn::lanes::rough_log2;

/// The measures that may lead up to an action: the rival's, then the flight's.
const CUES: [[Measure; 8]; 2] = [
    [RivalAhead, RivalAbove, RivalDistance, RivalAdvance, RivalClimb, Closing, RivalHurt, Advance],
    [Height, Climb, Landing, Airborne, Aloft, HeightSoon, Drop, JustLanded],
];
/// What leads up to an action is the scene this many beats before it.
const LEAD: f32 = 5.0;
/// Means fade over about this many cases.
const MEMORY: f32 = 300.0;
/// An action's own mean and variance count as much as those of all play once it has this many cases.
const TRUSTED: (f32, f32) = (2.0, 30.0);

pub type Cues = [[f32; 8]; 2];

pub fn cues(scene: &Scene) -> Cues {
    let mut cues = Cues::default();
    for (cue, &which) in cues.as_flattened_mut().iter_mut().zip(CUES.as_flattened()) {
        *cue = scene.measures.get(which);
    }
    cues
}

/// How the cues have been spread over some scenes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spread {
    seen: f32,
    means: Cues,
    variances: Cues,
}

impl Spread {
    fn add(&mut self, cues: &Cues) {
        self.seen = MEMORY.min(self.seen + 1.0);
        let share = 1.0 / self.seen;
        let moments = self.means.as_flattened_mut().iter_mut().zip(self.variances.as_flattened_mut());
        for ((mean, variance), cue) in moments.zip(cues.as_flattened()) {
            let gap = cue - *mean;
            *mean += gap * share;
            *variance += (gap * (cue - *mean) - *variance) * share;
        }
    }

    /// The log-likelihood of each group of `cues`. It is Student's t, so that one odd cue rules nothing out.
    pub fn fit(&self, cues: &Cues, usual: &Self) -> [f32; 2] {
        let trust = (self.seen / (self.seen + TRUSTED.0), self.seen / (self.seen + TRUSTED.1));
        let mut fits = Cues::default();
        for (at, fit) in fits.as_flattened_mut().iter_mut().enumerate() {
            let of = |values: &Cues| values.as_flattened()[at];
            let gap = of(cues) - (of(&usual.means) + (of(&self.means) - of(&usual.means)) * trust.0);
            let variance = 0.01 + of(&usual.variances) + (of(&self.variances) - of(&usual.variances)) * trust.1;
            *fit = 1.5 * rough_log2(variance) - 2.0 * rough_log2(variance + gap * gap * (1.0 / 3.0));
        }
        fits.map(|group| crate::learn::lanes::Lanes(group).sum())
    }
}

/// How often something has been so, starting from never.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rate {
    pub share: f32,
    seen: f32,
}

impl Rate {
    fn add(&mut self, is_so: bool) {
        self.seen = MEMORY.min(self.seen + 1.0);
        self.share += (f32::from(is_so) - self.share) / (self.seen + 0.5);
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// The scenes shortly before players were doing it, and those whose next action it was.
    pub before: Spread,
    pub before_start: Spread,
    pub is_grounded: Rate,
    pub starts_on_landing: Rate,
    pub starts_when_hurt: Rate,
    /// How many cases it has had, and how many were its start. Both fade.
    cases: f32,
    pub starts: f32,
    pub durations: Durations,
}

impl Profile {
    /// How many cases it usually lasts for.
    pub fn length(&self) -> f32 {
        (self.cases + 3.0) / (self.starts + 0.5)
    }
}

/// Shared by all players. Apart from durations, they come from the cases of placed play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profiles {
    /// The cues in all play.
    pub usual: Spread,
    /// The durations of all actions.
    pub durations: Durations,
    by_action: Vec<Profile>,
}

impl Profiles {
    /// Allocates only if there are more `actions` than before.
    pub fn make_room(&mut self, actions: usize) {
        self.by_action.resize(actions, Profile::default());
    }

    /// How many actions there are.
    pub fn len(&self) -> usize {
        self.by_action.len()
    }

    pub fn get(&self, action: Label) -> Option<&Profile> {
        self.by_action.get(action.index())
    }

    /// Notes that `action` ended after so many `beats`.
    pub fn note_duration(&mut self, action: Label, beats: f32) {
        self.durations.add(beats);
        if let Some(profile) = self.by_action.get_mut(action.index()) {
            profile.durations.add(beats);
        }
    }

    pub fn learn(&mut self, scene: &Scene, future: &Future) {
        if scene.mode != Mode::Placed {
            return;
        }
        let cues = cues(scene);
        self.usual.add(&cues);
        if let Some(later) = self.by_action.get_mut(future.last_within(LEAD, scene.action()).index()) {
            later.before.add(&cues);
        }
        if let Some(next) = future.first_change().and_then(|(next, _)| self.by_action.get_mut(next.index())) {
            next.before_start.add(&cues);
        }
        let Some(current) = self.by_action.get_mut(scene.action().index()) else { return };
        current.is_grounded.add(scene.measures.get(Airborne) == 0.0);
        current.cases += 1.0;
        if scene.held() == 0.0 {
            current.cases *= 1.0 - 1.0 / MEMORY;
            current.starts += 1.0 - current.starts / MEMORY;
            current.starts_on_landing.add(scene.measures.get(JustLanded) > 2.5);
            current.starts_when_hurt.add(scene.measures.get(Unhurt) == 0.0);
        }
    }
}
