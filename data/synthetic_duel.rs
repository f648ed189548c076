//! Generates `synthetic_duel.csv`: two scripted players with habits, on a small map with two floors.

use forecase::DVec3;
use forecase::trace::{Record, Trace, TraceBuilder};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const SEED: u64 = 7;
const RATE: u32 = 20;
const TICKS: u32 = 180 * RATE;
const STEP: f64 = 1.0 / RATE as f64;

// Lengths and speeds are those of a Quake-like game.
const RUN_SPEED: f64 = 320.0;
const DODGE_SPEED: f64 = 200.0;
const JUMP_SPEED: f64 = 270.0;
const GRAVITY: f64 = 800.0;
const REACH: f64 = 48.0;
const SIGHT: f64 = 650.0;
const UPPER_FLOOR: f64 = 192.0;
/// The share of the gap to the wanted velocity or view that closes on each tick.
const AGILITY: f64 = 0.3;
/// The chance of taking the favourite way at a fork.
const HABIT: f64 = 0.85;
const ITEM_RETURNS: u32 = 8 * RATE;
const RESPAWN: u32 = 2 * RATE;

struct Place {
    at: [f64; 3],
    item: &'static str,
    /// Each player's favourite next place.
    ways: [usize; 2],
}

const MAP: [Place; 12] = [
    Place { at: [0.0, 0.0, 0.0], item: "", ways: [1, 8] },
    Place { at: [600.0, -60.0, 0.0], item: "rocket_launcher", ways: [2, 2] },
    Place { at: [1150.0, 40.0, 0.0], item: "", ways: [3, 9] },
    Place { at: [1200.0, 560.0, UPPER_FLOOR], item: "armor", ways: [4, 4] },
    Place { at: [1120.0, 1050.0, UPPER_FLOOR], item: "", ways: [5, 5] },
    Place { at: [580.0, 1120.0, UPPER_FLOOR], item: "railgun", ways: [6, 10] },
    Place { at: [40.0, 1040.0, UPPER_FLOOR], item: "", ways: [7, 7] },
    Place { at: [-60.0, 520.0, 0.0], item: "health", ways: [0, 0] },
    Place { at: [380.0, 380.0, 0.0], item: "", ways: [1, 11] },
    Place { at: [900.0, 330.0, 0.0], item: "", ways: [8, 8] },
    Place { at: [420.0, 760.0, 0.0], item: "", ways: [7, 7] },
    Place { at: [780.0, 620.0, 0.0], item: "mega_health", ways: [3, 3] },
];
const SPAWNS: [usize; 4] = [0, 4, 2, 6];

/// Ticks between shots, damage, and the chance of a hit.
fn weapon_rules(weapon: &str) -> (u32, f64, f64) {
    match weapon {
        "rocket_launcher" => (16, 80.0, 0.5),
        "railgun" => (30, 100.0, 0.45),
        _ => (3, 8.0, 0.45),
    }
}

#[derive(Clone, Default)]
struct Player {
    /// Where the feet would be without a jump.
    ground: DVec3,
    velocity: DVec3,
    hop: f64,
    hop_speed: f64,
    yaw: f64,
    pitch: f64,
    goal: usize,
    health: f64,
    armor: f64,
    weapon: &'static str,
    reloaded_at: u32,
    alive_from: u32,
    fired: bool,
    event: String,
}

impl Player {
    fn spawn(place: usize, who: usize, tick: u32) -> Self {
        let (ground, goal) = (MAP[place].at.into(), MAP[place].ways[who]);
        let yaw = bearing(DVec3::from(MAP[goal].at) - ground);
        Self { ground, goal, yaw, health: 100.0, weapon: "machinegun", alive_from: tick, ..Self::default() }
    }

