//! The tracker's own behaviours: event tags.

use forecase::{Labels, Sighting, Tracker, Vec3};

use crate::{Tally, bytes};

const TICK: f64 = 0.05;
/// Ticks from the hub to the end of a spoke.
const SPOKE: u32 = 40;
const TAGS: [&str; 3] = ["capture:red", "open_door", "pickup:railgun"];

/// A player runs from a hub to the end of one of three spokes, reaches its goal, and runs back.
#[derive(Clone, Copy)]
struct Spokes {
    player: u64,
    /// The first spoke.
    turn: u32,
}

const USUAL: Spokes = Spokes { player: 1, turn: 0 };

impl Spokes {
    /// Plays some trips, and tallies the guesses made a second before each goal.
    fn play(self, tracker: &mut Tracker, trips: std::ops::Range<u32>, tally: &mut Tally) {
        for (trip, tick) in trips.flat_map(|trip| (0..2 * SPOKE).map(move |tick| (trip, tick))) {
            // In no simple order.
            let spoke = (self.turn + trip + trip * trip / 5) % 3;
            let direction = Vec3::X.rotate_z(2.1 * spoke as f32);
            let position = direction * 15.0 * tick.min(2 * SPOKE - tick) as f32;
            let tag = TAGS[spoke as usize];
            let sighting = Sighting::new(f64::from(trip * 2 * SPOKE + tick) * TICK, self.player, position.to_array());
            tracker.observe(sighting.events(if tick == SPOKE { tag } else { "" })).unwrap();
            if tick == SPOKE - 20 {
                let guess = tracker.behaviour(self.player).and_then(|goals| goals.likeliest());
                tally.0.push(guess.map_or((0.0, false), |guess| (guess.probability, guess.name == tag)));
            }
        }
    }

    fn accuracy(self, tracker: &mut Tracker, trips: std::ops::Range<u32>) -> f32 {
        let mut tally = Tally::default();
        self.play(tracker, trips, &mut tally);
        tally.accuracy()
    }

    fn trained(self) -> Tracker {
        let mut tracker = Tracker::default();
        tracker.change_level("spokes");
        self.accuracy(&mut tracker, 0..15);
        tracker
    }
}

#[test]
fn any_tag_is_named_a_second_before_it_is_reached() {
    assert!(USUAL.accuracy(&mut USUAL.trained(), 15..35) >= 0.95);
}

#[test]
fn a_guess_follows_the_player_from_one_sighting_to_the_next() {
    let mut tracker = USUAL.trained();
    let mut chances = Vec::new();
    for tick in 0..30 {
        let time = f64::from(15 * 2 * SPOKE + tick) * TICK;
        tracker.observe(Sighting::new(time, 1, [15.0 * f64::from(tick), 0.0, 0.0])).unwrap();
        chances.push(tracker.behaviour(1).unwrap().likeliest().unwrap().probability);
    }
    assert!(chances.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 25, "{chances:?}");
    let (site, chance) = tracker.destination(1).unwrap();
    assert!(site.distance([600.0, 0.0, 0.0].into()) < 1.0 && chance > 0.5);
}

#[test]
fn a_hurt_player_is_expected_at_the_goal_that_heals() {
    // Both goals lie at the end of one corridor, so only health can tell them apart.
    let (mut tracker, mut tally) = (Tracker::default(), Tally::default());
    for (trip, tick) in (0..60).flat_map(|trip| (0..2 * SPOKE).map(move |tick| (trip, tick))) {
        let is_hurt = (trip + trip * trip / 5) % 2 == 0;
        let tag = if is_hurt { "shrine" } else { "chest" };
        let position = [15.0 * f64::from(tick.min(2 * SPOKE - tick)), 0.0];
        let mut sighting = Sighting::new(f64::from(trip * 2 * SPOKE + tick) * TICK, 1, position);
        sighting.health = Some(if is_hurt && tick < SPOKE { 2.0 } else { 8.0 });
        tracker.observe(sighting.events(if tick == SPOKE { tag } else { "" })).unwrap();
        if tick == SPOKE - 20 && trip >= 20 {
            let guess = tracker.behaviour(1).unwrap().likeliest().unwrap();
            tally.0.push((guess.probability, guess.name == tag));
        }
    }
    assert!(tally.accuracy() >= 0.9, "{}", tally.accuracy());
}

