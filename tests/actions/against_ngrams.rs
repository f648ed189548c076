//! Accuracy and calibration through the tracker, beside n-grams.

use std::path::Path;

use forecase::arena::NGram;
use forecase::eval::{Guesses, Score, Scorer};
use forecase::trace::{Record, Trace, TraceBuilder};
use forecase::{Tracker, TrackerConfig};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scripts::THROWS;

/// The tracker's score, and that of each n-gram.
fn scores(trace: &Trace, horizon: f64) -> (Score, Vec<Score>) {
    let scorer = Scorer::new(trace, horizon, None).unwrap();
    let mut tracker = Tracker::new(TrackerConfig { horizon, ..TrackerConfig::default() }).unwrap();
    let ngrams = (1..=4).map(|order| NGram::new(order, horizon).unwrap()).flat_map(|own| [own.clone().shared(), own]);
    (scorer.score(&mut tracker).unwrap(), ngrams.map(|mut ngram| scorer.score(&mut ngram).unwrap()).collect())
}

fn best(scores: &[Score], question: fn(&Score) -> Guesses) -> f64 {
    scores.iter().map(|score| question(score).accuracy().unwrap()).fold(0.0, f64::max)
}

/// The next throw, from the player's last and the rival's.
type Script = fn(usize, usize, &mut Pcg32) -> usize;

/// Two players with one script, each of whom throws at random on a fifth of turns.
fn rock_paper_scissors(script: Script, seed: u64) -> Trace {
    let (mut builder, mut random, mut throws) = (TraceBuilder::default(), Pcg32::seed_from_u64(seed), [0, 1]);
    for turn in 0..3000 {
        for (entity, throw) in ["p1", "p2"].into_iter().zip(throws) {
            builder.push(Record { time: turn.into(), entity, action: THROWS[throw], ..Record::default() }).unwrap();
        }
        throws = [0, 1].map(|me| {
            if random.random_bool(0.2) {
                random.random_range(0..3)
            } else {
                script(throws[me], throws[1 - me], &mut random)
            }
        });
    }
    builder.finish()
}

#[test]
fn rock_paper_scissors_is_predicted_as_well_as_by_the_best_ngram() {
    // Where an n-gram is already the ideal predictor, the two differ only by luck.
    let players: [(&str, Script, f64); 4] = [
        ("biased", |_, _, random| [0, 0, 0, 1, 1, 2][random.random_range(0..6)], -0.002),
        ("cyclic", |own, _, _| (own + 1) % 3, -0.002),
        ("win-stay lose-shift", |own, rival, _| if own == (rival + 1) % 3 { own } else { (own + 1) % 3 }, 0.02),
        ("copy the rival", |_, rival, _| rival, 0.02),
    ];
    for (name, script, margin) in players {
        let (ours, ngrams) = scores(&rock_paper_scissors(script, 1), 1.0);
        let (accuracy, theirs) = (ours.action.accuracy().unwrap(), best(&ngrams, |score| score.action));
        println!("{name}: {accuracy:.3}, best n-gram {theirs:.3}");
        assert!(accuracy >= theirs + margin, "{name}: {accuracy} against {theirs}");
        assert!(ours.action.calibration_error().unwrap() <= 0.05, "{name}");
    }
}

/// Checks each match in `folder`, and returns the mean accuracy at the horizon.
fn check_matches(folder: &str, horizon: f64) -> f64 {
    let root = std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `traces`");
    let check = |file: std::io::Result<std::fs::DirEntry>| {
        let file = file.unwrap();
        let (ours, ngrams) = scores(&Trace::open(file.path()).unwrap(), horizon);
        let questions: [fn(&Score) -> Guesses; 3] =
            [|score| score.action, |score| score.next_action, |score| score.next_action_at_start];
        let pairs = questions.map(|question| (question(&ours).accuracy().unwrap(), best(&ngrams, question)));
        let error = ours.action.calibration_error().unwrap();
        println!("{:?}: (ours, best n-gram) {pairs:.3?}, calibration error {error:.3}", file.file_name());
        assert!(error <= 0.05 && pairs[..2].iter().all(|(ours, theirs)| ours > theirs));
        pairs
    };
    let matches: Vec<_> = Path::new(&root).join("traces").join(folder).read_dir().unwrap().map(check).collect();
    // Asked only as an action starts, the lead is slight, so it is checked over the folder.
    assert!(matches.iter().map(|[_, _, (ours, theirs)]| ours - theirs).sum::<f64>() > 0.0);
    matches.iter().map(|pairs| pairs[0].0).sum::<f64>() / matches.len() as f64
}

#[test]
#[ignore = "needs recorded matches"]
fn fighters_are_predicted_better_than_by_ngrams_and_calibrated() {
    let accuracy = check_matches("fighter", 0.25);
    assert!(accuracy >= 0.425, "{accuracy}");
}

#[test]
#[ignore = "needs recorded matches"]
fn drivers_are_predicted_better_than_by_ngrams_and_calibrated() {
    let accuracy = check_matches("cars", 0.5);
    assert!(accuracy >= 0.59, "{accuracy}");
}
