//! No command loses a file, or minds a closed pipe.

use std::fs;

use forecase::model::Envelope;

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
fn an_input_is_known_under_any_name() {
    let desk = Desk::with(&[("duel.csv", &duel(0..4))]);
    fs::hard_link(desk.path("duel.csv"), desk.path("link.csv")).unwrap();
    assert!(desk.refuse("convert duel.csv -o link.csv").contains("also uses that file"));
    let open = || fs::File::options().read(true).append(true).open(desk.path("duel.csv")).unwrap();
    assert_eq!(desk.command("convert - -o duel.csv").stdin(open()).output().unwrap().status.code(), Some(1));
    assert_eq!(desk.command("convert duel.csv").stdout(open()).output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(desk.path("duel.csv")).unwrap(), duel(0..4));
}

#[test]
fn a_recording_or_a_model_is_never_replaced_by_another_kind_of_thing() {
    let desk = Desk::with(&[("a.csv", &duel(0..4)), ("b.csv", &duel(0..4)), ("log", "0 1 2 3\n1 1 2 3\n")]);
    desk.run("predict a.csv --save a.model");
    fs::write(desk.path("agent.model"), Envelope::seal("agent", [0]).unwrap()).unwrap();
    let (recordings, both) = (["b.csv", "log"], ["a.model", "agent.model"]);
    let all = [recordings, both].concat();
    let commands: [(&str, &[&str]); 13] = [
        ("predict a.csv -o", &all),
        ("eval a.csv --report", &all),
        ("believe a.csv --entity p1 --report", &all),
        ("imitate a.csv --entity p1 --report", &all),
        ("demo --report", &all),
        ("arena --plot", &all),
        ("convert a.csv -o", &both),
        ("imitate a.csv --entity p1 -o", &both),
        ("arena --trace", &both),
        ("predict a.csv --save", &["b.csv", "log", "agent.model"]),
        ("eval a.csv --save", &["b.csv", "log", "agent.model"]),
        ("merge a.model -o", &["b.csv", "log", "agent.model"]),
        ("imitate a.csv --entity p1 --save", &["b.csv", "log", "a.model"]),
    ];
    for (command, files) in commands {
        for file in files {
            let before = fs::read(desk.path(file)).unwrap();
            assert!(desk.refuse(&format!("{command} {file}")).contains("choose another name"), "{command} {file}");
            assert!(fs::read(desk.path(file)).unwrap() == before, "{command} {file}");
        }
    }
}

#[test]
fn a_command_can_be_run_again() {
    let desk = Desk::with(&[("a.csv", &duel(0..200))]);
    for _ in 0..2 {
        desk.run("predict a.csv -o forecasts.csv --save a.model");
        desk.run("convert a.csv -o plain.csv");
        desk.run("arena --seeds 1 --seconds 10 --players walker --methods linear --plot a.svg --report a.html");
    }
}

#[test]
#[cfg(unix)]
fn a_command_that_is_stopped_leaves_no_temporary_file() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let desk = Desk::with(&[("out.csv", "old")]);
    for signal in ["-TERM", "-KILL"] {
        let mut child = desk.command("predict - -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so forecasts are being written by the time that this returns.
        let mut input = child.stdin.take().unwrap();
        input.write_all(DUEL.as_bytes()).unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(desk.path("out.csv")).unwrap(), "old");
    }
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
