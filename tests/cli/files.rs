//! No command loses a file, or minds a closed pipe.

use std::fs;

use crate::{DUEL, Desk, duel};

#[test]
fn convert_writes_plain_trace_csv() {
    let desk = Desk::with(&[("saved.csv", "\u{feff}Round 1\r\nEntity;Y;X;Time\r\nada;2,5;1;0,5\r\n")]);
    assert_eq!(desk.run("convert saved.csv -o plain.csv"), "");
    assert_eq!(fs::read_to_string(desk.path("plain.csv")).unwrap(), "time,entity,x,y\n0.5,ada,1,2.5\n");
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::with(&[("duel.csv", &duel(0..4))]);
    for command in
        ["convert duel.csv -o ./duel.csv", "predict duel.csv -o duel.csv", "predict duel.csv --save duel.csv"]
    {
        assert!(desk.refuse(command).contains("choose another name"), "{command}");
    }
    assert!(desk.refuse("predict duel.csv -o both --save both").contains("choose another name"));
    assert_eq!(fs::read_to_string(desk.path("duel.csv")).unwrap(), duel(0..4));
}

#[test]
fn a_model_is_never_saved_over_a_recording() {
    let desk = Desk::with(&[("a.csv", &duel(0..4)), ("b.csv", &duel(0..4))]);
    desk.run("predict a.csv --save a.model");
    for command in ["predict a.csv --save b.csv", "merge a.model -o b.csv"] {
        assert!(desk.refuse(command).contains("not a model"), "{command}");
    }
    assert_eq!(fs::read_to_string(desk.path("b.csv")).unwrap(), duel(0..4));
}

#[test]
fn a_stream_that_goes_bad_leaves_the_old_output_whole() {
    let desk = Desk::with(&[("bad.csv", &(duel(0..40) + "oops\n")), ("out.csv", "old")]);
    let output =
        desk.command("predict - -o out.csv").stdin(fs::File::open(desk.path("bad.csv")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: standard input: line 42"), "{output:?}");
    assert_eq!(fs::read_to_string(desk.path("out.csv")).unwrap(), "old");
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_model_is_still_saved() {
    let desk = Desk::with(&[("duel.csv", DUEL)]);
    for command in ["convert duel.csv", "predict duel.csv", "predict duel.csv --save cut.model"] {
        let mut child = desk.command(command).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
    desk.run("predict duel.csv --save whole.model");
    assert!(fs::read(desk.path("cut.model")).unwrap() == fs::read(desk.path("whole.model")).unwrap());
}