#[test]
fn spawn_death_and_teleport_are_not_goals() {
    let mut tracker = Tracker::default();
    for (tick, tag) in (0..60).zip(["spawn", "", "teleport", "", "death"].into_iter().cycle()) {
        tracker.observe(Sighting::new(f64::from(tick) * TICK, 1, [f64::from(tick % 5), 0.0]).events(tag)).unwrap();
        assert_eq!(tracker.behaviour(1).unwrap().likeliest(), None);
    }
}

#[test]
fn an_item_that_has_just_been_taken_is_not_expected() {
    // Two items lie on a ring, and the first returns only on every third lap.
    let mut tracker = Tracker::default();
    let mut tally = Tally::default();
    for (lap, tick) in (0..45).flat_map(|lap| (0..100).map(move |tick| (lap, tick))) {
        let position = Vec3::X.rotate_z(tick as f32 * std::f32::consts::TAU / 100.0) * 240.0;
        let tag = if tick == 50 && lap % 3 == 0 {
            "armor"
        } else if tick == 62 {
            "health"
        } else {
            ""
        };
        tracker.observe(Sighting::new(f64::from(lap * 100 + tick) * TICK, 1, position.to_array()).events(tag)).unwrap();
        if tick == 32 && lap >= 30 {
            let guess = tracker.behaviour(1).unwrap().likeliest().unwrap();
            tally.0.push((guess.probability, (guess.name == "armor") == (lap % 3 == 0)));
        }
    }
    assert_eq!(tally.accuracy(), 1.0);
}

#[test]
fn goals_tied_to_no_place_are_guessed_from_their_order() {
    for is_placed in [false, true] {
        let (mut tracker, mut tally) = (Tracker::default(), Tally::default());
        for turn in 0..600_u32 {
            let (time, tag) = (f64::from(turn) * 0.25, TAGS[turn as usize / 4 % 3]);
            let sighting = if is_placed { Sighting::new(time, 1, [time, 0.0]) } else { Sighting::unplaced(time, 1) };
            tracker.observe(sighting.events(if turn % 4 == 3 { tag } else { "" })).unwrap();
            if turn % 4 == 1 && turn > 100 {
                let guess = tracker.behaviour(1).unwrap().likeliest().unwrap();
                tally.0.push((guess.probability, guess.name == tag));
            }
        }
        assert_eq!(tally.accuracy(), 1.0, "placed: {is_placed}");
    }
}

#[test]
fn a_loaded_tracker_guesses_bit_for_bit_and_without_allocating() {
    let mut original = USUAL.trained();
    let copies = [original.clone(), postcard::from_bytes(&bytes(&original)).unwrap()];
    let mut expected = Tally::default();
    USUAL.play(&mut original, 15..25, &mut expected);
    for mut copy in copies {
        let mut tally = Tally(Vec::with_capacity(10));
        assert_eq!(allocation_counter::measure(|| USUAL.play(&mut copy, 15..25, &mut tally)).count_total, 0);
        assert_eq!(tally.0, expected.0);
    }
}

#[test]
fn sites_stay_with_their_level() {
    let mut tracker = USUAL.trained();
    tracker.set_frozen(true);
    tracker.change_level("elsewhere");
    assert!(USUAL.accuracy(&mut tracker, 15..35) < 0.7);
    tracker.change_level("spokes");
    assert!(USUAL.accuracy(&mut tracker, 35..55) >= 0.95);
}

#[test]
fn merging_translates_another_models_origin_and_tags() {
    // This model has seen one goal, which the other numbers differently and did not take as its origin.
    let mut tracker = Tracker::default();
    tracker.change_level("spokes");
    Spokes { turn: 2, ..USUAL }.accuracy(&mut tracker, 0..1);
    tracker.merge(&USUAL.trained()).unwrap();
    tracker.end_match();
    tracker.set_frozen(true);
    assert!(USUAL.accuracy(&mut tracker, 15..35) >= 0.95);
}

