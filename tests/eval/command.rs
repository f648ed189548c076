//! `forecase eval`.

use std::fs;
use std::process::Command;

use forecase::model::Model;
use forecase::{Tracker, TrackerConfig, Up};
use serde_json::Value;
use tempfile::TempDir;

use crate::scenes::{lap, walk};

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("laps")).unwrap();
    for side in [8, 13] {
        let file = fs::File::create(folder.path().join(format!("laps/{side}.csv"))).unwrap();
        walk(300, |tick| lap(side, tick)).write_csv(file).unwrap();
    }
    folder
}

/// Standard output, or standard error if the command fails.
fn eval(folder: &TempDir, args: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forecase"));
    let done = command.current_dir(folder).arg("eval").args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if done.status.success() { Ok(text(done.stdout)) } else { Err(text(done.stderr)) }
}

fn json(folder: &TempDir, args: &str) -> Value {
    serde_json::from_str(&eval(folder, &format!("{args} --json")).unwrap()).unwrap()
}

#[test]
fn a_folder_is_scored_beside_every_baseline() {
    let text = eval(&folder(), "laps --hit-radius 2").unwrap();
    assert!(text.starts_with("0.5 s ahead, hit radius 2; means of 2 traces"), "{text}");
    let methods: Vec<_> = text.lines().skip(4).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(methods, ["none", "linear", "circular", "damped", "kalman", "gun", "paper", "tracker"]);
}

#[test]
fn flags_take_the_place_of_an_experiments_keys() {
    let folder = folder();
    fs::write(folder.path().join("e.toml"), "[traces]\nfiles = 'laps'\nmethods = 'gun'\n[sweep]\nk = [1, 2]").unwrap();
    assert_eq!(json(&folder, "--experiment e.toml"), json(&folder, "laps --methods gun -k 1,2"));
    let csv = eval(&folder, "--experiment e.toml -k 3,4 --each --csv").unwrap();
    assert!(csv.starts_with("trace,method,k,") && csv.contains("8.csv,gun,4,") && csv.lines().count() == 5, "{csv}");
}

#[test]
fn cold_starts_and_glimpses_show_the_methods_less() {
    let folder = folder();
    walk(3000, |tick| lap(13, tick)).write_csv(fs::File::create(folder.path().join("long.csv")).unwrap()).unwrap();
    let figures = |flags: &str| {
        let rows = json(&folder, &format!("long.csv --methods linear,tracker --each{flags}"));
        // Linear lead has seen both rows of each step that is scored.
        assert!((rows[0]["error"].as_f64().unwrap() - 1.0).abs() < 1e-9, "{rows}");
        (rows[1]["rows"].as_u64().unwrap(), rows[1]["error"].as_f64().unwrap())
    };
    let (whole, cold, glimpses) = (figures(""), figures(" --cold"), figures(" --glimpses"));
    // Each of the nine restarts costs a row. About 1.2 s in every 6.7 s are seen.
    assert_eq!((whole.0, cold.0), (2994, 2985));
    assert!((400..650).contains(&glimpses.0), "{glimpses:?}");
    assert!(cold.1 > 2.0 * whole.1 && glimpses.1 > 2.0 * whole.1, "{whole:?} {cold:?} {glimpses:?}");

    fs::write(folder.path().join("e.toml"), "[traces]\ncold = true\nglimpses = true").unwrap();
    assert_eq!(figures(" --experiment e.toml"), figures(" --cold --glimpses"));
}

#[test]
fn a_saved_model_starts_ahead() {
    let folder = folder();
    let error = |args| json(&folder, &format!("{args} --methods tracker --each"))[0]["error"].as_f64().unwrap();
    let fresh = error("laps/13.csv --save one.model");
    assert!(error("laps/13.csv --load one.model") < 0.7 * fresh);
    assert_eq!(error("laps --save both.model"), fresh);
    let cases = |name| Tracker::load(folder.path().join(name)).unwrap().stats().motion_cases;
    assert!(cases("both.model") > cases("one.model"));
}

#[test]
fn a_model_with_y_up_is_scored_in_its_own_axes() {
    let folder = folder();
    let config = TrackerConfig { horizon: 0.5, up: Up::Y, ..TrackerConfig::default() };
    Tracker::new(config).unwrap().save(folder.path().join("y.model")).unwrap();
    let rows: String = (0..300)
        .map(|tick| format!("{},ada,{},3,{}\n", f64::from(tick) / 10.0, lap(8, tick)[0], lap(8, tick)[1]))
        .collect();
    fs::write(folder.path().join("y.csv"), format!("time,entity,x,y,z\n{rows}")).unwrap();
    let error = json(&folder, "y.csv --y-up --load y.model --methods tracker --each")[0]["error"].as_f64().unwrap();
    assert!(error < 0.5, "{error}");
}

#[test]
fn mistakes_are_refused_by_name_before_any_work() {
    let folder = folder();
    eval(&folder, "laps/8.csv --methods tracker --save a.model").unwrap();
    let mistakes = [
        ("missing.csv", "missing.csv"),
        (". --methods linear", "holds no .csv"),
        ("laps --horizon -1", "`horizon` is -1.0"),
        ("laps --methods psychic", "expected one of `none`"),
        ("laps --report laps/8.csv", "also uses that file"),
        ("laps --save b.model --report b.model", "named twice"),
        ("laps --save b.model --cold", "--cold keeps nothing"),
        ("laps --save b.model -k 1,2", "2 combinations"),
        ("laps --save b.model --methods gun", "need the method `tracker`"),
        ("laps --load a.model --capacity 64", "keeps its own capacity"),
    ];
    for (args, cause) in mistakes {
        let error = eval(&folder, args).unwrap_err();
        assert!(error.contains(cause), "{args}: {error}");
    }
}

#[test]
fn the_crowd_benchmark_runs_from_files_as_published() {
    let folder = folder();
    for (name, ticks) in [("biwi_hotel", 20), ("students001", 21), ("students003", 22), ("crowds_zara01", 25)] {
        let rows = (0..ticks).map(|tick| format!("{}.0\t1.0\t{}\t2.5\n", 10 * tick, 0.5 * f64::from(tick)));
        fs::write(folder.path().join(format!("laps/{name}.txt")), rows.collect::<String>()).unwrap();
    }
    fs::write(folder.path().join("crowds.toml"), include_str!("../../examples/experiments/eth_ucy.toml")).unwrap();
    let rows = json(&folder, "--experiment crowds.toml laps --each --methods none --learning frozen");
    let scene = |row: &Value| (row["trace"].as_str().unwrap().to_owned(), row["windows"].as_u64().unwrap());
    let scenes: Vec<_> = rows.as_array().unwrap().iter().map(scene).collect();
    assert_eq!(scenes, [("hotel".into(), 1), ("univ".into(), 5), ("zara1".into(), 6)]);
    assert_eq!((&rows[0]["fde"], &rows[0]["seconds"]), (&6.0.into(), &4.8.into()));
    assert!(eval(&folder, "--experiment crowds.toml").unwrap_err().contains("biwi_hotel.txt"));
}
