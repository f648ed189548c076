//! Accuracy on recorded matches, read from the folder that `FORECASE_MATCHES` names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use forecase::eval::{Guesses, Score, Scorer};
use forecase::model::Model;
use forecase::trace::{Record, Trace, TraceBuilder};
use forecase::{Stats, Tracker};

use crate::scenario::{tracker, uneven_frames};

fn traces() -> PathBuf {
    Path::new(&std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `traces`"))
        .join("traces")
}

fn open(name: &str) -> Trace {
    Trace::open(traces().join(format!("{name}.csv"))).unwrap()
}

fn score(trace: &Trace, tracker: &mut Tracker) -> Score {
    Scorer::new(trace, tracker.config().horizon, Some(40.0)).unwrap().score(tracker).unwrap()
}

fn error(score: &Score) -> f64 {
    score.movement.as_ref().unwrap().error.unwrap()
}

fn score_folder(folder: &str, horizon: f64) -> Vec<Score> {
    let files = traces().join(folder).read_dir().unwrap();
    files.map(|file| score(&Trace::open(file.unwrap().path()).unwrap(), &mut tracker(horizon))).collect()
}

fn mean(scores: &[Score], figure: impl Fn(&Score) -> Option<f64>) -> f64 {
    scores.iter().filter_map(&figure).sum::<f64>() / scores.iter().filter_map(&figure).count() as f64
}

fn calibration_error(scores: &[Score], guesses: impl Fn(&Score) -> Guesses) -> f64 {
    scores.iter().map(guesses).reduce(Guesses::plus).unwrap().calibration_error().unwrap()
}

#[test]
#[ignore = "needs recorded matches"]
fn each_kind_of_game_keeps_its_figures() {
    let limits = [
        ("shooter", 0.5, 0.6),
        ("shooter", 1.0, 0.57),
        ("shooter", 3.0, 0.43),
        ("team", 0.5, 0.6),
        ("fighter", 0.25, 0.6),
        ("cars", 0.5, 0.575),
        ("walkers", 2.0, 0.85),
    ];
    for (folder, horizon, limit) in limits {
        let scores = score_folder(folder, horizon);
        let (error, cover) =
            (mean(&scores, |score| Some(error(score))), mean(&scores, |score| score.movement.as_ref()?.cover));
        assert!(error <= limit && (0.87..=0.93).contains(&cover), "{folder}, {horizon} s: {error} {cover}");
        let hits = mean(&scores, |score| Some(score.movement?.hit))
            / mean(&scores, |score| Some(score.movement?.hit / score.movement?.hit_multiple?));
        if (folder, horizon) == ("shooter", 1.0) {
            assert!(hits >= 4.0, "{hits}");
        } else if folder == "fighter" {
            assert!(mean(&scores, |score| score.action.accuracy()) >= 0.425);
            assert!(calibration_error(&scores, |score| score.action) <= 0.05);
        } else if (folder, horizon) == ("shooter", 0.5) {
            assert!(hits >= 3.2, "{hits}");
            assert!(mean(&scores, |score| score.goal.accuracy()) >= 0.59);
            assert!(calibration_error(&scores, |score| score.behaviour) <= 0.05);
        }
    }
}

fn rebuilt<'a>(records: impl Iterator<Item = Record<'a>>) -> Trace {
    let mut builder = TraceBuilder::default();
    records.for_each(|record| builder.push(record).unwrap());
    builder.finish()
}