#[test]
fn a_forgotten_player_leaves_no_trace_in_the_saved_model() {
    let player = 0x1234_5678_9abc_def0;
    let mut tracker = Spokes { player, ..USUAL }.trained();
    // Another player's visits lie before, between and after theirs, and they have been on two levels.
    for (trip, level) in (15..).step_by(4).zip(["spokes", "elsewhere", "spokes"]) {
        tracker.change_level(level);
        Spokes { player, ..USUAL }.accuracy(&mut tracker, trip..trip + 2);
        USUAL.accuracy(&mut tracker, trip + 2..trip + 4);
    }
    let id = bytes(&player);
    let is_mentioned = |tracker: &Tracker| bytes(tracker).windows(id.len()).any(|window| window == id);
    assert!(is_mentioned(&tracker));
    tracker.forget(player);
    assert!(!is_mentioned(&tracker));
}

/// Another player reaches `count` goals with a tag each, in the second before `end`.
fn flood(tracker: &mut Tracker, count: usize, end: f64) {
    for number in 0..count {
        let (time, tag) = (end - 1.0 + number as f64 / count as f64, format!("quest:{end}:{number}"));
        assert_eq!(tracker.observe_all(&[Sighting::unplaced(time, 2).events(&tag)]), Ok(0));
    }
}

#[test]
fn new_goals_are_learned_after_any_number_of_tags() {
    let mut tracker = Tracker::default();
    flood(&mut tracker, Labels::MAX + 10, 0.0);
    let mut tracker: Tracker = postcard::from_bytes(&bytes(&tracker)).unwrap();
    USUAL.accuracy(&mut tracker, 0..15);
    assert!(USUAL.accuracy(&mut tracker, 15..35) >= 0.95);
    assert_eq!(tracker.stats().goals, Labels::MAX);

    // The tags in use are not the ones to make room.
    flood(&mut tracker, 100, 141.0);
    tracker.set_frozen(true);
    assert!(USUAL.accuracy(&mut tracker, 36..50) >= 0.9);
}

#[test]
fn a_new_tag_does_not_take_over_the_sites_of_a_forgotten_one() {
    let mut tracker = USUAL.trained();
    tracker.change_level("elsewhere");
    flood(&mut tracker, Labels::MAX, 61.0);
    let mut tracker: Tracker = postcard::from_bytes(&bytes(&tracker)).unwrap();
    tracker.change_level("spokes");
    for tick in 0..30 {
        let sighting = Sighting::new(62.0 + f64::from(tick) * TICK, 1, [15.0 * f64::from(tick), 0.0, 0.0]);
        tracker.observe(sighting).unwrap();
        assert_eq!(tracker.destination(1), None);
    }
    assert_eq!(tracker.stats().goal_sites, 0);
}

#[cfg(feature = "eval")]
#[test]
#[ignore = "needs recorded matches"]
fn pickups_in_real_duels_are_named_a_second_early() {
    use forecase::eval::Scorer;
    use forecase::trace::Trace;

    let folder =
        std::path::PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder"));
    let (mut accuracies, mut all) = (Vec::new(), forecase::eval::Guesses::default());
    for file in std::fs::read_dir(folder.join("traces/shooter")).unwrap() {
        let trace = Trace::open(file.unwrap().path()).unwrap();
        let mut tracker = Tracker::new(forecase::TrackerConfig { horizon: 0.5, ..Default::default() }).unwrap();
        let score = Scorer::new(&trace, 0.5, Some(40.0)).unwrap().score(&mut tracker).unwrap();
        accuracies.extend(score.goal.accuracy());
        all = all.plus(score.behaviour);
    }
    let (accuracy, error) =
        (accuracies.iter().sum::<f64>() / accuracies.len() as f64, all.calibration_error().unwrap());
    println!("goal {accuracy:.3}; calibration error {error:.3}");
    assert!(accuracy >= 0.59 && error <= 0.03);
}
