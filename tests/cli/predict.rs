//! `forecase predict` answers each row, from that row's past alone.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{DUEL, Desk, duel, rows};

const HEADER: &str = "time,entity,x,y,z,aim_x,aim_y,aim_z,radius90,action,action_p,behaviour,behaviour_p\n";

#[test]
fn each_row_gets_a_forecast_that_later_rows_do_not_change() {
    let trace = duel(0..1000);
    let desk = Desk::with(&[("all.csv", &trace), ("start.csv", &duel(0..400))]);
    let all = desk.run("predict all.csv --hit-radius 40");
    assert!(all.starts_with(HEADER));
    assert!(rows(&all).iter().map(|row| &row[..2]).eq(rows(&trace).iter().map(|row| &row[..2])));
    assert!(all.starts_with(&desk.run("predict start.csv --hit-radius 40")));
}

#[test]
fn a_steady_runner_is_forecast_in_the_files_own_clock_and_axes() {
    let run: String = (0..60).map(|step| format!("{},=ada,{},7,{}\n", step * 33, step * 33, step * -66)).collect();
    let desk = Desk::with(&[("run.csv", &format!("ms,who,x,y,z\n{run}"))]);
    let said = desk.run("predict run.csv --column time=ms,entity=who --time-unit ms --y-up --horizon 0.25");
    let last = rows(&said).pop().unwrap();
    assert_eq!(last[..2], ["1947", "'=ada"]);
    for (cell, expected) in last[2..5].iter().zip([2197.0, 7.0, -4394.0]) {
        assert!((cell.parse::<f64>().unwrap() - expected).abs() < 25.0, "{last:?}");
    }
}

#[test]
fn rows_grouped_by_player_get_the_same_answers_in_their_own_order() {
    let by_player = |csv: &str| {
        let mut lines: Vec<&str> = csv.split_inclusive('\n').collect();
        lines[1..].sort_by_key(|line| !line.contains(",p2,"));
        lines.concat()
    };
    let desk = Desk::with(&[("clean.csv", &duel(0..600)), ("grouped.csv", &by_player(&duel(0..600)))]);
    assert_eq!(desk.run("predict grouped.csv"), by_player(&desk.run("predict clean.csv")));
}

#[test]
fn turns_with_no_positions_get_actions_alone() {
    let turns: String =
        (0..60).map(|turn| format!("{turn},ada,{}\n", ["rock", "paper", "scissors"][turn % 3])).collect();
    let said = Desk::with(&[("turns.csv", &format!("time,entity,action\n{turns}"))]).run("predict turns.csv");
    let last = rows(&said).pop().unwrap();
    assert_eq!(last[..10], ["59", "ada", "", "", "", "", "", "", "", "rock"]);
    assert!(last[10].parse::<f64>().unwrap() > 0.5, "{last:?}");
}

#[test]
fn the_next_pickup_is_usually_named_half_a_second_before() {
    let said = Desk::with(&[("duel.csv", DUEL)]).run("predict duel.csv");
    let is_p1 = |row: &Vec<&str>| row[1] == "p1";
    let [trace, said] = [DUEL, &said].map(|csv| rows(csv).into_iter().filter(is_p1).collect::<Vec<_>>());
    let pickups = trace[10..].iter().zip(&said).filter(|(later, _)| later[11].starts_with("pickup:"));
    let named = pickups.clone().filter(|(later, now)| later[11] == now[11]).count();
    assert!(2 * named > pickups.count(), "{named}");
}

#[test]
fn a_new_match_starts_new_tracks() {
    let desk = Desk::with(&[("two.csv", "match,time,entity,x,y\n1,5,a,0,0\n1,5.1,a,1,0\n2,0,a,50,60\n")]);
    assert_eq!(rows(&desk.run("predict two.csv"))[2][..4], ["0", "a", "50", "60"]);
}

#[test]
fn a_stream_is_answered_while_it_is_still_open() {
    let desk = Desk::with(&[("duel.csv", &duel(0..40))]);
    let mut child = desk.command("predict -").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(duel(0..40).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The last instant's two rows wait for the end of the input.
    let mut said: Vec<String> = lines.by_ref().take(39).collect();
    drop(input);
    said.extend(lines);
    assert!(child.wait().unwrap().success());
    assert!(said.iter().eq(desk.run("predict duel.csv").lines()));
}

#[test]
fn bad_input_is_refused_by_file_line_and_column() {
    let desk = Desk::with(&[("bad.csv", "time,entity,x,y\n0,a,0,0\n1,a,NaN,0\n"), ("good.csv", &duel(0..4))]);
    assert!(desk.refuse("predict bad.csv").contains("bad.csv: line 3, column 3: `x` is NaN"));
    assert!(desk.refuse("predict absent.csv").contains("absent.csv"));
    assert!(desk.refuse("predict -").contains("standard input: the file is empty"));
    for flag in ["--horizon -1", "--horizon NaN", "--horizon 99", "--hit-radius inf", "--fps 0", "--column who=x"] {
        let name = flag.split(' ').next().unwrap().trim_start_matches('-');
        assert!(desk.refuse(&format!("predict good.csv {flag}")).contains(name), "{flag}");
    }
}

#[test]
fn unlikely_units_get_a_note_from_a_file_or_a_stream() {
    let doubtful = "time,entity,x,y,yaw\n1,a,0,0,3.1\n2,a,1,0,0\n3,a,2,0,0\n";
    let desk = Desk::with(&[("frames.csv", doubtful), ("duel.csv", &duel(0..200))]);
    let notes = |command: &str| {
        let input = std::fs::File::open(desk.path("frames.csv")).unwrap();
        String::from_utf8(desk.command(command).stdin(input).output().unwrap().stderr).unwrap()
    };
    for command in ["predict frames.csv", "predict -", "convert frames.csv", "eval frames.csv --methods none"] {
        let said = notes(command);
        assert!(said.contains("pass --fps") && said.contains("pass --radians"), "{command}: {said}");
    }
    std::fs::write(desk.path("fast.csv"), "time_ms,x,y,vx,vy\n0,0,0,10,0\n100,1,0,10,0\n").unwrap();
    assert!(notes("convert fast.csv").contains("the velocity does not fit"));
    assert_eq!(notes("predict frames.csv --fps 20 --radians") + &notes("predict duel.csv"), "");
}
