use forecase::Label;
use forecase::cases::{Literal, View};
use forecase::engine::{Action, Actuators, Engine, EngineConfig, Step};

use crate::{view, walk};

type Walker = Engine<1, [f32; 1]>;

/// Everywhere on a stretch, view 0 has gone with a stride of −1, and view 1 with a stride of 1.
fn undecided(config: EngineConfig<1>) -> Walker {
    let mut engine = Engine::new(config).unwrap();
    for place in -20..=20_i8 {
        engine.observe(1, 0.0, &[place.into()], &view(0), [-1.0]).unwrap();
        engine.observe(1, 0.0, &[place.into()], &view(1), [1.0]).unwrap();
    }
    engine
}

fn strides(steps: impl Iterator<Item = Step<1, [f32; 1]>>) -> Vec<f32> {
    steps.map(|step| step.action[0]).collect()
}

#[test]
fn an_empty_engine_declines_to_guess() {
    let engine = Walker::new(EngineConfig::default()).unwrap();
    assert_eq!(engine.predict(&[0.0], &view(0), 5, walk).unwrap().count(), 0);
    assert_eq!(engine.minimax(&[0.0], &view(0), 5, walk, |_, _| 0.0).unwrap().count(), 0);
}

#[test]
fn nearer_cases_weigh_more_in_the_blend() {
    let mut config = EngineConfig::default();
    config.library.novelty = 0.0;
    let mut engine = Walker::new(config).unwrap();
    engine.observe(1, 0.0, &[1.0], &view(0), [0.0]).unwrap();
    engine.observe(1, 0.0, &[-2.0], &view(0), [10.0]).unwrap();
    let step = engine.predict(&[0.0], &view(0), 1, walk).unwrap().next().unwrap();
    assert_eq!((step.action, step.state, step.distance), ([2.0], [2.0], 1.0));
}

#[test]
fn the_view_guides_early_steps_and_fades() {
    let engine = undecided(EngineConfig { view_fade: 0.5, ..Default::default() });
    let right = strides(engine.predict(&[0.0], &view(1), 10, walk).unwrap());
    assert!(right[0] > 0.99 && right[9] < 0.01 && right.is_sorted_by(|a, b| a > b), "{right:?}");
    assert!(strides(engine.predict(&[0.0], &view(0), 1, walk).unwrap())[0] < -0.99);

    let blind = undecided(EngineConfig { view_weight: 0.0, ..Default::default() });
    assert!(strides(blind.predict(&[0.0], &view(1), 1, walk).unwrap())[0].abs() < 1e-6);
}

#[test]
fn a_matching_view_lifts_a_case_over_a_nearer_one() {
    let stride = |spare_neighbours| {
        let mut engine = Walker::new(EngineConfig { neighbours: 1, spare_neighbours, ..Default::default() }).unwrap();
        engine.observe(1, 0.0, &[1.0], &view(0), [-1.0]).unwrap();
        engine.observe(1, 0.0, &[2.0], &view(1), [1.0]).unwrap();
        strides(engine.predict(&[0.0], &view(1), 1, walk).unwrap())
    };
    assert_eq!([stride(0), stride(1)], [[-1.0], [1.0]]);
}

#[test]
fn importance_rules_steer_retrieval() {
    let mut engine = undecided(EngineConfig::default());
    let [left, right] = [0, 1].map(|value| Literal::new(0, value));
    engine.importance_mut().add(left, right, 10.0).unwrap();
    assert!(strides(engine.predict(&[0.0], &View::from_iter([left, right]), 1, walk).unwrap())[0] > 0.9);
}

#[test]
fn minimax_returns_the_worst_path_to_its_depth_and_then_blends() {
    let engine = undecided(EngineConfig { depth: 3, ..Default::default() });
    let worst = |cost: fn(usize, &Step<1, [f32; 1]>) -> f32| {
        strides(engine.minimax(&[0.0], &View::new(), 4, walk, cost).unwrap())
    };
    assert_eq!(worst(|_, step| step.state[0])[..3], [1.0, 1.0, 1.0]);
    assert_eq!(worst(|_, step| -step.state[0])[..3], [-1.0, -1.0, -1.0]);
    assert!(worst(|_, step| step.state[0])[3].abs() < 1e-6);
    // A greedy search would turn left at once, and miss the greater harm that lies to the right.
    assert_eq!(worst(|_, step| if step.state[0] > 2.5 { 100.0 } else { -step.state[0] })[..3], [1.0, 1.0, 1.0]);
}

#[test]
fn minimax_does_bounded_work() {
    let (engine, mut steps) = (undecided(EngineConfig { branches: 2, depth: 3, ..Default::default() }), 0);
    let count = |_, _: &Step<1, [f32; 1]>| {
        steps += 1;
        0.0
    };
    assert_eq!(engine.minimax(&[0.0], &View::new(), 10, walk, count).unwrap().count(), 10);
    assert_eq!(steps, 2 + 4 + 8 + 8 * 7);
}

#[test]
fn a_changed_habit_replaces_the_old_one() {
    let mut engine = Walker::new(EngineConfig::default()).unwrap();
    for second in 0..600_u16 {
        let stride = if second < 100 { 0.5 } else { -0.5 };
        engine.observe(1, second.into(), &[f32::from(second % 20)], &view(0), [stride]).unwrap();
    }
    assert!(strides(engine.predict(&[5.0], &view(0), 1, walk).unwrap())[0] < -0.45);
}

#[test]
fn labels_blend_by_vote_and_actuators_by_mean() {
    assert_eq!(Label::blend(&[(&Label(1), 0.4), (&Label(2), 0.3), (&Label(2), 0.3)]), Label(2));
    let [left, right] = [1.0, -1.0].map(|strafe| Actuators { strafe, duck: 1.0, ..Default::default() });
    assert_eq!(Actuators::blend(&[(&left, 0.5), (&right, 0.5)]), Actuators { duck: 1.0, ..Default::default() });
    assert_eq!(left.distance(&right), 2.0);
}
