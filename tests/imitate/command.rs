use std::fs;
use std::process::Command;

use forecase::trace::{ReadOptions, Trace};

use crate::scenes::{DUEL_FILE, circuit, count_tags};

/// Standard output and standard error, as `Ok` or `Err` by the exit status.
pub fn imitate(args: &[&str]) -> Result<(Trace, String), String> {
    let output = Command::new(env!("CARGO_BIN_EXE_forecase")).arg("imitate").args(args).output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    if !output.status.success() {
        return Err(notes);
    }
    Ok((Trace::read(&output.stdout[..], &ReadOptions::default()).unwrap(), notes))
}

#[test]
fn it_writes_the_whole_agent_s_play_and_a_saved_model_repeats_it() {
    let folder = tempfile::tempdir().unwrap();
    let model = &*folder.path().join("p1.model").display().to_string();
    let (trace, notes) = imitate(&[DUEL_FILE, "--entity", "p1", "--seconds", "60", "--save", model]).unwrap();
    assert!(notes.contains("steps were blocked") && notes.contains("tactics"), "{notes}");
    assert!(count_tags(&trace, "pickup:") > 0 && trace.rows().iter().any(|row| row.fire == Some(true)));
    assert!(imitate(&[DUEL_FILE, "--load", model, "--seconds", "60"]).unwrap().0 == trace);
    assert!(imitate(&[DUEL_FILE, "--load", model, "--seconds", "60", "--seed", "1"]).unwrap().0 != trace);
    assert!(count_tags(&imitate(&["--load", model, "--seconds", "60"]).unwrap().0, "pickup:") > 0);

    assert!(imitate(&["--load", model, "--entity", "p2"]).unwrap_err().contains("the model imitates `p1`"));
    assert!(imitate(&["--load", model, "--strategy", "bayes"]).unwrap_err().contains("strategy is values"));
    assert!(imitate(&["--load", model, "--output", model]).unwrap_err().contains("choose another name"));
}

#[test]
fn the_report_shows_every_part_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [trace, page] = ["laps.csv", "page.html"].map(|name| folder.path().join(name).display().to_string());
    let mut csv = Vec::new();
    circuit(1.0, forecase::DVec3::ZERO).write_csv(&mut csv).unwrap();
    fs::write(&trace, String::from_utf8(csv).unwrap().replace("ada", "<b>ada").replace("coin", "<b>coin")).unwrap();
    for strategy in ["values", "fields", "bayes"] {
        imitate(&[&trace, "--entity", "<b>ada", "--strategy", strategy, "--seconds", "60", "--report", &page]).unwrap();
        let page = fs::read_to_string(&page).unwrap();
        for part in ["Waypoint graph", "Utilities", "<polyline", "Where the time goes", "&lt;b&gt;coin", strategy] {
            assert!(page.contains(part), "no {part}");
        }
        assert!(!page.contains("<b>") && !page.contains("NaN"));
    }
    assert!(
        imitate(&[&trace, "--entity", "<b>ada", "--report", &page, "-o", &page])
            .unwrap_err()
            .contains("choose another name")
    );
}

#[test]
fn a_trace_that_cannot_be_learned_from_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |text: &str, entity: &str| {
        let path = folder.path().join("trace.csv");
        fs::write(&path, text).unwrap();
        imitate(&[path.to_str().unwrap(), "--entity", entity]).unwrap_err()
    };
    let short = "time,entity,x,y\n0,ada,0,0\n0.1,ada,1,0\n";
    assert!(refusal(short, "ada").contains("too short"));
    assert!(refusal(short, "eve").contains("no entity `eve`"));
    assert!(refusal("time,entity,action\n0,ada,rock\n0.1,ada,paper\n", "ada").contains("no `x` column"));
}
