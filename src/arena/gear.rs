//! Weapons, items and shots.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Something to shoot with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weapon {
    /// Weak, quick bolts.
    #[default]
    Blaster,
    /// Slow, heavy projectiles, which must be led.
    Rocket,
    /// Hitscan, with a long reload.
    Railgun,
}

/// How a [`Weapon`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ballistics {
    /// Units a second; `None` for hitscan.
    pub speed: Option<f64>,
    /// How near a shot must pass to a fighter's centre to hit.
    pub hit_radius: f64,
    /// Health that a hit costs.
    pub damage: f64,
    /// Seconds between shots.
    pub reload: f64,
}

impl Weapon {
    /// Every weapon, weakest first.
    pub const ALL: [Self; 3] = [Self::Blaster, Self::Rocket, Self::Railgun];

    /// The name in traces and on the command line.
    pub fn name(self) -> &'static str {
        ["blaster", "rocket", "railgun"][self as usize]
    }

    /// The weapon with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|weapon| weapon.name() == name)
    }

    /// Its speed, reach, damage and reload.
    pub fn ballistics(self) -> Ballistics {
        match self {
            Self::Blaster => Ballistics { speed: Some(900.0), hit_radius: 22.0, damage: 8.0, reload: 0.5 },
            Self::Rocket => Ballistics { speed: Some(650.0), hit_radius: 32.0, damage: 20.0, reload: 0.8 },
            Self::Railgun => Ballistics { speed: None, hit_radius: 18.0, damage: 30.0, reload: 1.5 },
        }
    }
}

/// What a fighter gains by walking over an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// 25 health, up to 100.
    Health,
    /// 50 armor, up to 100. Armor absorbs half of each hit.
    Armor,
    /// The weapon, with five more shots for it.
    Weapon(Weapon),
}

impl ItemKind {
    /// The event in a trace, such as `pickup:railgun`.
    pub(super) fn event(self) -> &'static str {
        match self {
            Self::Health => "pickup:health",
            Self::Armor => "pickup:armor",
            Self::Weapon(weapon) => ["pickup:blaster", "pickup:rocket", "pickup:railgun"][weapon as usize],
        }
    }

    /// Seconds until a taken item is back.
    pub(super) fn respawn_time(self) -> f64 {
        match self {
            Self::Weapon(_) => 8.0,
            Self::Health => 10.0,
            Self::Armor => 15.0,
        }
    }
}

/// One of the map's items.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it gives.
    pub kind: ItemKind,
    /// Where it lies.
    pub position: DVec2,
    /// Seconds until it is back; 0 while it is there.
    pub back_in: f64,
}

impl Item {
    /// How near a fighter's centre must come to take it.
    pub const REACH: f64 = 36.0;

    /// Whether it can be taken now.
    pub fn is_there(&self) -> bool {
        self.back_in == 0.0
    }
}

/// A shot in flight, or a hitscan beam during the tick in which it was fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missile {
    /// The fighter who fired it.
    pub owner: usize,
    /// What fired it.
    pub weapon: Weapon,
    /// When it left, in seconds.
    pub fired_at: f64,
    /// Where it left from.
    pub origin: DVec2,
    /// Its direction, of length 1.
    pub direction: DVec2,
    /// Where it is now, or where it ended.
    pub position: DVec2,
    /// Whether it ended in the last tick; it is then gone in the next.
    pub spent: bool,
    /// The fighter whom it hit.
    pub victim: Option<usize>,
}
