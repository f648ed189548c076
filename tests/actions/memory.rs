//! Saving, merging, forgetting, freezing and allocation.

use std::hint::black_box;

use forecase::actions::{ActionConfig, ActionPredictor, Moment};

use crate::scripts::{THROWS, best, brawl, play, take_turns};

pub fn bytes(predictor: &ActionPredictor) -> Vec<u8> {
    postcard::to_stdvec(predictor).unwrap()
}

/// The saved version, and each section's name, version and bytes.
pub fn sections(predictor: &ActionPredictor) -> (f64, Vec<(String, u16, Vec<u8>)>) {
    postcard::from_bytes(&bytes(predictor)).unwrap()
}

fn small() -> ActionPredictor {
    ActionPredictor::new(ActionConfig { capacity: 300, ..ActionConfig::default() }).unwrap()
}

/// Player 1's likeliest reply to their own rock, in a new match.
fn after_rock(predictor: &mut ActionPredictor, player: u64) -> &str {
    predictor.end_match();
    predictor.observe(Moment::new(0.0, player, "rock")).unwrap();
    best(predictor, player, 1)
}

#[test]
fn a_loaded_predictor_continues_bit_for_bit() {
    let instants = brawl(3, 900);
    let mut original = small();
    play(&mut original, &instants[..601]);
    let mut loaded: ActionPredictor = postcard::from_bytes(&bytes(&original)).unwrap();
    assert_eq!(play(&mut loaded, &instants[601..]), play(&mut original, &instants[601..]));
    assert_eq!(bytes(&loaded), bytes(&original));
}

#[test]
fn habits_outlive_a_change_of_features() {
    let mut original = small();
    take_turns(&mut original, &THROWS, 60);
    let (version, mut sections) = sections(&original);
    let features = sections.iter_mut().find(|(name, ..)| name == "features").unwrap();
    features.2 = postcard::to_stdvec(&vec!["another"]).unwrap();
    let mut loaded: ActionPredictor =
        postcard::from_bytes(&postcard::to_stdvec(&(version, sections)).unwrap()).unwrap();
    assert!(loaded.forecast(1).is_none());
    assert_eq!(loaded.len(), original.len());
    assert_eq!(after_rock(&mut loaded, 1), "paper");
}

#[test]
fn a_forgotten_players_number_is_not_saved() {
    let gone = 0x1234_5678_9abc_def0_u64;
    let number = postcard::to_stdvec(&gone).unwrap();
    let mentions = |predictor: &ActionPredictor| bytes(predictor).windows(number.len()).any(|bytes| bytes == number);
    for has_left in [false, true] {
        let mut predictor = small();
        for (turn, throw) in THROWS.into_iter().enumerate() {
            let time = turn as f64;
            predictor.observe_all(&[Moment::new(time, 1, throw).rival(gone), Moment::new(time, gone, throw)]).unwrap();
        }
        if has_left {
            predictor.leave(gone);
        }
        assert!(mentions(&predictor));
        predictor.forget(gone);
        assert!(!mentions(&predictor) && predictor.forecast(1).is_some());
    }
}

#[test]
fn nothing_allocates_once_players_and_names_are_known() {
    let instants = brawl(4, 6000);
    let mut original = ActionPredictor::default();
    play(&mut original, &instants[..500]);
    for mut predictor in [original.clone(), postcard::from_bytes(&bytes(&original)).unwrap(), original] {
        let allocations = allocation_counter::measure(|| {
            for instant in &instants[500..] {
                predictor.observe_all(instant).unwrap();
                let forecast = predictor.forecast(1).unwrap();
                black_box((forecast.in_steps(3).only(|action| action != "jab").best(), forecast.next_change().best()));
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_duel_takes_under_three_megabytes_and_no_actions_take_none() {
    assert_eq!(allocation_counter::measure(|| drop(ActionPredictor::default())).bytes_total, 0);
    let instants = brawl(5, 5000);
    let allocations = allocation_counter::measure(|| {
        let mut predictor = ActionPredictor::default();
        instants.iter().for_each(|instant| _ = predictor.observe_all(instant).unwrap());
        assert_eq!(predictor.len(), ActionConfig::default().capacity);
    });
    assert!(allocations.bytes_max < 3_000_000, "{allocations:?}");
}

#[test]
fn merging_keeps_both_players_habits_within_the_capacity() {
    let (mut first, mut second) = (small(), small());
    take_turns(&mut first, &THROWS, 200);
    // The other way round, so that the same names have other numbers.
    take_turns(&mut second, &["scissors", "paper", "rock", "lizard"], 200);
    first.merge(&second, |player| player + 1).unwrap();
    assert_eq!(first.len(), 300);
    assert_eq!(after_rock(&mut first, 1), "paper");
    assert_eq!(after_rock(&mut first, 2), "lizard");
}

#[test]
fn leaving_keeps_a_habit_and_forgetting_removes_it() {
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &THROWS, 60);
    predictor.leave(1);
    assert!(predictor.forecast(1).is_none());
    assert_eq!(after_rock(&mut predictor, 1), "paper");
    predictor.forget(1);
    assert!(predictor.forecast(1).is_none() && predictor.is_empty());
    assert_eq!(after_rock(&mut predictor, 1), "rock");
}

#[test]
fn a_frozen_predictor_forecasts_but_does_not_learn() {
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &THROWS, 60);
    predictor.end_match();
    let cases = predictor.len();
    predictor.set_frozen(true);
    take_turns(&mut predictor, &["rock", "scissors"], 400);
    assert_eq!((after_rock(&mut predictor, 1).to_owned(), predictor.len()), ("paper".into(), cases));
    predictor.end_match();
    predictor.set_frozen(false);
    take_turns(&mut predictor, &["rock", "scissors"], 400);
    assert_eq!(after_rock(&mut predictor, 1), "scissors");
}

#[test]
fn memory_stays_bounded_as_players_come_and_go() {
    let mut predictor = small();
    let mut visit = |players: std::ops::Range<u64>| {
        for player in players {
            (0..9).for_each(|turn| _ = predictor.observe(Moment::new(turn as f64, player, THROWS[turn % 3])).unwrap());
            assert_eq!(best(&predictor, player, 1), "rock");
            predictor.leave(player);
        }
        bytes(&predictor).len()
    };
    let (early, late) = (visit(0..600), visit(600..1800));
    assert!(late < early + early / 10, "{early} then {late}");
}
