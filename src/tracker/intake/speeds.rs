//! The scales that movement is measured in. Walkers, cars and aircraft each get their own, so no unit needs tuning.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use super::track::Track;
use crate::learn::lanes::between;

const CLASSES: usize = 6;
/// A class's means forget after about this many steps, and a player's after that many.
const CLASS_MEMORY: f32 = 4000.0;
const PLAYER_MEMORY: f32 = 300.0;
/// A player belongs to a class while their own speed is within these multiples of its pace. Until they have moved for
/// [`SETTLED`] steps, they may just be setting off, and the lower limit is that of [`CRAWL`].
const BAND: [f64; 2] = [0.25, 3.2];
const SETTLED: f32 = 60.0;
/// A player has changed vehicle after so many steps in a row above this multiple of the pace, or below that one.
const SPRINT: (f64, f32) = (6.0, 4.0);
const CRAWL: (f64, f32) = (0.08, 100.0);
/// No step counts as more than this multiple of a settled pace. One under that multiple is standing still.
const FASTEST_STEP: f64 = 4.0;
const STILL: f64 = 0.02;
/// Agility is within these multiples of the pace.
const AGILITY: [f32; 2] = [0.002, 3.0];
/// A player's own agility counts as much as their class's after this many steps.
const HALF_KNOWN: f32 = 60.0;

/// A mean that fades once it has enough values.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Mean {
    value: f64,
    count: f32,
}

impl Mean {
    fn add(&mut self, value: f64, memory: f32) {
        self.count = self.count.min(memory) + 1.0;
        self.value += (value - self.value) / f64::from(self.count);
    }
}

/// How one player's movement is measured.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// The usual speed of such players, in the game's unit. Other speeds are in paces, and lengths in seconds of travel.
    pub pace: f32,
    /// How far their mean velocity over a horizon usually is from the velocity at its start, in paces.
    pub agility: f32,
    /// How much of that difference goes against the velocity, and along its latest change; each within ±1.
    pub damping: f32,
    pub persistence: f32,
    pub class: u8,
    /// The steps that the agility rests on.
    pub experience: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { pace: 1.0, agility: AGILITY[0], damping: 0.0, persistence: 0.0, class: 0, experience: 0.0 }
    }
}

/// Players of about one speed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Class {
    square: Mean,
    /// In the game's unit.
    agility: Mean,
    damping: Mean,
    persistence: Mean,
    /// The count of all steps when one of its players last moved.
    used: u64,
}

impl Class {
    fn pace(&self) -> Option<f64> {
        (self.square.count > 0.0).then(|| self.square.value.sqrt())
    }
}

/// One player's own speed and agility, and their class.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerSpeed {
    square: Mean,
    agility: Mean,
    /// The steps in a row that were far from the class's pace.
    unusual: Mean,
    class: Option<u8>,
}

