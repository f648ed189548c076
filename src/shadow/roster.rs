//! Everyone in sight, as they were last seen.

use glam::{DVec3, Vec3};

use super::controls::Inputs;
use super::cues::{CueWatcher, Text};
use super::memory::Recorder;
use crate::Label;
use crate::stitch::{Collected, End, Frame};

/// Someone not seen for this many seconds is no longer a target, and their path has a gap.
pub(super) const OUT_OF_SIGHT: f64 = 1.1;

/// What has happened to someone since it was last read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Events {
    pub fire: bool,
    pub choice: Option<Label>,
    /// What broke their path before the latest sighting.
    pub gap: Option<End>,
    pub has_died: bool,
    /// Each input's value furthest from 0, so that no short press is lost.
    pub inputs: Inputs,
}

impl Events {
    /// Reads them. Only being dead lasts.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { has_died: self.has_died, ..Self::default() })
    }
}

/// Positions have z up, and are measured from the shadow's origin.
#[derive(Clone, Debug, Default)]
pub(super) struct Entity {
    pub player: u64,
    pub time: f64,
    pub team: Option<u32>,
    pub position: DVec3,
    pub yaw: f32,
    pub pitch: f32,
    /// A sighting has said where they face. Until one does, they face the way that they move.
    pub has_facing: bool,
    pub rival: Option<DVec3>,
    pub weapon: Option<Label>,
    pub action: Option<Label>,
    pub context: Text,
    pub inputs: Inputs,
    pub collected: Collected,
    pub events: Events,
    /// The latest sighting has yet to be learned from.
    pub is_fresh: bool,
    /// The last frame that was learned from, its time, and its point of the ground.
    pub last: Option<(Frame, f64, Option<u32>)>,
    /// Seconds for which nothing about them has changed.
    pub idle: f32,
    pub recorder: Recorder,
    pub cues: CueWatcher,
}

#[derive(Debug)]
pub(super) struct Roster {
    pub all: Vec<Entity>,
    capacity: usize,
}

impl Roster {
    pub fn new(capacity: usize) -> Self {
        Self { all: Vec::with_capacity(capacity), capacity }
    }

    pub fn find(&self, player: u64) -> Option<usize> {
        self.all.iter().position(|entity| entity.player == player)
    }

    /// Adds `player`. If the roster is full, the longest unseen makes room.
    pub fn join(&mut self, player: u64) -> usize {
        if self.all.len() == self.capacity {
            let unseen = (0..self.capacity).min_by(|&a, &b| self.all[a].time.total_cmp(&self.all[b].time));
            self.all.swap_remove(unseen.unwrap_or(0));
        }
        self.all.push(Entity { player, ..Entity::default() });
        self.all.len() - 1
    }

    /// Whether the entity is a ball: among teams, the one that has none.
    pub fn is_ball(&self, entity: &Entity) -> bool {
        entity.team.is_none() && self.all.iter().any(|other| other.team.is_some())
    }

    /// Where the one whom `entity` plays against is, and their action: `named`, or else the ball, or else the nearest rival.
    pub fn target(&self, entity: &Entity, named: Option<u64>) -> Option<(Vec3, Option<Label>)> {
        let others =
            self.all.iter().filter(|it| it.player != entity.player && (entity.time - it.time).abs() < OUT_OF_SIGHT);
        let mut others = others.filter(|other| !other.events.has_died);
        if let Some(target) = named.and_then(|named| others.clone().find(|other| other.player == named)) {
            return Some((target.position.as_vec3(), target.action));
        } else if let Some(rival) = entity.rival {
            return Some((rival.as_vec3(), others.find(|other| other.position == rival).and_then(|it| it.action)));
        }
        let rivals = others.filter(|other| entity.team.is_none() || other.team != entity.team);
        let rank = |other: &Entity| {
            let is_player = other.team.is_some() || entity.team.is_none();
            (is_player, other.position.distance_squared(entity.position).to_bits(), other.player)
        };
        rivals.min_by_key(|other| rank(other)).map(|target| (target.position.as_vec3(), target.action))
    }
}

impl Clone for Roster {
    // A derived clone would lose the spare capacity, and allocate when someone joins.
    fn clone(&self) -> Self {
        let mut roster = Self::new(self.capacity);
        roster.all.extend_from_slice(&self.all);
        roster
    }
}
