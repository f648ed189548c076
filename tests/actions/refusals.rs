//! Bad settings, moments and bytes.

use forecase::actions::{ActionConfig, ActionPredictor, Moment, Situation};
use forecase::{Labels, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::memory::bytes;
use crate::scripts::{brawl, play};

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
fn only_different_names_count_towards_the_limit() {
    let names: Vec<String> = (0..=Labels::MAX).map(|number| number.to_string()).collect();
    let mut predictor = ActionPredictor::default();
    let moments =
        |kinds: usize| (0..5000).map(|turn| Moment::new(turn as f64, 1, &names[turn % kinds])).collect::<Vec<_>>();
    assert!(predictor.observe_all(&moments(names.len())).unwrap_err().to_string().contains("different labels"));
    assert_eq!(predictor.observe_all(&moments(Labels::MAX)), Ok(0));
}

#[test]
fn altered_bytes_are_refused_or_harmless() {
    let instants = brawl(7, 60);
    let mut original = ActionPredictor::new(ActionConfig { capacity: 20, ..ActionConfig::default() }).unwrap();
    play(&mut original, &instants[..40]);
    let (saved, mut random, mut loaded) = (bytes(&original), Pcg32::seed_from_u64(1), 0);
    // Most of the file is empty places in the table of counts.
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
