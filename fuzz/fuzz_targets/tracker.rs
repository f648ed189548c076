//! Sequences of operations on a tracker. Forecasts must stay finite, and a saved copy must keep step.
#![no_main]

use arbitrary::Arbitrary;
use forecase::model::Model;
use forecase::{DVec3, Sighting, Tracker, TrackerConfig};

const PLAYERS: u8 = 3;
const NAMES: [&str; 6] = ["", "spawn", "death", "teleport", "pickup:a", "pickup:b;pickup:a"];

#[derive(Arbitrary, Debug)]
enum Operation {
    /// A straight run, which ends in an event.
    Run {
        player: u8,
        velocity: [i8; 3],
        steps: u8,
        tick_ms: u8,
        team: Option<bool>,
        action: Option<u8>,
        event: u8,
    },
    Raw {
        player: u8,
        time: Option<f64>,
        position: Option<[f64; 3]>,
        facing: Option<[f64; 3]>,
        rival: Option<[f64; 3]>,
        platform: Option<[f64; 3]>,
        health: Option<f64>,
    },
    Leave(u8),
    Forget(u8),
    EndMatch,
    ChangeLevel(u8),
    Freeze(bool),
    Merge,
    /// Replaces the twin with a saved and loaded copy.
    Reload,
}

#[derive(Clone)]
struct Game {
    tracker: Tracker,
    now: f64,
    places: [DVec3; PLAYERS as usize],
}

impl Game {
    fn apply(&mut self, operation: &Operation) {
        let name = |number: u8| NAMES[usize::from(number) % NAMES.len()];
        let who = |player: u8| u64::from(player % PLAYERS);
        match *operation {
            Operation::Run { player, velocity, steps, tick_ms, team, action, event } => {
                let place = &mut self.places[who(player) as usize];
                for left in (0..=steps % 32).rev() {
                    self.now += f64::from(tick_ms) / 1000.0;
                    *place += DVec3::from(velocity.map(f64::from));
                    let mut sighting = Sighting::new(self.now, who(player), *place);
                    (sighting.team, sighting.action) = (team.map(u32::from), action.map(name));
                    _ = self.tracker.observe(sighting.events(if left == 0 { name(event) } else { "" }));
                }
            }
            Operation::Raw { player, time, position, facing, rival, platform, health } => {
                let mut sighting = Sighting::unplaced(time.unwrap_or(self.now + 0.05), who(player));
                [sighting.position, sighting.facing, sighting.rival, sighting.platform] =
                    [position, facing, rival, platform].map(|point| point.map(DVec3::from));
                sighting.health = health;
                let before = self.tracker.checksum();
                match self.tracker.observe(sighting) {
                    Ok(_) => self.now = sighting.time,
                    Err(_) => assert_eq!(self.tracker.checksum(), before),
                }
            }
            Operation::Leave(player) => self.tracker.leave(who(player)),
            Operation::Forget(player) => self.tracker.forget(who(player)),
            Operation::EndMatch => self.tracker.end_match(),
            Operation::ChangeLevel(level) => self.tracker.change_level(name(level)),
            Operation::Freeze(frozen) => self.tracker.set_frozen(frozen),
            Operation::Merge => self.tracker.merge(&self.tracker.clone()).unwrap(),
            Operation::Reload => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|operations: Vec<Operation>| {
    let config = TrackerConfig { capacity: 32, horizon: 0.3, levels: 2, ..TrackerConfig::default() };
    let mut game = Game { tracker: Tracker::new(config).unwrap(), now: 0.0, places: Default::default() };
    let mut twin: Option<Game> = None;
    for operation in operations.iter().take(40) {
        if let Operation::Reload = operation {
            let tracker = Tracker::from_bytes(&game.tracker.to_bytes().unwrap()).unwrap();
            twin = Some(Game { tracker, ..game });
        }
        game.apply(operation);
        if let Some(twin) = &mut twin {
            twin.apply(operation);
            assert_eq!(twin.tracker.checksum(), game.tracker.checksum(), "the loaded copy diverged");
        }
        for forecast in (0..PLAYERS.into()).filter_map(|player| game.tracker.forecast(player)) {
            assert!(forecast.position_in(0.3).is_finite() && forecast.aim_in(0.3, 10.0).is_finite(), "no position");
            assert!(forecast.radius_in(0.3, 0.9).is_finite(), "no radius");
        }
    }
    (0..PLAYERS.into()).for_each(|player| forecase_fuzz::models::question(&game.tracker, player));
});
