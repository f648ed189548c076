use std::sync::Arc;

use forecase::imitate::{Motion, Navigation, NavigationConfig, Navigator, Strategy, World};
use forecase::model::Model;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::{CIRCUIT, DUEL, Scene};

#[test]
fn a_loaded_model_plays_identically() {
    for strategy in Strategy::ALL {
        let scene = Scene::learn(DUEL.recording.clone(), &NavigationConfig { strategy, ..Default::default() });
        let navigation = Arc::new(Navigation::from_bytes(&scene.navigation.to_bytes().unwrap()).unwrap());
        let loaded = Scene { navigation, recording: scene.recording.clone() };
        let play = |scene: &Scene| scene.play(Navigator::new(scene.navigation.clone(), 3), 40.0).trace;
        assert!(play(&scene) == play(&loaded), "{strategy:?}");
    }
}

#[test]
fn learning_is_repeatable() {
    let again = Navigation::learn(&CIRCUIT.recording, &NavigationConfig::default()).unwrap();
    assert!(again.to_bytes().unwrap() == CIRCUIT.navigation.to_bytes().unwrap());
}

/// The file's checksum would catch these; a game that keeps the model in its own format has none.
#[test]
fn altered_bytes_are_refused_or_play_safely() {
    let small = Navigation::learn(&CIRCUIT.recording.slice(0..450), &NavigationConfig::default()).unwrap();
    let bytes = postcard::to_stdvec(&small).unwrap();
    let mut random = Pcg32::seed_from_u64(5);
    let (mut refused, mut played) = (0, 0);
    for motion in [Motion::Stitched, Motion::Bayesian, Motion::Explore].into_iter().cycle().take(600) {
        let mut altered = bytes.clone();
        // The map comes first, and is small beside the frames.
        let span = if random.random() { 1500 } else { bytes.len() };
        altered[random.random_range(0..span)] = random.random();
        match postcard::from_bytes::<Navigation>(&altered).map(Arc::new) {
            Ok(navigation) => {
                let (seconds, mut world) = (100.0 * navigation.tick(), World::new(navigation.clone(), 0));
                played +=
                    usize::from(world.play(&mut Navigator::new(navigation, 0).with_motion(motion), seconds).is_ok());
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 50 && played > 50, "{refused} refused and {played} played");
}
