//! One interface over the tracker and the simpler methods that it is compared with.

mod contender;
mod gun;
mod instant;
mod kalman;
mod lead;
mod method;
mod ngram;
mod paper;
mod path;
mod settings;
mod tracker;

use glam::DVec3;

pub use contender::Contender;
pub use method::Method;
pub use ngram::NGram;
pub use settings::Settings;

use crate::{ObserveError, SettingError, Sighting, Tracker};

/// Rounds of guessing a flight time from the last aim point. Each shrinks the miss by target speed over shot speed.
const LEAD_ROUNDS: usize = 4;

/// Anything that watches players and guesses what they will do, in a world where z is up.
///
/// Implement it to score your own method on traces, or to drive an agent in the arena. Only the first three methods
/// are required; the scorer leaves a column empty where a method has no answer.
///
/// ```
/// use forecase::Sighting;
/// use forecase::arena::{Method, Settings};
///
/// let mut predictor = Method::Linear.build(&Settings::default())?;
/// predictor.observe(&[Sighting::new(0.0, 7, [0.0, 0.0])])?;
/// predictor.observe(&[Sighting::new(0.5, 7, [1.0, 0.0])])?;
/// assert_eq!(predictor.position_in(7, 1.0).unwrap().x, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Predictor: Send {
    /// Learns from everyone seen at one instant.
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError>;

    /// Ends every player's path and keeps what was learned. The clock may then restart.
    fn end_match(&mut self);

    /// Where `player` will be, `seconds` after they were last seen, with the least expected miss.
    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3>;

    /// Gives the game's own ground literals, most significant first, which hold for `player` until the next call.
    fn set_view(&mut self, _player: u64, _literals: &[&str]) -> Result<(), SettingError> {
        Ok(())
    }

    /// The point that `player` is likeliest to be within `hit_radius` of.
    fn aim_in(&self, player: u64, seconds: f64, _hit_radius: f64) -> Option<DVec3> {
        self.position_in(player, seconds)
    }

    /// The distance from [`position_in`](Self::position_in) that holds `share` of the outcomes.
    fn radius_in(&self, _player: u64, _seconds: f64, _share: f64) -> Option<f64> {
        None
    }

    /// Up to `count` paths that `player` may take, one after another, each with a position at each of `times`.
    fn sample(&self, _player: u64, _count: usize, _times: &[f64]) -> Option<Vec<DVec3>> {
        None
    }

    /// The natural logarithm of the probability density of `player` being at `point` in `seconds`.
    fn log_density(&self, _player: u64, _seconds: f64, _point: DVec3) -> Option<f64> {
        None
    }

    /// The point to shoot at from `muzzle`, with a straight shot of `speed`. Hitscan has infinite speed.
    fn lead(&self, player: u64, muzzle: DVec3, speed: f64, hit_radius: f64) -> Option<DVec3> {
        let flight = |target: DVec3| muzzle.distance(target) / speed;
        let now = self.position_in(player, 0.0)?;
        let met = (0..LEAD_ROUNDS).try_fold(now, |target, _| self.position_in(player, flight(target)))?;
        self.aim_in(player, flight(met), hit_radius)
    }

    /// What `player` will be doing in `seconds`.
    fn action_in(&self, _player: u64, _seconds: f64) -> Option<Guess<'_>> {
        None
    }

    /// The next action of `player` that differs from the current one.
    fn next_action(&self, _player: u64) -> Option<Guess<'_>> {
        None
    }

    /// The next goal that `player` will reach.
    fn behaviour(&self, _player: u64) -> Option<Guess<'_>> {
        None
    }

    /// The size of the method's case libraries.
    fn library(&self) -> Option<LibraryCount> {
        None
    }

    /// The tracker behind the predictor, if there is one: the way to routes, cases and shots with skill.
    fn as_tracker(&self) -> Option<&Tracker> {
        None
    }

    /// The predictor itself, if it is a tracker. The scorer then feeds it as [`Replay`](crate::trace::Replay) does,
    /// so that a loaded model knows its players by name.
    fn as_tracker_mut(&mut self) -> Option<&mut Tracker> {
        None
    }
}

/// The likeliest action or goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess<'a> {
    /// Its label, as the sightings spelled it.
    pub name: &'a str,
    /// The chance that it is right, from 0 to 1.
    pub probability: f64,
}

/// How full a method's libraries are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LibraryCount {
    /// Cases held now.
    pub cases: usize,
    /// Cases evicted so far, to make room.
    pub evictions: u64,
}