    fn run(&mut self, who: usize, tick: u32, rival: Option<DVec3>, rng: &mut Pcg32) {
        let to_goal = DVec3::from(MAP[self.goal].at) - self.ground;
        let ahead = to_goal.with_z(0.0).normalize_or_zero();
        let mut wanted = ahead * RUN_SPEED;
        if rival.is_some() && to_goal.length() > 2.0 * REACH {
            // Each player dodges to a beat of their own.
            let side = if (tick / [8, 13][who]).is_multiple_of(2) { 1.0 } else { -1.0 };
            wanted = (wanted * 0.7 + ahead.cross(DVec3::Z) * side * DODGE_SPEED).clamp_length_max(RUN_SPEED);
        }
        wanted += DVec3::new(rng.random_range(-40.0..40.0), rng.random_range(-40.0..40.0), 0.0);
        self.velocity += (wanted - self.velocity) * AGILITY;
        let progress = self.velocity.dot(ahead) * STEP / (to_goal.truncate().length() - REACH).max(1.0);
        self.ground += self.velocity * STEP + DVec3::Z * to_goal.z * progress.clamp(0.0, 1.0);

        if self.hop == 0.0 && rng.random_bool(if rival.is_some() { [0.01, 0.06][who] } else { 0.004 }) {
            self.hop_speed = JUMP_SPEED;
        }
        self.hop_speed -= GRAVITY * STEP;
        self.hop = (self.hop + self.hop_speed * STEP).max(0.0);

        let look = rival.map_or(to_goal, |rival| rival - self.ground);
        self.yaw = wrap(self.yaw + wrap(bearing(look) - self.yaw) * AGILITY + rng.random_range(-1.0..1.0));
        self.pitch += (libm::atan2(-look.z, look.truncate().length()).to_degrees() - self.pitch) * AGILITY;
    }

    fn arrive(&mut self, who: usize, tick: u32, item_at: &mut [u32], rng: &mut Pcg32) {
        let place = &MAP[self.goal];
        if (DVec3::from(place.at) - self.ground).truncate().length() > REACH {
            return;
        }
        if !place.item.is_empty() && tick >= item_at[self.goal] {
            item_at[self.goal] = tick + ITEM_RETURNS;
            self.event = format!("pickup:{}", place.item);
            match place.item {
                "armor" => self.armor = 100.0,
                "health" => self.health = self.health.max((self.health + 25.0).min(100.0)),
                "mega_health" => self.health = (self.health + 100.0).min(200.0),
                weapon => self.weapon = weapon,
            }
        }
        self.ground.z = place.at[2];
        self.goal = place.ways[if rng.random_bool(HABIT) { who } else { 1 - who }];
    }

    /// The damage done.
    fn shoot(&mut self, tick: u32, rival: DVec3, rng: &mut Pcg32) -> f64 {
        let (reload, damage, accuracy) = weapon_rules(self.weapon);
        self.fired = tick >= self.reloaded_at && wrap(bearing(rival - self.ground) - self.yaw).abs() < 15.0;
        if self.fired {
            self.reloaded_at = tick + reload;
        }
        if self.fired && rng.random_bool(accuracy) { damage } else { 0.0 }
    }

    fn record(&self, who: usize, tick: u32) -> Record<'_> {
        Record {
            time: f64::from(tick) / f64::from(RATE),
            entity: ["p1", "p2"][who],
            position: Some((self.ground + DVec3::Z * self.hop).map(tenths)),
            yaw: Some(tenths(self.yaw)),
            pitch: Some(tenths(self.pitch)),
            health: Some(self.health),
            armor: Some(self.armor),
            weapon: self.weapon,
            fire: Some(self.fired),
            event: if tick == self.alive_from { "spawn" } else { &self.event },
            ..Record::default()
        }
    }
}

pub fn generate() -> Trace {
    let mut rng = Pcg32::seed_from_u64(SEED);
    let mut players = [0, 1].map(|who| Player::spawn(SPAWNS[who], who, 0));
    let mut item_at = [0; MAP.len()];
    let mut builder = TraceBuilder::default();
    for tick in 0..TICKS {
        for who in 0..2 {
            let [player, rival] = players.get_disjoint_mut([who, 1 - who]).unwrap();
            (player.fired, player.event) = (false, String::new());
            if tick <= player.alive_from {
                continue;
            }
            let in_sight = tick > rival.alive_from && rival.ground.distance(player.ground) < SIGHT;
            player.run(who, tick, in_sight.then_some(rival.ground), &mut rng);
            player.arrive(who, tick, &mut item_at, &mut rng);
            let damage = if in_sight { player.shoot(tick, rival.ground, &mut rng) } else { 0.0 };
            let absorbed = rival.armor.min(damage / 2.0);
            rival.armor -= absorbed;
            rival.health = (rival.health - damage + absorbed).max(0.0);
        }
        for (who, player) in players.iter_mut().enumerate().filter(|(_, player)| tick >= player.alive_from) {
            let dead = player.health == 0.0;
            let record = player.record(who, tick);
            builder.push(Record { event: if dead { "death" } else { record.event }, ..record }).unwrap();
            if dead {
                *player = Player::spawn(SPAWNS[rng.random_range(0..SPAWNS.len())], who, tick + RESPAWN);
            }
        }
    }
    builder.finish()
}

fn bearing(direction: DVec3) -> f64 {
    libm::atan2(direction.y, direction.x).to_degrees()
}

fn wrap(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

fn tenths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 10.0).round() / 10.0 + 0.0
}
