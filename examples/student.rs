//! Scores features and an eviction policy of one's own beside the built-in methods, through the public API alone.
//!
//! `cargo run --release --example student -- [TRACE...]`

use std::collections::{HashMap, VecDeque};
use std::error::Error;

use forecase::arena::{Contender, Method, Predictor, Settings};
use forecase::cases::{Candidate, Library, LibraryConfig, Maintenance, Policy, Usefulness};
use forecase::eval::{Study, Sweep};
use forecase::index::Neighbour;
use forecase::trace::Trace;
use forecase::{DVec3, ObserveError, SettingError, Sighting};

/// The student's features: where the player is, and how far their velocity would take them.
type Features = [f32; 4];
const WEIGHTS: Features = [1.0, 1.0, 1.5, 1.5];

/// The student's policy: the case that has gone unused for longest makes room.
struct LeastRecentlyUsed;

impl Policy for LeastRecentlyUsed {
    fn metric(&self, case: &Candidate) -> f32 {
        -case.idle
    }

    fn threshold(&self) -> f32 {
        f32::NEG_INFINITY
    }
}

/// A sighting whose outcome is not yet known.
struct Moment {
    time: f64,
    position: DVec3,
    features: Features,
}

#[derive(Default)]
struct Player {
    moments: VecDeque<Moment>,
    /// The expected mean velocity from now to the horizon.
    heading: DVec3,
}

/// Remembers which way players went from each situation.
struct Student<P> {
    horizon: f64,
    library: Library<4, (), DVec3, P>,
    neighbours: Vec<Neighbour>,
    players: HashMap<u64, Player>,
}

impl<P: Policy> Student<P> {
    fn new(settings: &Settings, policy: P) -> Result<Self, SettingError> {
        let config = LibraryConfig { capacity: settings.capacity.unwrap_or(4096), ..LibraryConfig::default() };
        Ok(Self {
            horizon: settings.horizon,
            library: Library::new(config, policy)?,
            neighbours: vec![Neighbour::default(); settings.k.unwrap_or(4)],
            players: HashMap::new(),
        })
    }

    fn see(&mut self, sighting: &Sighting<'_>, position: DVec3) -> Result<(), SettingError> {
        let (time, player) = (sighting.time, self.players.entry(sighting.player).or_default());
        let is_broken = sighting.tags().any(|tag| matches!(tag, "spawn" | "teleport"));
        if is_broken || player.moments.back().is_some_and(|last| time - last.time > self.horizon) {
            player.moments.clear();
        }
        let last = player.moments.back().filter(|last| last.time < time);
        let velocity = last.map_or(DVec3::ZERO, |last| (position - last.position) / (time - last.time));
        let lead = velocity * self.horizon;
        let features = [position.x, position.y, lead.x, lead.y].map(|value| value as f32);

        while let Some(then) = player.moments.pop_front_if(|then| time - then.time >= self.horizon) {
            self.library.learn(time, &then.features, &WEIGHTS, (), (position - then.position) / (time - then.time))?;
        }
        player.moments.push_back(Moment { time, position, features });

        // The present velocity has one vote, so an empty library gives linear lead.
        let found = self.library.nearest(&features, &WEIGHTS, &mut self.neighbours);
        let votes: DVec3 = found.iter().map(|case| self.library.views(case.id)[0].1).sum();
        player.heading = (velocity + votes) / (1 + found.len()) as f64;
        found.iter().for_each(|case| self.library.mark_used(case.id, time));
        Ok(())
    }
}

impl<P: Policy + Send> Predictor for Student<P> {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        for sighting in instant {
            sighting.position.map_or(Ok(()), |position| self.see(sighting, position))?;
        }
        Ok(())
    }

    fn end_match(&mut self) {
        self.players.clear();
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        let player = self.players.get(&player)?;
        Some(player.moments.back()?.position + player.heading * seconds)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<String> = std::env::args().skip(1).collect();
    if paths.is_empty() {
        paths.push(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv").into());
    }
    let traces = paths.into_iter().map(|path| Trace::open(&path).map(|trace| (path, trace)));
    let traces: Vec<_> = traces.collect::<Result<_, _>>()?;

    let study = Study {
        contenders: vec![
            Contender::new("mine, least recently used", |settings| Student::new(settings, LeastRecentlyUsed)),
            Contender::new("mine, by uses for its age", |settings| {
                Student::new(
                    settings,
                    Maintenance { usefulness: Usefulness::UsesPerAge, delta: 1.0, ..Maintenance::default() },
                )
            }),
            Method::Linear.into(),
            Method::Paper.into(),
            Method::Tracker.into(),
        ],
        sweep: Sweep { capacity: vec![256, 4096], ..Sweep::default() },
        ..Study::default()
    };
    for (heading, table) in study.run(&traces)?.sections() {
        println!("{heading}\n{table}\n");
    }
    Ok(())
}