/// The match at an uneven 144 Hz, in straight lines between its rows.
fn interpolated(trace: &Trace) -> Trace {
    let (tick, end) = (trace.tick().unwrap(), trace.rows().last().unwrap().time);
    let times: Vec<_> = uneven_frames(end, 144.0).collect();
    let (mut latest, mut records) = (BTreeMap::new(), Vec::new());
    for row in trace.rows() {
        let after = trace.record(row);
        let before = latest.insert(after.entity, after);
        let Some(before) = before.filter(|before| after.time - before.time < 1.5 * tick && !row.events.jumped()) else {
            continue;
        };
        let [first, last] = [before.time, after.time].map(|limit| times.partition_point(|&time| time < limit));
        records.extend(times[first..last].iter().enumerate().map(|(frame, &time)| {
            let share = (time - before.time) / (after.time - before.time);
            let turn = |(from, to): (f64, f64)| from + ((to - from + 180.0).rem_euclid(360.0) - 180.0) * share;
            Record {
                time,
                position: before.position.zip(after.position).map(|(from, to)| from.lerp(to, share)),
                yaw: before.yaw.zip(after.yaw).map(turn),
                pitch: before.pitch.zip(after.pitch).map(turn),
                event: if frame == 0 { before.event } else { "" },
                ..before
            }
        }));
    }
    records.sort_by(|a, b| a.time.total_cmp(&b.time));
    rebuilt(records.into_iter())
}

#[test]
#[ignore = "needs recorded matches"]
fn a_changed_match_is_forecast_as_well() {
    for name in ["shooter/cpma_cpm15_duel_1", "shooter/q2_q2rdm2_duel_1"] {
        let trace = open(name);
        let (tick, records) = (trace.tick().unwrap(), || trace.rows().iter().map(|row| trace.record(row)));
        let opening = records().take_while(|record| record.time == trace.rows()[0].time);
        let idle = (0..(600.0 / tick).round() as u32).flat_map(|frame| {
            opening.clone().map(move |record| Record {
                time: record.time + f64::from(frame) * tick,
                event: "",
                ..record
            })
        });
        let changes = [
            (
                "rescaled",
                0.025,
                rebuilt(records().map(|record| Record { position: record.position.map(|at| at * 0.01), ..record })),
            ),
            (
                "moved",
                0.025,
                rebuilt(records().map(|record| Record { position: record.position.map(|at| at + 2e5), ..record })),
            ),
            ("no events", 0.025, rebuilt(records().map(|record| Record { event: "", ..record }))),
            (
                "idle first",
                0.025,
                rebuilt(idle.chain(records().map(|record| Record { time: record.time + 600.0, ..record }))),
            ),
            ("144 Hz", 0.04, interpolated(&trace)),
        ];
        let plain = error(&score(&trace, &mut tracker(0.5)));
        for (change, limit, changed) in changes {
            let worse = error(&score(&changed, &mut tracker(0.5))) - plain;
            println!("{name}, {change}: {worse:+.3}");
            assert!(worse <= limit);
        }
    }
}

#[test]
#[ignore = "needs recorded matches"]
fn an_earlier_match_helps_on_its_own_map_and_does_no_harm_on_another() {
    let rematch = open("shooter/cpma_pukka3tourney2_duel_3");
    let error_after = |earlier: Option<&str>| {
        let mut tracker = tracker(0.5);
        if let Some(name) = earlier {
            score(&open(name), &mut tracker);
        }
        tracker.end_match();
        error(&score(&rematch, &mut tracker))
    };
    let [empty, same_map, other_map] =
        [None, Some("shooter/cpma_pukka3tourney2_duel_1"), Some("shooter/qw_bravado_duel_1")].map(error_after);
    println!("empty {empty:.3}, same map {same_map:.3}, another map {other_map:.3}");
    assert!(same_map <= 0.59 && other_map <= empty);
}

#[test]
#[ignore = "needs recorded matches"]
fn released_models_open_whole_and_still_help() {
    let load = |name: &str| Tracker::load(traces().with_file_name("models/v2").join(name)).unwrap();
    let counts = |stats: Stats| [stats.place_cases, stats.motion_cases, stats.goals, stats.goal_sites];
    let (mut duel, fighter) = (load("duel.model"), load("fighter.model"));
    // As the release that saved them counts.
    assert_eq!([counts(duel.stats()), counts(fighter.stats())], [[16384, 4096, 16, 50], [12502, 4096, 1, 10]]);
    let names = ("named players".to_owned(), "p1, p2".to_owned());
    assert!(duel.describe().contains(&names) && fighter.describe().contains(&names));
    duel.end_match();
    let error = error(&score(&open("shooter/cpma_pukka3tourney2_duel_3"), &mut duel));
    assert!(error <= 0.545, "{error}");
}
