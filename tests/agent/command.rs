//! `forecase believe`.

use std::process::{Command, Output};

use crate::scenes::DUEL;

fn believe(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_forecase")).arg("believe").args(args).output().unwrap()
}

#[test]
fn it_prints_three_verdicts_and_writes_the_blind_test() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("blind.html");
    let output = believe(&[DUEL, "--entity", "p1", "--report", page.to_str().unwrap()]);
    let text = String::from_utf8(output.stdout).unwrap();
    for wanted in ["agent", "waypoint bot", "player's other half", "What gives the agent away"] {
        assert!(text.contains(wanted), "{text}");
    }
    let page = std::fs::read_to_string(page).unwrap();
    assert!(["player", "agent", "bot"].iter().all(|source| page.contains(&format!(r#""source":"{source}""#))));
}

#[test]
fn mistakes_are_named_and_the_trace_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("short.csv");
    let short = "time,entity,x,y\n0,ada,0,0\n1,ada,1,0\n";
    std::fs::write(&path, short).unwrap();
    let path = path.to_str().unwrap();
    let cases: [(&[&str], &str); 3] = [
        (&[DUEL, "--entity", "p9"], "no entity `p9`"),
        (&[path, "--entity", "ada"], "too short"),
        (&[path, "--entity", "ada", "--report", path], "short.csv"),
    ];
    for (args, wanted) in cases {
        let output = believe(args);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(wanted), "{output:?}");
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), short);
}