impl PlayerSpeed {
    pub fn has_moved(&self) -> bool {
        self.square.count > 0.0
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Speeds {
    classes: [Class; CLASSES],
    steps: u64,
}

impl Speeds {
    /// The speeds of a game in which players usually move at `pace`.
    pub fn with_pace(pace: f64) -> Self {
        let mut speeds = Self::default();
        speeds.classes[0].square = Mean { value: pace * pace, count: SETTLED };
        speeds
    }

    /// Makes every class quick to change again.
    pub fn loosen(&mut self) {
        for Class { square, agility, damping, persistence, .. } in &mut self.classes {
            for mean in [square, agility, damping, persistence] {
                mean.count = mean.count.min(SETTLED);
            }
        }
    }

    /// The pace of each class, the most watched first.
    pub fn paces(&self) -> Vec<f64> {
        let mut classes = self.classes;
        classes.sort_by(|a, b| b.square.count.total_cmp(&a.square.count));
        classes.iter().filter_map(Class::pace).collect()
    }

    /// The player's pace, once they have moved.
    pub fn pace(&self, player: &PlayerSpeed) -> Option<f64> {
        let own = (player.square.count > 0.0).then(|| player.square.value.sqrt());
        self.class(player.class).and_then(Class::pace).or(own)
    }

    fn class(&self, class: Option<u8>) -> Option<&Class> {
        self.classes.get(usize::from(class?))
    }

    /// The scale for a player who is now moving at `speed`.
    pub fn scale(&self, player: &PlayerSpeed, speed: f64) -> Scale {
        let latest = || (0..CLASSES as u8).max_by_key(|&class| self.classes[usize::from(class)].used);
        let number = match player.class {
            None if player.square.count > 0.0 => None,
            None if speed > 0.0 => self.nearest(speed, CRAWL.0),
            known => known.or_else(latest),
        };
        let class = self.class(number).copied().unwrap_or_default();
        let pace = class.pace().or(self.pace(player)).unwrap_or(speed).max(speed / SPRINT.0);
        let pace = if pace > 0.0 { pace.clamp(1e-12, 1e18) } else { 1.0 };
        let own = player.agility.count / (player.agility.count + HALF_KNOWN.min(class.agility.count)).max(1.0);
        let agility = class.agility.value + (player.agility.value - class.agility.value) * f64::from(own);
        let shrunk = |mean: Mean| mean.value as f32 * mean.count / (mean.count + 20.0);
        Scale {
            pace: pace as f32,
            agility: between((agility / pace) as f32, AGILITY[0], AGILITY[1]),
            damping: shrunk(class.damping),
            persistence: shrunk(class.persistence),
            class: number.unwrap_or(0),
            experience: player.agility.count + class.agility.count,
        }
    }

    /// The class whose pace is nearest to `speed`, if that is from `lowest` to the top of the band times it.
    fn nearest(&self, speed: f64, lowest: f64) -> Option<u8> {
        let fits = (0..).zip(&self.classes).filter_map(|(number, class)| {
            let ratio = speed / class.pace()?;
            // Among near classes the most watched wins, so that a young duplicate dies out.
            (lowest..BAND[1]).contains(&ratio).then(|| (number, ratio.max(ratio.recip()).max(2.0), -class.square.count))
        });
        fits.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(number, ..)| number)
    }

    /// Learns from a player's latest step. With `is_shared` false, the classes stay as they are.
    pub fn learn(&mut self, player: &mut PlayerSpeed, track: &Track, horizon: f64, is_shared: bool) {
        let (timeline, step) = (Timeline::latest(track), track.step());
        if timeline.known < 1.5 * step || (track.is_suspect() && self.pace(player).is_some()) {
            return;
        }
        let [before, earlier] = [1.0, 2.0].map(|steps| timeline.ago(steps * step).position);
        let [speed, speed_before] =
            [timeline.now.position.distance(before), before.distance(earlier)].map(|d| d / step);
        // A surge is left out, since either of its steps may be a teleport.
        if speed < 4.0 * speed_before && speed_before < 4.0 * speed {
            self.learn_speed(player, speed, is_shared);
        }
        let Some((pace, [miss, velocity, change])) = self.pace(player).zip(lead_miss(&timeline, horizon)) else {
            return;
        };
        if miss.length().max(velocity.length()) > STILL * pace {
            let size = miss.length().min(FASTEST_STEP * pace);
            player.agility.add(size, PLAYER_MEMORY);
            if let Some(class) = player.class.filter(|_| is_shared).and_then(|at| self.classes.get_mut(usize::from(at)))
            {
                class.agility.add(size, CLASS_MEMORY);
                let direction = miss / (size + 0.3 * class.agility.value).max(f64::MIN_POSITIVE);
                class.damping.add(-direction.dot(velocity.normalize_or_zero()).clamp(-1.0, 1.0), CLASS_MEMORY);
                class.persistence.add(direction.dot(change.normalize_or_zero()).clamp(-1.0, 1.0), CLASS_MEMORY);
            }
        }
    }

    fn learn_speed(&mut self, player: &mut PlayerSpeed, speed: f64, is_shared: bool) {
        let ratio = self.pace(player).map_or(1.0, |pace| speed / pace);
        let was_fast = player.unusual.value > player.square.value;
        if (CRAWL.0..SPRINT.0).contains(&ratio) || was_fast != (ratio > 1.0) {
            player.unusual = Mean::default();
        }
        if !(CRAWL.0..SPRINT.0).contains(&ratio) {
            player.unusual.add(speed * speed, PLAYER_MEMORY);
            if player.unusual.count >= if ratio > 1.0 { SPRINT.1 } else { CRAWL.1 } {
                *player = PlayerSpeed { square: player.unusual, ..PlayerSpeed::default() };
            } else if !(STILL..SPRINT.0).contains(&ratio) {
                return;
            }
        }
        player.square.add(speed * speed, PLAYER_MEMORY);
        let lowest = if player.square.count < SETTLED { CRAWL.0 } else { BAND[0] };
        player.class = self.nearest(player.square.value.sqrt(), lowest);
        if !is_shared {
            return;
        }
        let number = *player.class.get_or_insert_with(|| {
            let stalest = (0..CLASSES).min_by_key(|&class| self.classes[class].used).unwrap_or(0);
            self.classes[stalest] = Class::default();
            stalest as u8
        });
        let class = &mut self.classes[usize::from(number)];
        let limit = class.pace().filter(|_| class.square.count > 20.0).map_or(speed, |pace| FASTEST_STEP * pace);
        class.square.add(speed.min(limit) * speed.min(limit), CLASS_MEMORY);
        self.steps = self.steps.saturating_add(1);
        class.used = self.steps;
    }
}

/// How far off linear lead would have been over the latest horizon, as a velocity; and the velocity and its change then.
fn lead_miss(timeline: &Timeline, horizon: f64) -> Option<[DVec3; 3]> {
    let (step, wanted) = (timeline.track.step(), horizon.max(timeline.track.window()));
    let seconds = wanted.min(timeline.known - timeline.track.window());
    (seconds > 0.0).then(|| {
        let velocity = timeline.velocity(seconds);
        let mean = (timeline.now.position - timeline.ago(seconds).position) / seconds;
        // Velocity wanders about as the square root of time.
        [(mean - velocity) * (wanted / seconds).sqrt(), velocity, velocity - timeline.velocity(seconds + step)]
    })
}
