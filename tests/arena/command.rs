use std::fs;
use std::path::Path;
use std::process::Command;

use forecase::trace::Trace;

const QUICK: &str = "arena --seeds 2 --seconds 10 --methods linear,tracker";

/// Standard output on success, and otherwise standard error.
fn forecase(folder: &Path, line: &str) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_forecase")).current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_file_and_flags_describe_the_same_experiment() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("study")).unwrap();
    fs::write(folder.join("study/level.txt"), "S.......\n...#....\n.......S\n").unwrap();
    let file = "[arena]\nplayers = 'walker'\nmap = 'level.txt'\nseeds = 9\n[sweep]\nk = [2, 8]\n";
    fs::write(folder.join("study/plan.toml"), file).unwrap();
    let from_file = forecase(folder, &format!("{QUICK} --experiment study/plan.toml --csv")).unwrap();
    assert!(
        from_file.starts_with("player,agent,method,k,") && from_file.contains("hit,hit_low,hit_high"),
        "{from_file}"
    );
    assert_eq!(from_file.lines().count(), 4);
    assert_eq!(
        Ok(from_file),
        forecase(folder, &format!("{QUICK} --opponent walker --map study/level.txt -k 2,8 --csv"))
    );
}

#[test]
fn it_writes_json_a_trace_a_plot_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("{QUICK} --players strafer --skill 0,1 --json --trace a.csv --plot a.svg --report a.html");
    let rows: serde_json::Value = serde_json::from_str(&forecase(folder.path(), &line).unwrap()).unwrap();
    assert_eq!((&rows[2]["skill"], &rows[2]["hit"]["count"]), (&1.into(), &2.into()));
    let trace = Trace::open(folder.path().join("a.csv")).unwrap();
    assert_eq!(trace.entities().map(|entity| trace.entity_name(entity)).collect::<Vec<_>>(), ["player", "agent"]);
    assert_eq!(trace.frames().count(), 200);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("a.svg").contains("Hit rate against skill") && read("a.html").contains("Learning the strafer"));
}

#[test]
fn bad_input_is_named_and_no_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), "S..\n.xS\n").unwrap();
    for (flags, expected) in [
        ("--map level.txt", "level.txt, line 2: 'x' in column 2"),
        ("--map missing.txt", "missing.txt"),
        ("--map level.txt --trace ./level.txt", "level.txt"),
        ("--trace same --report same", "named twice"),
        ("--opponent camper", "clone:TRACE"),
        ("--skill 1.5", "from 0 to 1"),
        ("--agents chase --plot a.svg", "must include shoot"),
    ] {
        let error = forecase(folder.path(), &format!("{QUICK} {flags}")).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("level.txt")).unwrap(), "S..\n.xS\n");
}

#[test]
fn the_demo_needs_no_files_and_shows_the_tracker_learning() {
    let folder = tempfile::tempdir().unwrap();
    let text = forecase(folder.path(), "demo --report demo.html").unwrap();
    let percents = text.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse().ok());
    let percents: Vec<u32> = percents.collect();
    let [strafer, dodger, _walker] = percents.as_chunks().0 else { panic!("{text}") };
    for [linear, early, late] in [strafer, dodger] {
        assert!(late > early && late > linear, "{text}");
    }
    // Over one player's five matches, linear lead's rate is uncertain by a third, so both players are taken together.
    assert!(strafer[2] + dodger[2] >= 2 * (strafer[0] + dodger[0]), "{text}");
    assert!(folder.path().join("demo.html").exists());
}
