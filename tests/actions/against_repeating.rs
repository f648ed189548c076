//! Recorded controller input, beside repeating the last.

use std::collections::{HashMap, VecDeque};

use forecase::trace::Trace;
use forecase::{Tracker, TrackerConfig};

/// The tracker's lead in accuracy so many `frames` ahead, and its calibration error over ten bins.
fn lead_and_error(name: &str, frames: usize) -> (f64, f64) {
    let root = std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `traces`");
    let trace = Trace::open(format!("{root}/traces/{name}.csv")).unwrap();
    let tick = trace.tick().unwrap();
    let horizon = frames as f64 * tick;
    let mut tracker = Tracker::new(TrackerConfig { horizon, ..TrackerConfig::default() }).unwrap();
    let (mut waiting, mut asked, mut lead, mut bins) = (HashMap::<u64, VecDeque<_>>::new(), 0.0, 0.0, [0.0; 10]);
    let visit = |row: &forecase::trace::Row, player, tracker: &Tracker| {
        let Some(action) = row.action else { return };
        let guesses = waiting.entry(player).or_default();
        let best = tracker.action(player).unwrap().in_steps(frames).best().unwrap();
        guesses.push_back((row.time, action, trace.labels().get(best.action), best.probability));
        let due = (guesses.len() > frames).then(|| guesses.pop_front()).flatten();
        if let Some((_, then, guess, chance)) = due.filter(|(time, ..)| row.time - time < horizon + 0.5 * tick) {
            let is_right = f64::from(guess == Some(action));
            (asked, lead) = (asked + 1.0, lead + is_right - f64::from(then == action));
            bins[((chance * 10.0) as usize).min(9)] += is_right - chance;
        }
    };
    trace.replay(&mut tracker, visit).unwrap();
    (lead / asked, bins.iter().map(|bin| f64::abs(*bin)).sum::<f64>() / asked)
}

const MELEE: [&str; 3] = ["pads/melee_pad_1", "pads/melee_pad_2", "pads/melee_pad_3"];
const DOOM: [&str; 2] = ["keys/doom_1", "keys/doom_2"];

/// The mean lead over the matches.
fn lead(names: &[&str], frames: usize) -> f64 {
    let results: Vec<_> = names.iter().map(|name| lead_and_error(name, frames)).collect();
    println!("{names:?}, {frames} frames ahead: (lead, calibration error) {results:.4?}");
    assert!(results.iter().all(|&(_, error)| error <= 0.05));
    results.iter().map(|(lead, _)| lead).sum::<f64>() / names.len() as f64
}

#[test]
#[ignore = "needs recorded matches"]
fn controllers_are_predicted_no_worse_than_by_repeating() {
    let mut short = Vec::new();
    for names in [&MELEE[..], &DOOM, &["pads/haxball_pad_1"], &["topdown/haxball_1"]] {
        for frames in [1, 2, 3, 6] {
            let least = if names == MELEE && frames == 6 { 0.03 } else { 0.0 };
            short.extend((lead(names, frames) < least).then_some((names, frames)));
        }
    }
    assert!(short.is_empty(), "{short:?}");
}
