//! `forecase habits`, and the commands that take its models.

use std::path::Path;
use std::process::Command;

use crate::players::{ACTIONS, ATTACKS, Scripted};

/// What the command prints, or its complaint.
fn forecase(folder: &Path, line: &str) -> Result<String, String> {
    let done = Command::new(env!("CARGO_BIN_EXE_forecase")).current_dir(folder).args(line.split(' ')).output().unwrap();
    let [printed, complaint] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if done.status.success() { Ok(printed) } else { Err(complaint) }
}

#[test]
fn habits_are_written_saved_merged_and_inspected() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Scripted::habitual(3, 3, 4));
    let (mut csv, mut count, mut total) = (String::from("time,entity,action,context\n"), 0, 0);
    for at in 0..90 {
        let event = player.event();
        csv += &format!("{at},=ada,{},{}\n", ACTIONS[event.action], event.given);
        count += u32::from(event.attack == 0 && event.action == player.usual[0]);
        total += u32::from(event.attack == 0);
    }
    std::fs::write(folder.path().join("fight.csv"), &csv).unwrap();
    let (run, usual) = (|line| forecase(folder.path(), line), ACTIONS[player.usual[0]]);
    let row = |times| format!("\n'=ada,{},{usual},{},{},0.", ATTACKS[0], times * count, times * total);

    let once = run("habits fight.csv --save a.model").unwrap();
    assert!(once.starts_with("entity,given,action,count,total,chance\n") && once.contains(&row(1)), "{once}");
    assert_eq!(once.lines().count(), 4);
    assert!(run("habits fight.csv --load a.model --save b.model --half-life inf").unwrap().contains(&row(2)));
    run("merge b.model a.model -o b.model").unwrap();
    let described = run("inspect b.model").unwrap();
    assert!(
        described.contains(&format!("{usual} given {}: {} of {}", ATTACKS[0], 3 * count, 3 * total)),
        "{described}"
    );

    for (line, cause) in [
        ("habits fight.csv -o a.model", "is a model"),
        ("merge a.model -o fight.csv", "recording"),
        ("habits fight.csv --half-life 0", "half_life"),
        ("habits fight.csv --capacity 0", "capacity"),
    ] {
        assert!(run(line).unwrap_err().contains(cause), "{line}");
    }
}

#[test]
fn a_trace_that_cannot_be_learned_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    for (csv, cause) in [
        ("time,entity,x,y\n0,ada,1,1\n", "has no actions"),
        ("time,entity,action,context\n2,ada,jump,range(far\n", "\"range(far\" for \"ada\" at 2 s"),
    ] {
        std::fs::write(folder.path().join("bad.csv"), csv).unwrap();
        let complaint = forecase(folder.path(), "habits bad.csv").unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}
