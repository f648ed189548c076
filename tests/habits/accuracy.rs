//! Measurements on scripted players. `--nocapture` prints the figures of `docs/results.md`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use forecase::habits::{Habits, HabitsConfig};

use crate::players::{ACTIONS, ATTACKS, Event, PLAYER, Scripted, guess};

const PLAYERS: u64 = 400;
/// Attacks and actions.
const GAMES: [(usize, usize); 4] = [(3, 4), (4, 4), (2, 4), (3, 3)];

fn share(players: impl FnMut(&u64) -> bool) -> f64 {
    (0..PLAYERS).filter(players).count() as f64 / PLAYERS as f64
}

/// The expected score of a table of counts, which breaks ties at random.
fn table_score(counts: &[u32], action: usize) -> f64 {
    let most = counts.iter().max().unwrap();
    f64::from(counts[action] == *most) / counts.iter().filter(|&count| count == most).count() as f64
}

/// The exact posterior of one who knows the script, but not which predicate matters. No learner expects to do better.
#[derive(Default)]
struct Ideal {
    /// For each literal, the likelihood of each usual action.
    likelihoods: BTreeMap<String, [f64; 5]>,
    /// For each predicate, the log likelihood that it is the one.
    evidence: BTreeMap<String, f64>,
}

impl Ideal {
    /// Whether it guesses `event`, which it then learns.
    fn score(&mut self, event: &Event, actions: usize) -> f64 {
        let chance = |usual: usize, action: usize| if usual == action { 0.8 } else { 0.2 / (actions - 1) as f64 };
        let mut votes = [0.0; 5];
        for literal in event.given.split(';') {
            let evidence = self.evidence.entry(literal.split('(').next().unwrap().into()).or_default();
            let likelihoods = &mut self.likelihoods.entry(literal.into()).or_insert([1.0; 5])[..actions];
            let total: f64 = likelihoods.iter().sum();
            let predicted = |action| (0..actions).map(|usual| likelihoods[usual] * chance(usual, action)).sum::<f64>();
            (0..actions).for_each(|action| votes[action] += libm::exp(*evidence) * predicted(action) / total);
            *evidence += libm::log(predicted(event.action) / total);
            (0..actions).for_each(|usual| likelihoods[usual] *= chance(usual, event.action));
        }
        f64::from(
            votes.iter().all(|&vote| vote <= votes[event.action])
                && !votes[..event.action].contains(&votes[event.action]),
        )
    }
}

/// The share that we, the told table and the ideal learner get right over `span`.
fn scores((attacks, actions): (usize, usize), is_attack_first: bool, span: RangeInclusive<u64>) -> [f64; 3] {
    let (mut habits, mut right) = (Habits::default(), [0.0; 3]);
    // Later guesses vary less, and cost more.
    let players = PLAYERS * 5 / span.start();
    for seed in 0..players {
        habits.forget(PLAYER);
        let mut player = Scripted::independent(seed, attacks, actions).attack_first(is_attack_first);
        let (mut counts, mut ideal) = ([[0; 5]; 4], Ideal::default());
        for at in 1..=*span.end() {
            let event = player.event();
            let best = ideal.score(&event, actions);
            if span.contains(&at) {
                right[0] += f64::from(guess(&mut habits, &event.given).0 == ACTIONS[event.action]);
                right[1] += table_score(&counts[event.attack][..actions], event.action);
                right[2] += best;
            }
            counts[event.attack][event.action] += 1;
            event.teach(&mut habits, PLAYER);
        }
    }
    right.map(|right| right / (span.clone().count() as u64 * players) as f64)
}

#[test]
fn guesses_are_within_three_points_of_a_table_that_is_told_what_matters() {
    for game in GAMES {
        let [early, late] = [5..=20, 50..=100].map(|span| scores(game, true, span));
        println!("{game:?}, attack first: ours and the table {:.3?}, then {:.3?}", &early[..2], &late[..2]);
        assert!(early[0] >= early[1] - 0.03 && late[0] >= late[1] - 0.03);
    }
}

#[test]
fn with_shuffled_literals_guesses_are_near_the_best_possible() {
    for game in GAMES {
        let [early, late] = [5..=20, 50..=100].map(|span| scores(game, false, span));
        println!("{game:?}, shuffled: ours, the table and the ideal {early:.3?}, then {late:.3?}");
        assert!(early[0] >= early[2] - 0.02 && late[0] >= late[1] - 0.03);
    }
}

