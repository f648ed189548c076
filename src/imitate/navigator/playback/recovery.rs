//! Decides when playback or the script takes over, and when it hands back.

use glam::Vec3;
use rand_pcg::Pcg32;

use super::paths::Path;
use super::scripted::ScriptedMove;
use super::stuck::Detector;
use super::{Retrieval, Stuck, Unstuck};
use crate::imitate::navigation::Navigation;
use crate::imitate::navigator::body::{Body, Command};

/// Seconds after which a path is too old to follow: when getting unstuck, and when exploring.
const UNSTUCK_SECONDS: f32 = 1.0;
const EXPLORE_SECONDS: f32 = 5.0;
/// Seconds that a path has to get the agent moving.
const GRACE_SECONDS: f32 = 0.2;
/// After this many paths in a row have failed, the script has a turn.
const MAX_FAILURES: u32 = 2;

#[derive(Clone, Copy, Debug)]
enum Escape {
    Path(Path),
    Scripted(ScriptedMove),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Recovery {
    pub unstuck: Unstuck,
    pub retrieval: Retrieval,
    pub stuck: Option<Stuck>,
    /// The velocity that was last commanded, by whichever layer.
    pub asked: Vec3,
    /// The motion can play anywhere, so being far from the waypoints is not being stuck.
    pub roams: bool,
    detector: Detector,
    escape: Option<Escape>,
    last_start: Option<usize>,
    failures: u32,
}

impl Recovery {
    /// Takes over while the agent is stuck or getting clear, and on every frame if it is to `explore`.
    pub fn step(&mut self, navigation: &Navigation, body: &Body, explore: bool, random: &mut Pcg32) -> Option<Command> {
        self.stuck = self.detector.check(&navigation.map, body, self.asked, self.roams);
        if let Some(command) = self.carry_on(navigation, body, explore) {
            return Some(command);
        }
        self.escape = None;
        if self.stuck.is_none() {
            self.failures = 0;
        }
        if !explore && (self.stuck.is_none() || self.unstuck == Unstuck::Never) {
            return None;
        }
        if (explore || self.unstuck == Unstuck::Playback) && self.failures < MAX_FAILURES {
            self.escape = Path::retrieve(navigation, body, self.retrieval, self.last_start, random).map(Escape::Path);
            if let Some(Escape::Path(path)) = &mut self.escape {
                self.last_start = Some(path.start);
                if let Some(command) = path.step(navigation, body) {
                    return Some(command);
                }
            }
        }
        self.failures = 0;
        let mut scripted = ScriptedMove::choose(&navigation.map, body, random);
        let command = scripted.step(body);
        self.escape = Some(Escape::Scripted(scripted));
        command
    }

    fn carry_on(&mut self, navigation: &Navigation, body: &Body, explore: bool) -> Option<Command> {
        let is_held = matches!(self.stuck, Some(Stuck::Colliding | Stuck::Bumping | Stuck::Still));
        match self.escape.as_mut().filter(|_| !body.jumped)? {
            Escape::Scripted(scripted) => scripted.step(body),
            Escape::Path(path) if is_held && path.age > GRACE_SECONDS => {
                self.failures += 1;
                None
            }
            Escape::Path(path) if path.age > if explore { EXPLORE_SECONDS } else { UNSTUCK_SECONDS } => None,
            Escape::Path(path) => path.step(navigation, body),
        }
    }

    pub fn is_acting(&self) -> bool {
        self.escape.is_some()
    }

    pub fn look_ahead(&self) -> Option<[Vec3; 2]> {
        match self.escape? {
            Escape::Path(path) => Some(path.look_ahead),
            Escape::Scripted(_) => None,
        }
    }
}
