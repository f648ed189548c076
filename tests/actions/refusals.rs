//! Bad settings, moments and bytes.

use forecase::actions::{ActionConfig, ActionPredictor, Moment, Situation};
use forecase::{Labels, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::memory::{bytes, sections};
use crate::scripts::{THROWS, best, brawl, play, take_turns};

#[test]
fn settings_out_of_range_are_named() {
    let usual = ActionConfig::default();
    let bad = [
        ("horizon", ActionConfig { horizon: f64::NAN, ..usual }),
        ("steps", ActionConfig { steps: 0, ..usual }),
        ("capacity", ActionConfig { capacity: usize::MAX, ..usual }),
    ];
    for (name, config) in bad {
        assert_eq!(ActionPredictor::new(config).unwrap_err().name, name);
    }
}

#[test]
fn a_refused_moment_leaves_the_predictor_as_it_was() {
    let mut predictor = ActionPredictor::default();
    play(&mut predictor, &brawl(6, 50));
    let (before, long) = (bytes(&predictor), "x".repeat(Labels::MAX_BYTES + 1));
    let (good, still) = (Moment::new(10.0, 5, "new move"), Situation::default());
    let bad = [
        ("time", Moment::new(f64::NAN, 0, "walk")),
        ("velocity", good.situation(Situation { velocity: Vec3::INFINITY, ..still })),
        ("pace", good.situation(Situation { pace: -1.0, ..still })),
        ("257 bytes", Moment::new(10.0, 0, &long)),
        ("257 bytes", good.context(&long)),
    ];
    for (cause, moment) in bad {
        let error = predictor.observe_all(&[good, moment]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(predictor.observe(Moment::new(1.0, 0, "late")), Ok(false));
    assert_eq!(bytes(&predictor), before);
}

#[test]
fn endless_new_names_are_taken_in_and_cost_no_habit_that_is_in_use() {
    let mut predictor = ActionPredictor::default();
    for turn in 0..3 * Labels::MAX {
        let (time, name) = (turn as f64, turn.to_string());
        let moments = [Moment::new(time, 1, THROWS[turn % 3]), Moment::new(time, 2, &name).context(&name)];
        assert_eq!(predictor.observe_all(&moments), Ok(0));
        assert_eq!(predictor.forecast(2).unwrap().current(), name);
        assert!(turn < 30 || best(&predictor, 1, 1) == THROWS[(turn + 1) % 3], "turn {turn}");
    }
    let mut predictor: ActionPredictor = postcard::from_bytes(&bytes(&predictor)).unwrap();
    predictor.end_match();
    take_turns(&mut predictor, &["new", "newer", "newest"], 61);
    assert_eq!(best(&predictor, 1, 1), "newer");
}

#[test]
fn a_model_that_would_reserve_over_a_gibibyte_is_refused() {
    let mut predictor = ActionPredictor::default();
    take_turns(&mut predictor, &THROWS, 5);
    let (version, mut sections) = sections(&predictor);
    let session = sections.iter_mut().find(|(name, ..)| name == "session").unwrap();
    let (_, rest) = postcard::take_from_bytes::<Vec<(u64, Vec<u8>)>>(&session.2).unwrap();
    let crowd: Vec<_> = (0..200_000u64).map(|player| (player, Vec::<u8>::new())).collect();
    session.2 = [&postcard::to_stdvec(&crowd).unwrap(), rest].concat();
    let error = serde_json::from_value::<ActionPredictor>(serde_json::json!([version, sections])).unwrap_err();
    assert!(error.to_string().contains("200000 players would take more than 1 GiB"), "{error}");
}

#[test]
fn altered_bytes_are_refused_or_harmless() {
    let instants = brawl(7, 60);
    let mut original = ActionPredictor::new(ActionConfig { capacity: 20, ..ActionConfig::default() }).unwrap();
    play(&mut original, &instants[..40]);
    let (saved, mut random, mut loaded) = (bytes(&original), Pcg32::seed_from_u64(1), 0);
    let used: Vec<usize> = (0..saved.len()).filter(|&at| saved[at] != 0).collect();
    for _ in 0..600 {
        let mut altered = saved.clone();
        for _ in 0..8 {
            let byte = &mut altered[used[random.random_range(0..used.len())]];
            *byte ^= random.random_range(0..128);
        }
        if let Ok(mut predictor) = postcard::from_bytes::<ActionPredictor>(&altered) {
            loaded += 1;
            play(&mut predictor, &instants[40..]);
            let _ = original.clone().merge(&predictor, |player| player);
        }
    }
    assert!((40..600).contains(&loaded), "{loaded}");
}