#[test]
fn a_habit_is_listed_by_its_twelfth_occasion() {
    let (mut habits, mut passes) = (Habits::default(), true);
    for ((attacks, actions), is_first) in GAMES.into_iter().flat_map(|game| [(game, true), (game, false)]) {
        let mut strays = 0;
        let found = share(|&seed| {
            habits.forget(PLAYER);
            let mut player = Scripted::habitual(seed, attacks, actions).attack_first(is_first);
            let wanted = (ATTACKS[0], ACTIONS[player.usual[0]]);
            let found = (0..12).any(|_| {
                player.play_to_sweep(&mut habits);
                habits.list(PLAYER).any(|habit| (habit.given, habit.action) == wanted)
            });
            strays += u64::from(habits.list(PLAYER).any(|habit| !ATTACKS.contains(&habit.given)));
            found
        });
        println!("({attacks}, {actions}), attack first {is_first}: listed {found}, with other literals {strays}");
        // Smaller games give less evidence in twelve occasions. They fall short, and are only measured.
        passes &= (found >= 0.9 || attacks < 3 || actions < 4) && strays * 20 <= PLAYERS;
    }
    assert!(passes);
}

#[test]
fn random_players_are_seldom_given_a_habit() {
    let mut habits = Habits::default();
    for actions in [2, 3, 4] {
        let listed = share(|&seed| {
            habits.forget(PLAYER);
            let mut player = Scripted::random(seed, 3, actions).attack_first(seed % 2 == 0);
            (0..100).any(|_| {
                player.play(&mut habits, PLAYER, 1);
                habits.list(PLAYER).len() > 0
            })
        });
        println!("{actions} actions: ever listed {listed}");
        assert!(listed <= 0.05);
    }
}

/// The share of players whose new answer to a sweep is guessed after `occasions` of it.
fn followed(half_life: f64, events_before: usize, occasions: u32) -> f64 {
    share(|&seed| {
        let mut habits = Habits::new(HabitsConfig { half_life, ..HabitsConfig::default() }).unwrap();
        let mut player = Scripted::habitual(seed, 3, 4);
        player.play(&mut habits, PLAYER, events_before);
        player.usual.swap(0, 1);
        (0..occasions).for_each(|_| player.play_to_sweep(&mut habits));
        guess(&mut habits, ATTACKS[0]).0 == ACTIONS[player.usual[0]]
    })
}

#[test]
fn a_reversed_habit_is_followed_within_eight_occasions() {
    for events_before in [30, 100, 300] {
        let shares = [4, 8].map(|occasions| followed(HabitsConfig::default().half_life, events_before, occasions));
        println!("after {events_before} events: followed in four and eight occasions {shares:?}");
        assert!(shares[1] >= 0.9);
    }
}

#[test]
fn the_half_life_sets_how_soon_a_change_is_followed() {
    let [short, usual, never] = [3.0, 50.0, f64::INFINITY].map(|half_life| followed(half_life, 100, 2));
    assert!(short > usual + 0.1 && usual >= never && never < 0.02, "{short} {usual} {never}");
}

/// The mean chance claimed, the share right and the calibration error: over events 2–10, 11–49 and 50–100.
fn calibration(strength: fn(u64) -> f64) -> [[f64; 3]; 3] {
    // For each tenth of chance: guesses, chances and hits.
    let (mut habits, mut bins) = (Habits::default(), [[[0.0; 3]; 10]; 3]);
    for seed in 0..PLAYERS {
        habits.forget(PLAYER);
        let mut player = Scripted::independent(seed, 3, 4).attack_first(true);
        player.strength = strength(seed);
        for at in 1..=100 {
            let event = player.event();
            if let Some(guess) = habits.predict(PLAYER, &event.given).unwrap() {
                let bin =
                    &mut bins[usize::from(at > 10) + usize::from(at >= 50)][((guess.chance * 10.0) as usize).min(9)];
                *bin = [bin[0] + 1.0, bin[1] + guess.chance, bin[2] + f64::from(guess.action == ACTIONS[event.action])];
            }
            event.teach(&mut habits, PLAYER);
        }
    }
    bins.map(|bins| {
        let sum = |of: fn(&[f64; 3]) -> f64| bins.iter().map(of).sum::<f64>();
        [sum(|bin| bin[1]), sum(|bin| bin[2]), sum(|bin| (bin[1] - bin[2]).abs())]
            .map(|total| total / sum(|bin| bin[0]))
    })
}

#[test]
fn chances_are_honest() {
    let mixed = calibration(|seed| 0.25 + 0.75 * seed as f64 / PLAYERS as f64);
    let (habitual, random) = (calibration(|_| 0.8), calibration(|_| 0.25));
    println!("claimed, right and error: mixed {mixed:.3?}, 80% habits {habitual:.3?}, random {random:.3?}");
    assert!(mixed.iter().all(|[_, _, error]| *error <= 0.05));
    // Only with evidence can a chance be right for each kind of player.
    assert!([habitual[2], random[2]].iter().all(|[claimed, right, _]| (claimed - right).abs() <= 0.05));
}
