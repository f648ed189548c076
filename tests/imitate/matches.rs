//! The figures in `docs/imitation.md`, on recorded duels.

use std::path::PathBuf;

use forecase::imitate::{Likeness, NavigationConfig, Navigator, Recording, Strategy, Tolerances};
use forecase::trace::Trace;
use rayon::prelude::*;

use crate::command::imitate;
use crate::scenes::Scene;

const QUAKE: Tolerances = Tolerances { near: 48.0, copy: 16.0 };

/// Each player with recorded pickups, and their file.
fn players() -> Vec<(PathBuf, Recording)> {
    let folder =
        PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the matches' folder"));
    let mut files: Vec<_> =
        folder.join("traces/shooter").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let mut players = Vec::new();
    for file in files {
        let trace = Trace::open(&file).unwrap();
        let recordings = trace.entities().map(|entity| Recording::new([&trace], trace.entity_name(entity)).unwrap());
        let collectors = recordings.filter(|player| player.states().any(|state| !state.pickups.is_empty()));
        players.extend(collectors.map(|player| (file.clone(), player)));
    }
    assert!(!players.is_empty(), "no duels were found");
    players
}

fn measure(player: &Recording, play: &Trace) -> Likeness {
    Likeness::measure(player, &Recording::new([play], player.entity()).unwrap(), QUAKE)
}

#[test]
#[ignore = "needs recorded matches"]
fn the_default_strategy_keeps_closest_to_the_player_s_items() {
    let players = players();
    let mixes = Strategy::ALL.map(|strategy| {
        let figures = |(_, player): &(PathBuf, Recording)| {
            let scene = Scene::learn(player.clone(), &NavigationConfig { strategy, ..Default::default() });
            let likeness = measure(player, &scene.play(Navigator::new(scene.navigation.clone(), 1), 600.0).trace);
            [likeness.pickup_rate.unwrap(), likeness.item_mix.unwrap()]
        };
        let all: Vec<[f64; 2]> = players.par_iter().map(figures).collect();
        let [rate, mix] = [0, 1].map(|figure| all.iter().map(|it| it[figure]).sum::<f64>() / all.len() as f64);
        println!("{}: pickups at {rate:.2} of the player's rate, with {mix:.2} of their mix", strategy.name());
        mix
    });
    assert!(mixes.iter().all(|&mix| mix <= mixes[0]));
}

#[test]
#[ignore = "needs recorded matches"]
fn the_command_s_ten_minutes_are_like_each_player_s_and_no_recording() {
    let check = |(file, player): &(PathBuf, Recording)| {
        let (play, notes) = imitate(&[file.to_str().unwrap(), "--entity", player.entity(), "--seed", "1"]).unwrap();
        let likeness = measure(player, &play);
        let Likeness { on_map, speed_distance: speed, turn_distance: turn, copied, .. } = likeness;
        let Likeness { at_items, pickup_rate, item_mix, breaks, .. } = likeness;
        let [at_items, rate, mix, breaks] = [at_items, pickup_rate, item_mix, breaks].map(Option::unwrap);
        let line = format!(
            "{} {}: on the map {on_map:.3}, at items {at_items:.2}, rate {rate:.2}, mix {mix:.2}, speed {speed:.3}, \
             turns {turn:.3}, copied {copied:.3}, breaks {breaks:.2}; {}",
            file.file_stem().unwrap().display(),
            player.entity(),
            notes.trim(),
        );
        let is_placed = on_map >= 0.97 && at_items == 1.0 && (0.7..=1.3).contains(&rate) && mix >= 0.75;
        (line, is_placed && speed <= 0.1 && turn <= 0.1 && copied <= 0.1 && breaks <= 1.5)
    };
    let results: Vec<(String, bool)> = players().par_iter().map(check).collect();
    results.iter().for_each(|(line, _)| println!("{line}"));
    let failures: Vec<_> = results.iter().filter(|(_, passed)| !passed).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
