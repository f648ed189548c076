//! Clones of the arena's scripted players.

use forecase::arena::{Clones, Entrant, Map, Player, Recorder, Style, Tally, World};
use forecase::eval::Table;
use forecase::imitate::reactive::Perception;
use forecase::imitate::{Recording, State};
use forecase::learn::nets::{Learner, LearnerConfig, Loss, Samples, Shape};
use rayon::prelude::*;

use crate::scenes::{PLAYER, mean};

const STYLES: usize = Style::ALL.len();
/// Twenty seconds: long enough to show a style, and well within one of the switcher's.
const STRETCH: usize = 400;

/// Seconds. The rest of a longer match is only scored.
const RECORDED: f64 = 600.0;
/// Seconds: long enough for even the collector's few hits to be counted to about 15%.
const SCORED: f64 = 3000.0;

/// `player` against a strafer.
fn duel(player: &mut dyn Player, seconds: f64, seed: u64) -> (Recording, Tally) {
    let mut world = World::new(Map::default(), [Entrant::new("subject"), Entrant::new("partner")], seed);
    let (mut partner, mut recorder) = (Style::Strafer.player(seed), Recorder::default());
    while world.time() < seconds {
        if world.time() < RECORDED {
            recorder.record(&world).unwrap();
        }
        world.play(&mut [player, &mut partner]);
    }
    (Recording::new(&[recorder.finish()], "subject").unwrap(), world.fighters()[0].tally)
}

/// How each stretch of play relates to the rival.
fn manners(recording: &Recording) -> Vec<[f32; 9]> {
    let describe = |state: &State| {
        let rival = state.rival?;
        let seen = Perception::new(state, &rival);
        let towards = (rival.position - state.position).normalize_or_zero();
        let (closing, circling) = (state.velocity.dot(towards), state.velocity.cross(towards).z);
        let [still, facing, fire, pickup] =
            [state.velocity.length() < 50.0, seen.yaw_inaccuracy.abs() < 30.0, state.fire, !state.pickups.is_empty()]
                .map(f64::from);
        Some([seen.range, state.velocity.length(), closing, closing.abs(), circling.abs(), still, facing, fire, pickup])
    };
    let ticks: Vec<[f64; 9]> = recording.states().filter_map(describe).collect();
    let average =
        |stretch: &[[f64; 9]]| std::array::from_fn(|feature| mean(stretch.iter().map(|tick| tick[feature])) as f32);
    ticks.chunks_exact(STRETCH).map(average).collect()
}

#[test]
#[ignore = "plays thirteen hours of matches"]
fn each_clone_has_its_players_style_and_score() {
    let play = |style: Style| {
        let (recording, _) = duel(&mut style.player(11), RECORDED, 1);
        let clone = duel(&mut Clones::learn(&recording).unwrap().player(12), SCORED, 2);
        (recording, duel(&mut style.player(13), SCORED, 2), clone)
    };
    let results: Vec<_> = Style::ALL.into_par_iter().map(play).collect();

    // The switcher has no style of its own: it takes turns by the clock, and its clone mixes the two.
    let mut samples = Samples::new(Shape::flat(9, STYLES));
    for (style, (recording, ..)) in Style::ALL.iter().zip(&results).filter(|(style, _)| **style != Style::Switcher) {
        let target = Style::ALL.map(|other| f32::from(other == *style));
        manners(recording).iter().for_each(|input| samples.push(input, &target).unwrap());
    }
    let judge = Learner::fit(&samples, &LearnerConfig { loss: Loss::OneOf, ..LearnerConfig::default() }).unwrap();

    let (mut table, mut failures) = (Table::default(), Vec::new());
    for (style, (_, (_, own), (play, clone))) in Style::ALL.into_iter().zip(&results) {
        let chances: Vec<[f32; STYLES]> = manners(play).iter().map(|input| judge.predict(input)).collect();
        let chance = |style: Style| mean(chances.iter().map(|chances| chances[style as usize].into()));
        let taken_for = Style::ALL.into_iter().max_by(|a, b| chance(*a).total_cmp(&chance(*b))).unwrap();
        let is_recognised = taken_for == style || style == Style::Switcher;
        let ratio = clone.damage / own.damage;
        if !is_recognised || !(0.8..=1.25).contains(&ratio) {
            failures.push(style);
        }
        table.push([
            ("player", style.name().into()),
            ("clone taken for", taken_for.name().into()),
            ("chance", chance(taken_for).into()),
            ("damage", own.damage.into()),
            ("clone's", clone.damage.into()),
            ("ratio", ratio.into()),
        ]);
    }
    println!("{table}");
    assert_eq!(failures, []);
}

#[test]
fn a_clone_fights_after_watching_two_minutes() {
    let (recording, own) = duel(&mut Style::Charger.player(11), 120.0, 1);
    let (_, clone) = duel(&mut Clones::learn(&recording).unwrap().player(12), 120.0, 2);
    assert!(clone.damage > 0.5 * own.damage, "{clone:?} against {own:?}");
}

#[test]
fn a_recording_of_another_game_is_refused() {
    assert!(Clones::learn(&PLAYER).unwrap_err().to_string().contains("the arena is flat"));
}
