//! Scripted players: the opponents whom the tracking agents observe.

mod charger;
mod collector;
mod coward;
mod mind;
mod strafer;
mod walker;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Controls, Player, Senses};
use crate::SettingError;
use mind::{Intent, Mind};

/// A scripted way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Runs from item to item along A* routes, and shoots at what is in front.
    Collector,
    /// Weaves up to the rival, fires at close range, and falls back for another run.
    Charger,
    /// Comes out to shoot, then runs for cover and waits there.
    Coward,
    /// Circles the rival, and turns back at walls and every few seconds.
    Strafer,
    /// Sidesteps at long range, and usually doubles back on seeing a shot.
    Dodger,
    /// Picks random directions at random times: the player with no habits.
    Walker,
    /// Takes each of [`Temperament::switch_styles`] in turn.
    Switcher,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 7] =
        [Self::Collector, Self::Charger, Self::Coward, Self::Strafer, Self::Dodger, Self::Walker, Self::Switcher];

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["collector", "charger", "coward", "strafer", "dodger", "walker", "switcher"][self as usize]
    }

    /// A player of this style with the default [`Temperament`].
    pub fn player(self, seed: u64) -> Scripted {
        Scripted::new(self, &Temperament::default(), seed).expect("the default temperament is valid")
    }

    /// `None` for the switcher, which has no script of its own.
    fn script(self) -> Option<Box<dyn Script>> {
        Some(match self {
            Self::Collector => Box::<collector::Collector>::default(),
            Self::Charger => Box::<charger::Charger>::default(),
            Self::Coward => Box::<coward::Coward>::default(),
            Self::Strafer => Box::<strafer::Strafer>::default(),
            Self::Dodger => Box::<strafer::Dodger>::default(),
            Self::Walker => Box::<walker::Walker>::default(),
            Self::Switcher => return None,
        })
    }
}

impl fmt::Display for Style {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Self, SettingError> {
        let expected = "collector, charger, coward, strafer, dodger, walker or switcher";
        let style = Self::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(name.trim()));
        style.ok_or_else(|| SettingError::new("player", name, expected))
    }
}

/// How human a scripted player is, and when the switcher switches.
#[derive(Clone, Debug, PartialEq)]
pub struct Temperament {
    /// Seconds before the player notices a rival's move or shot; 0 to 2.
    pub reaction: f64,
    /// Unsteadiness, 0 to 5. At 1 the course wanders by 6°, the aim by 3°, and timings by 15% (standard deviations).
    pub noise: f64,
    /// The styles that the switcher goes round; at least one, and not the switcher itself.
    pub switch_styles: Vec<Style>,
    /// Seconds for which the switcher keeps each style; at least 1.
    pub switch_every: f64,
}

impl Default for Temperament {
    fn default() -> Self {
        Self { reaction: 0.2, noise: 1.0, switch_styles: vec![Style::Strafer, Style::Collector], switch_every: 90.0 }
    }
}

impl Temperament {
    /// Refuses a value that is out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check("reaction", self.reaction, 0.0..=2.0, "from 0 to 2 seconds")?;
        SettingError::check("noise", self.noise, 0.0..=5.0, "from 0 to 5")?;
        SettingError::check("switch_every", self.switch_every, 1.0.., "at least 1 second")?;
        if self.switch_styles.is_empty() || self.switch_styles.contains(&Style::Switcher) {
            let names: Vec<_> = self.switch_styles.iter().map(|style| style.name()).collect();
            return Err(SettingError::new("switch_styles", names, "one or more styles other than the switcher"));
        }
        Ok(())
    }
}

/// What one style does, given what the player has noticed.
trait Script: Send {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent;
}

/// A scripted [`Player`], with a reaction delay and unsteady hands.
///
/// ```
/// use forecase::arena::{Entrant, Map, Style, World};
///
/// let mut world = World::new(Map::default(), [Entrant::new("collector"), Entrant::new("walker")], 1);
/// let (mut collector, mut walker) = (Style::Collector.player(2), Style::Walker.player(3));
/// while world.time() < 20.0 {
///     world.play(&mut [&mut collector, &mut walker]);
/// }
/// assert!(world.fighters()[0].tally.pickups >= 5);
/// ```
pub struct Scripted {
    scripts: Vec<Box<dyn Script>>,
    switch_every: f64,
    mind: Mind,
}

impl Scripted {
    /// A player of `style`, whose choices and errors come from `seed`.
    pub fn new(style: Style, temperament: &Temperament, seed: u64) -> Result<Self, SettingError> {
        temperament.check()?;
        let styles = if style == Style::Switcher { &temperament.switch_styles[..] } else { &[style] };
        let scripts = styles.iter().filter_map(|style| style.script()).collect();
        Ok(Self { scripts, switch_every: temperament.switch_every, mind: Mind::new(temperament, seed) })
    }
}

impl Player for Scripted {
    fn act(&mut self, senses: &Senses) -> Controls {
        self.mind.notice(senses);
        if !senses.me().is_alive() {
            return Controls::default();
        }
        let turn = (senses.world.time() / self.switch_every) as usize % self.scripts.len();
        let intent = self.scripts[turn].decide(senses, &mut self.mind);
        self.mind.carry_out(senses, intent)
    }
}
