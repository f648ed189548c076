use forecase::Label;
use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};

use crate::{Tally, papers_three, yard};

fn recogniser(behaviours: &[Behaviour]) -> Recogniser {
    let mut recogniser = Recogniser::new(BehaviourConfig::default()).unwrap();
    recogniser.declare(behaviours).unwrap();
    recogniser
}

/// Shows player 1 one literal each second, in a match of their own.
fn show(recogniser: &mut Recogniser, literals: &str) {
    recogniser.end_match();
    for (second, literal) in literals.split(' ').enumerate() {
        let view = recogniser.vocabulary_mut().view([literal]).unwrap();
        recogniser.observe(1, second as f64, &view, ()).unwrap();
    }
}

#[test]
fn the_papers_behaviours_are_named_a_second_early_with_calibrated_probabilities() {
    let mut recogniser = recogniser(&papers_three());
    let (mut early, mut all, mut now) = (Tally::default(), Tally::default(), 0.0);
    for errand in yard::errands(7).take(400) {
        let mut guesses = Vec::new();
        for literals in &errand.ticks {
            now += yard::TICK;
            let view = recogniser.vocabulary_mut().view(literals).unwrap();
            recogniser.observe(1, now, &view, ()).unwrap();
            // The way to a weapon may lead through cover.
            if let Some(completed) = recogniser.completed(1).next() {
                let judge =
                    |guess: &Option<(String, f32)>| guess.as_ref().map(|(name, chance)| (*chance, name == completed));
                early.0.extend(guesses.iter().rev().nth(9).map(|guess| judge(guess).unwrap_or_default()));
                // A goal more than 2.4 s away does not count.
                let timely = |(age, (chance, is_right))| (chance, is_right && age < 24);
                all.0.extend(
                    guesses.iter().rev().map(judge).enumerate().filter_map(|(age, guess)| Some(timely((age, guess?)))),
                );
                guesses.clear();
                assert!(completed == errand.name || completed == "run_for_cover");
            } else {
                guesses
                    .push(recogniser.behaviour(1).likeliest().map(|guess| (guess.name.to_owned(), guess.probability)));
            }
        }
        recogniser.leave(1);
    }
    println!("named {:.3} of {}; calibration error {:.3}", early.accuracy(), early.0.len(), all.calibration_error());
    assert!(early.accuracy() >= 0.85 && all.calibration_error() <= 0.05);
}

#[test]
fn novel_play_is_unknown() {
    let mut recogniser = recogniser(&[Behaviour::new("leave", ["out"])]);
    show(&mut recogniser, "a b c d out");
    show(&mut recogniser, "a b");
    assert!(recogniser.behaviour(1).likeliest().is_some());
    show(&mut recogniser, "a b x");
    for player in [1, 2] {
        assert_eq!((recogniser.behaviour(player).likeliest(), recogniser.behaviour(player).unknown()), (None, 1.0));
    }
}

#[test]
fn the_longer_sequence_wins_and_the_other_is_runner_up() {
    let mut recogniser = recogniser(&[Behaviour::new("north", ["n"]), Behaviour::new("south", ["s"])]);
    show(&mut recogniser, "a b c hall n");
    show(&mut recogniser, "x y z hall s");
    for (play, order) in [("a b c hall", ["north", "south"]), ("x y z hall", ["south", "north"])] {
        show(&mut recogniser, play);
        let recognition = recogniser.behaviour(1);
        assert_eq!(recognition.ranked().map(|guess| guess.name).collect::<Vec<_>>(), order);
        assert!(recognition.unknown() > 0.0);
    }
}

#[test]
fn a_case_is_credited_for_the_right_goal_and_charged_for_the_wrong_one() {
    let mut recogniser = recogniser(&[Behaviour::new("north", ["n"]), Behaviour::new("south", ["s"])]);
    ["a b hall n", "x y hall s", "a b hall n"].into_iter().for_each(|play| show(&mut recogniser, play));
    let [north, south] = [0, 1].map(|behaviour| recogniser.library().cases(Label(behaviour)).next().unwrap().credit());
    assert!(north > 0.0 && south < 0.0, "{north} and {south}");
}

#[test]
fn a_goal_completes_once_for_as_long_as_it_holds() {
    let mut recogniser = recogniser(&[Behaviour::new("leave", ["out"])]);
    show(&mut recogniser, "out out out out a b c out out out out out a out");
    assert_eq!(recogniser.completed(1).collect::<Vec<_>>(), ["leave"]);
    assert_eq!(recogniser.library().cases(Label(0)).count(), 2);
}

#[test]
fn actions_tell_apart_cases_whose_views_agree() {
    let mut recogniser = Recogniser::new(BehaviourConfig { action_weight: 0.5, ..Default::default() }).unwrap();
    recogniser.declare(&[Behaviour::new("north", ["n"]), Behaviour::new("south", ["s"])]).unwrap();
    let play = [("hall", 0); 4].into_iter().chain([("n", 2)]).chain([("hall", 1); 4]).chain([("s", 2), ("hall", 1)]);
    for (second, (literal, action)) in play.enumerate() {
        let view = recogniser.vocabulary_mut().view([literal]).unwrap();
        recogniser.observe(1, second as f64, &view, Label(action)).unwrap();
    }
    assert_eq!(recogniser.behaviour(1).ranked().map(|guess| guess.name).collect::<Vec<_>>(), ["south"]);
}
