//! Who else is about: the ball, the nearest rival and team-mate, and the crowd.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::tracker::world::World;

/// Someone unseen for longer than this many seconds, or further than that many seconds of travel, is not about.
const STALE: f64 = 3.0;
const FURTHEST: f32 = 40.0;
/// Companions are within about this many seconds of travel, and this share of the pace in velocity.
const COMPANION_DISTANCE: f32 = 1.0;
const COMPANION_VELOCITY: f32 = 0.3;
/// The weight of a close companion's velocity, beside the player's own.
const COMPANION_WEIGHT: f32 = 4.0;
/// Someone this many seconds of travel away counts half in the crowd.
const CROWD_DISTANCE: f32 = 5.0;
/// Among twice this many or more, a sample of at most about this many stands for all but the companions.
const CROWD_SAMPLE: usize = 96;

/// A player's latest sighting, as others see it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub player: u64,
    pub time: f64,
    pub position: DVec3,
    pub velocity: Vec3,
    /// How far that is from their velocity over the last moments.
    pub trend: Vec3,
    pub facing: Vec3,
    pub team: Option<u32>,
    /// Whether the sighting gives a weapon, health or an action, as a passer-by's does not.
    pub is_contestant: bool,
    pub is_firing: bool,
    pub action: u16,
}

/// Another's place and motion, from one player's position, in that player's paces.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Other {
    pub player: Option<u64>,
    pub offset: Vec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub is_firing: bool,
    pub action: u16,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Surroundings {
    /// Among teams, the nearest entity that has none.
    pub ball: Option<Other>,
    /// The rival that the game named, or else the nearest.
    pub rival: Option<Other>,
    pub mate: Option<Other>,
    /// How much faster those who move with the player are going.
    pub companions: Vec3,
    /// The means of everyone else, the nearest counting most.
    pub crowd_offset: Vec3,
    pub crowd_velocity: Vec3,
    pub crowd_trend: Vec3,
    pub crowd_size: f32,
    /// How many team-mates, and how many rivals, are nearer to the ball.
    pub nearer_to_ball: [f32; 2],
}

/// The nearest so far. The player's number settles ties, so that the order of joining does not matter.
#[derive(Default)]
struct Nearest<'a>(Option<(f32, &'a Presence)>);

impl<'a> Nearest<'a> {
    #[inline]
    fn offer(&mut self, square: f32, other: &'a Presence) {
        if self.0.is_none_or(|(least, nearest)| square <= least && (square < least || other.player < nearest.player)) {
            self.0 = Some((square, other));
        }
    }
}

impl Surroundings {
    pub fn new(me: &Presence, named: Option<DVec3>, everyone: &[Option<Presence>], pace: f32, world: &World) -> Self {
        let per_pace = pace.recip();
        let offset_to = |position: DVec3| world.shortest(position - me.position).as_vec3() * per_pace;
        let about = everyone.iter().flatten().filter(|it| it.player != me.player && (me.time - it.time).abs() <= STALE);
        let about =
            about.map(|it| (it, offset_to(it.position))).filter(|(_, at)| at.length_squared() < FURTHEST * FURTHEST);
        // With no teams, two are a duel; more are strangers, unless they show that they compete.
        let are_strangers = me.team.is_none() && !me.is_contestant && named.is_none() && about.clone().nth(1).is_some();
        let is_mate = |other: &Presence| are_strangers || (me.team.is_some() && other.team == me.team);
        let sought = named.map_or(Vec3::ZERO, offset_to);

        let [mut ball, mut rival, mut mate] = <[Nearest; 3]>::default();
        let (mut found, mut company, mut crowd) = (Self::default(), 1.0, 0.1);
        let stride = (everyone.len() / CROWD_SAMPLE).next_power_of_two() as u64;
        about.clone().for_each(|(other, offset)| {
            let square = offset.length_squared();
            if is_mate(other) {
                mate.offer(square, other);
            } else if me.team.is_some() && other.team.is_none() && named.is_none() {
                return ball.offer(square, other);
            } else {
                rival.offer(offset.distance_squared(sought), other);
            }
            // The sample goes by a hash of the player's number, so that it holds from one search to the next.
            let is_close = is_mate(other) && square < COMPANION_DISTANCE * COMPANION_DISTANCE;
            if other.player.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40 & (stride - 1) != 0 && !is_close {
                return;
            }
            let (count, velocity) =
                (if is_close { 1.0 } else { stride as f32 }, (other.velocity * per_pace).clamp_length_max(12.0));
            if is_mate(other) {
                let faster = velocity - me.velocity * per_pace;
                let apart = square / (COMPANION_DISTANCE * COMPANION_DISTANCE)
                    + faster.length_squared() / (COMPANION_VELOCITY * COMPANION_VELOCITY);
                let weight = count * COMPANION_WEIGHT / (1.0 + apart * apart);
                found.companions += faster * weight;
                company += weight;
            }
            let weight = count / (1.0 + square / (CROWD_DISTANCE * CROWD_DISTANCE));
            found.crowd_offset += offset * weight;
            found.crowd_velocity += velocity * weight;
            found.crowd_trend += other.trend * (per_pace * weight);
            crowd += weight;
        });
        found.companions /= company;
        found.crowd_size = crowd;
        for mean in [&mut found.crowd_offset, &mut found.crowd_velocity, &mut found.crowd_trend] {
            *mean /= crowd;
        }

        let describe = |(_, other): (f32, &Presence)| Other {
            player: Some(other.player),
            offset: offset_to(other.position),
            velocity: other.velocity * per_pace,
            facing: other.facing,
            is_firing: other.is_firing,
            action: other.action,
        };
        (found.ball, found.mate) = (ball.0.map(describe), mate.0.map(describe));
        // A named rival who is also observed lends their motion.
        let rival = rival.0.filter(|&(square, _)| named.is_none() || square < 0.01).map(describe);
        found.rival = named.map(|_| Other { offset: sought, ..rival.unwrap_or_default() }).or(rival);
        if let Some(ball) = &found.ball {
            for (other, offset) in about.filter(|(other, _)| other.team.is_some()) {
                let is_nearer = offset.distance_squared(ball.offset) < ball.offset.length_squared();
                found.nearer_to_ball[usize::from(!is_mate(other))] += f32::from(is_nearer);
            }
        }
        found
    }

    /// What the player attends to.
    pub fn focus(&self) -> Other {
        self.ball.or(self.rival).unwrap_or_default()
    }
}
