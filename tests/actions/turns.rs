//! Turn-based play, with no positions.

use forecase::actions::{ActionConfig, ActionPredictor, Moment};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scripts::{THROWS, best, take_turns};

#[test]
fn each_step_up_to_the_setting_has_its_own_answer() {
    let script = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    let mut predictor = ActionPredictor::new(ActionConfig { steps: 8, ..ActionConfig::default() }).unwrap();
    take_turns(&mut predictor, &script, 91);
    for (steps, action) in script.into_iter().enumerate().skip(1) {
        assert_eq!(best(&predictor, 1, steps), action);
    }
    assert_eq!(best(&predictor, 1, 100), "i");
    assert_eq!(predictor.forecast(1).unwrap().in_seconds(0.01).best().unwrap().action, "b");
}

#[test]
fn thinking_time_does_not_break_a_sequence() {
    let (mut predictor, mut random, mut time) = (ActionPredictor::default(), Pcg32::seed_from_u64(1), 0.0);
    for turn in 0..100 {
        assert!(turn < 10 || best(&predictor, 1, 1) == THROWS[turn % 3]);
        time += [0.5, 2.0, 90.0][random.random_range(0..3)];
        predictor.observe(Moment::new(time, 1, THROWS[turn % 3])).unwrap();
    }
}

#[test]
fn a_reply_is_foreseen_once_the_rival_has_moved() {
    let (mut predictor, mut random) = (ActionPredictor::default(), Pcg32::seed_from_u64(2));
    for round in 0..100 {
        let (time, throw) = (f64::from(2 * round), random.random_range(0..3));
        predictor.observe(Moment::new(time, 1, THROWS[throw])).unwrap();
        let reply = THROWS[(throw + 1) % 3];
        assert!(round < 30 || best(&predictor, 2, 1) == reply, "round {round}");
        predictor.observe(Moment::new(time + 1.0, 2, reply)).unwrap();
    }
}

#[test]
fn the_games_own_context_counts() {
    let (mut predictor, mut random, mut action) = (ActionPredictor::default(), Pcg32::seed_from_u64(3), "hold");
    for turn in 0..100 {
        let is_losing = random.random();
        let moment = Moment::new(turn.into(), 1, action).context(if is_losing { "losing" } else { "winning" });
        predictor.observe(moment).unwrap();
        action = if is_losing { "gamble" } else { "hold" };
        assert!(turn < 30 || best(&predictor, 1, 1) == action);
    }
}

#[test]
fn a_mask_leaves_a_distribution_over_legal_moves() {
    let names: Vec<String> = (0..30).map(|number| format!("move {number}")).collect();
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &names.iter().map(String::as_str).collect::<Vec<_>>(), 301);
    let all = predictor.forecast(1).unwrap().in_steps(1);
    assert_eq!(all.best().unwrap().action, "move 1");
    let total: f64 = names.iter().map(|name| all.probability(name)).sum();
    assert!((0.9..=1.0).contains(&total), "{total}");

    for name in &names {
        let legal = all.only(|action| action == name || action == "move 5");
        assert!(legal.probability(name) > 0.0);
        assert!((legal.iter().map(|likely| likely.probability).sum::<f64>() - 1.0).abs() < 1e-5);
    }
    assert_eq!(all.only(|action| action != "move 1").probability("move 1"), 0.0);
    assert_eq!(all.only(|_| false).best(), None);
}

#[test]
fn the_next_change_is_never_the_current_action() {
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &["wait"], 1);
    assert_eq!(predictor.forecast(1).unwrap().next_change().best(), None);
    predictor.end_match();
    take_turns(&mut predictor, &["wait", "wait", "wait", "wait", "wait", "wait", "strike"], 142);
    let change = predictor.forecast(1).unwrap().next_change();
    assert_eq!(change.probability("wait"), 0.0);
    assert_eq!(change.best().map(|next| (next.action, next.starts_in)), Some(("strike", Some(5.0))));
}

/// The mean chance claimed for the best guess, and the share that were right, over many players' first ten turns.
fn first_ten_turns(mut choose: impl FnMut(&mut Pcg32) -> usize) -> (f64, f64) {
    let (moves, mut random) = (["left", "right", "jump", "block"], Pcg32::seed_from_u64(4));
    let (mut claimed, mut right) = (0.0, 0.0);
    for _ in 0..500 {
        let mut predictor = ActionPredictor::new(ActionConfig { capacity: 16, ..ActionConfig::default() }).unwrap();
        for turn in 0..=10 {
            let action = moves[choose(&mut random)];
            if let Some(guess) = predictor.forecast(1).and_then(|forecast| forecast.in_steps(1).best()) {
                claimed += guess.probability;
                right += f64::from(guess.action == action);
            }
            predictor.observe(Moment::new(turn.into(), 1, action)).unwrap();
        }
    }
    (claimed / 5000.0, right / 5000.0)
}

#[test]
fn early_guesses_are_modest() {
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &["roll_left"], 1);
    assert!(predictor.forecast(1).unwrap().in_steps(1).probability("roll_left") < 0.35);
    predictor.end_match();
    take_turns(&mut predictor, &["roll_left"], 10);
    assert!(predictor.forecast(1).unwrap().in_steps(1).probability("roll_left") > 0.8);

    let (claimed, right) = first_ten_turns(|random| random.random_range(0..4));
    let habit = first_ten_turns(|random| if random.random_bool(0.8) { 0 } else { random.random_range(1..4) });
    println!("claimed and right: at random {claimed:.3} and {right:.3}, with an 80% habit {habit:.3?}");
    assert!((claimed - right).abs() <= 0.05 && habit.0 <= habit.1);
}
