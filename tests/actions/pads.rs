//! Buttons and analogue sticks.

use std::hint::black_box;

use forecase::actions::{ActionConfig, ActionPredictor, ActionSteps, Moment, Pad, PadForecast, PadPredictor};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Ten frames of a trembling stick to the right, then four of the highest button with the stick to the left.
fn pad(frame: u32, random: &mut Pcg32) -> Pad {
    let drift = random.random_range(-3000..3000);
    match frame % 14 {
        0..10 => Pad { buttons: 0, axes: [random.random_range(20_000..32_000), drift, 0, 0, 0, 0] },
        _ => Pad { buttons: 1 << 31, axes: [i16::MIN, drift, 0, 0, 0, 0] },
    }
}

#[test]
fn a_stick_that_never_repeats_is_learned_without_allocating() {
    let (mut predictor, mut random) = (PadPredictor::default(), Pcg32::seed_from_u64(1));
    (0..140).for_each(|frame| assert!(predictor.observe(frame, 1, pad(frame, &mut random))));
    let (mut ring, mut latest) = ([PadForecast::default(); 9], Pad::default());
    let allocations = allocation_counter::measure(|| {
        for frame in 140..=7007 {
            latest = pad(frame, &mut random);
            assert!(predictor.observe(frame, 1, latest));
            ring[frame as usize % 9] = black_box(predictor.forecast(1).unwrap());
        }
    });
    assert_eq!(allocations.count_total, 0);
    let (forecast, left) = (ring[7007 % 9], Pad { buttons: 1 << 31, axes: [i16::MIN, latest.axes[1], 0, 0, 0, 0] });
    let pads: Vec<_> = (1..=8).map(|frames| forecast.in_frames(frames)).collect();
    assert_eq!(pads, [latest, latest, left, left, left, left, latest, latest]);
    assert!(forecast.probability(4) > 0.8, "{forecast:?}");
}

#[test]
fn an_old_frame_is_skipped_and_a_loaded_predictor_agrees() {
    let (mut predictor, mut random) = (PadPredictor::default(), Pcg32::seed_from_u64(2));
    (0..300).for_each(|frame| _ = predictor.observe(frame, 1, pad(frame, &mut random)));
    let loaded: PadPredictor = postcard::from_bytes(&postcard::to_stdvec(&predictor).unwrap()).unwrap();
    assert!(!predictor.observe(299, 1, Pad::default()));
    assert_eq!(loaded.forecast(1).unwrap(), predictor.forecast(1).unwrap());
    predictor.forget(1);
    assert_eq!(predictor.forecast(1), None);
}

#[test]
fn a_ring_keeps_the_answers_for_named_actions_without_allocating() {
    let mut predictor = ActionPredictor::new(ActionConfig { horizon: 0.1, ..ActionConfig::default() }).unwrap();
    let action = |frame: usize| if frame % 12 < 10 { "run" } else { "jump" };
    let mut ring: [ActionSteps; 12] = Default::default();
    let mut play = |frame: usize| {
        predictor.observe(Moment::new(frame as f64 / 60.0, 1, action(frame))).unwrap();
        ring[frame % 12] = predictor.forecast(1).unwrap().steps();
    };
    (0..24).for_each(&mut play);
    assert_eq!(allocation_counter::measure(|| (24..600).for_each(&mut play)).count_total, 0);
    for (frame, steps) in (0..12).flat_map(|frame| (1..=6).map(move |steps| (frame, steps))) {
        assert_eq!(ring[frame].in_steps(steps).unwrap().action, action(frame + steps), "{frame} + {steps}");
    }
    assert_eq!((ring[0].in_steps(99), ActionSteps::default().in_steps(1)), (ring[0].in_steps(6), None));
}
