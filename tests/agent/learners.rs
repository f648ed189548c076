//! Every learner, through the one interface.

use forecase::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples, Shape, auc};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::mean;

fn samples<const N: usize>(shape: Shape, seed: u64, answer: impl Fn(f32, f32) -> [f32; N]) -> Samples {
    let (mut samples, mut random) = (Samples::new(shape), Pcg32::seed_from_u64(seed));
    for _ in 0..2000 {
        let (a, b) = (random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        // In very different units, which the learner must not mind.
        samples.push(&[5000.0 + 1000.0 * a, 0.001 * b], &answer(a, b)).unwrap();
    }
    samples
}

fn fit(samples: &Samples, kind: LearnerKind, loss: Loss) -> Learner {
    Learner::fit(samples, &LearnerConfig { kind, loss, ..LearnerConfig::default() }).unwrap()
}

fn error(learner: &Learner, samples: &Samples) -> f64 {
    mean(samples.iter().map(|(input, target)| (learner.predict::<1>(input)[0] - target[0]).abs().into()))
}

#[test]
fn all_but_the_linear_learner_fit_a_curve() {
    let [learned, tested] =
        [1, 2].map(|seed| samples(Shape::flat(2, 1), seed, |a, b| [100.0 * (a * b + 0.2 * (a + b))]));
    for kind in LearnerKind::ALL {
        for loss in [Loss::Squared, Loss::Distance] {
            let error = error(&fit(&learned, kind, loss), &tested);
            assert!(if kind == LearnerKind::Linear { error > 20.0 } else { error < 4.0 }, "{kind}, {loss:?}: {error}");
        }
    }
}

#[test]
fn least_squares_is_exact() {
    let line = samples(Shape::flat(2, 1), 1, |a, b| [3.0 * a - 2.0 * b + 7.0]);
    assert!(error(&fit(&line, LearnerKind::Linear, Loss::Squared), &line) < 1e-4);
}

#[test]
fn only_the_perceptron_is_blind_to_earlier_taps() {
    let echo = samples(Shape { context: 0, signals: 1, taps: 2, outputs: 1 }, 1, |_, earlier| [earlier]);
    for kind in LearnerKind::ALL {
        let error = error(&fit(&echo, kind, Loss::Squared), &echo);
        assert_eq!(error > 0.1, kind == LearnerKind::Perceptron, "{kind}: {error}");
    }
}

#[test]
fn classes_come_out_as_probabilities() {
    let sides = samples(Shape::flat(2, 2), 1, |a, b| [a > b, a <= b].map(f32::from));
    for kind in LearnerKind::ALL {
        for loss in [Loss::YesOrNo, Loss::OneOf] {
            let learner = fit(&sides, kind, loss);
            let chances = || sides.iter().map(|(input, target)| (learner.predict::<2>(input), target[0] == 1.0));
            assert!(auc(chances().map(|([first, _], class)| (first, class))).unwrap() > 0.99, "{kind}");
            assert!(
                chances().all(|([a, b], _)| a.min(b) >= 0.0 && (loss == Loss::YesOrNo || (a + b - 1.0).abs() < 1e-5))
            );
        }
    }
}

#[test]
fn learning_is_seeded_and_prediction_neither_allocates_nor_changes_when_saved() {
    let curve = samples(Shape::flat(2, 1), 1, |a, b| [a * b]);
    for kind in LearnerKind::ALL {
        let bytes = |seed| {
            let config = LearnerConfig { kind, seed, loss: Loss::Distance, epochs: 1, ..LearnerConfig::default() };
            postcard::to_stdvec(&Learner::fit(&curve, &config).unwrap()).unwrap()
        };
        assert_eq!(bytes(1), bytes(1));
        assert_eq!(bytes(1) == bytes(2), kind == LearnerKind::Cases);
        let learner = fit(&curve, kind, Loss::Squared);
        let loaded: Learner = postcard::from_bytes(&postcard::to_stdvec(&learner).unwrap()).unwrap();
        let compare = || assert_eq!(loaded.predict::<1>(&[5500.0, 0.0]), learner.predict::<1>(&[5500.0, 0.0]));
        assert_eq!(allocation_counter::measure(compare).count_total, 0, "{kind}");
    }
}

#[test]
fn one_sample_or_a_wild_input_gives_a_finite_answer() {
    let mut one = Samples::new(Shape::flat(2, 1));
    one.push(&[1.0, 2.0], &[3.0]).unwrap();
    for kind in LearnerKind::ALL {
        let learner = fit(&one, kind, Loss::Squared);
        for input in [&[1.0, 2.0][..], &[f32::NAN, f32::MAX], &[], &[0.0; 9]] {
            assert_eq!(learner.predict(input), [3.0, 0.0], "{kind}");
        }
    }
}

#[test]
fn bad_samples_and_settings_are_refused_by_name() {
    let mut samples = Samples::new(Shape::flat(1, 1));
    assert_eq!(samples.push(&[f32::NAN], &[0.0]).unwrap_err().name, "input");
    assert_eq!(samples.push(&[0.0], &[]).unwrap_err().name, "target");
    let default = LearnerConfig::default;
    assert_eq!(Learner::fit(&samples, &default()).unwrap_err().name, "samples");
    assert_eq!(Learner::fit(&Samples::new(Shape::flat(257, 1)), &default()).unwrap_err().name, "inputs");
    samples.push(&[0.0], &[0.0]).unwrap();
    let bad = [
        ("hidden", LearnerConfig { hidden: vec![100, 100], ..default() }),
        ("parts", LearnerConfig { parts: 0, ..default() }),
        ("epochs", LearnerConfig { epochs: 0, ..default() }),
        ("rate", LearnerConfig { rate: f32::NAN, ..default() }),
        ("decay", LearnerConfig { decay: -1.0, ..default() }),
    ];
    for (name, config) in bad {
        assert_eq!(Learner::fit(&samples, &config).unwrap_err().name, name);
    }
}
