//! Every later version must open the models in `tests/fixtures/`. A new format gets a new folder, and the old ones stay.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use forecase::Tracker;
use forecase::cases::View;
use forecase::imitate::agent::Agent;
use forecase::imitate::combat::Fighter;
use forecase::imitate::reactive::Reactive;
use forecase::imitate::tactics::Tactician;
use forecase::imitate::{Controller, Controls, Navigator, Recording};
use forecase::model::{Envelope, Model};

use crate::samples::{KINDS, LEARNED, SmallEngine, duel, run_shadow, valid_files};

fn folder(version: u16) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/v{version}"))
}

fn load<M: Model>(folder: &Path) -> M {
    M::load(folder.join(M::KIND).with_extension("model")).unwrap_or_else(|error| panic!("{error}"))
}

fn use_every_kind(folder: &Path) {
    let mut tracker: Tracker = load(folder);
    assert!(tracker.stats().place_cases > 0 && tracker.stats().motion_cases > 0);
    let sequel = duel(LEARNED, LEARNED + 1.0);
    let is_near = |row: &forecase::trace::Row, player, tracker: &Tracker| {
        // Players run 320 units a second.
        assert!(tracker.forecast(player).unwrap().position_in(0.25).distance(row.position.unwrap()) < 200.0);
        assert!(tracker.action(player).unwrap().in_steps(1).best().is_some());
    };
    sequel.replay(&mut tracker, is_near).unwrap();

    let engine: SmallEngine = load(folder);
    let step = engine.predict(&[2.0, 1.0], &View::new(), 1, |state, _| *state).unwrap().next().unwrap();
    assert!((step.action[0] - 1.0).abs() < 1e-3);

    if !folder.ends_with("v2") {
        assert!(run_shadow(load(folder)).unwrap() > 100.0);
    }

    let recording = Recording::new(&[duel(0.0, LEARNED)], "p1").unwrap();
    let controllers: [(&str, Box<dyn Controller>); 5] = [
        ("agent", Box::new(Agent::new(Arc::new(load(folder)), 0))),
        ("navigation", Box::new(Navigator::new(Arc::new(load(folder)), 0))),
        ("combat", Box::new(Fighter::new(Arc::new(load(folder)), 0))),
        ("tactics", Box::new(Tactician::new(Arc::new(load(folder)), 0))),
        ("reflexes", Box::new(Reactive::new(Arc::new(load(folder))))),
    ];
    for (kind, mut controller) in controllers {
        let steps: Vec<_> = recording.states().map(|state| (controller.step(state), Controls::hold(state))).collect();
        assert!(steps.iter().all(|(controls, _)| controls.velocity.is_finite() && controls.yaw.is_finite()), "{kind}");
        assert!(steps.iter().any(|(controls, still)| controls != still), "{kind} never acts");
    }
}

#[test]
fn models_of_every_format_version_open_and_work() {
    (2..=Envelope::VERSION).for_each(|version| use_every_kind(&folder(version)));
}

#[test]
fn a_tracker_of_version_2_opens_inside_a_games_own_model() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Save(u8, Tracker, String);

    let tracker = Envelope::load(folder(2).join("tracker.model")).unwrap();
    let Save(level, tracker, name) = postcard::from_bytes(&[&[7], tracker.payload(), b"\x03ada"].concat()).unwrap();
    assert_eq!((level, tracker.stats().place_cases, name.as_str()), (7, 16, "ada"));
}

/// With `FORECASE_WRITE_FIXTURES` set, the models become this format version's fixtures.
#[test]
#[ignore = "learns every kind of model"]
fn new_fixtures_open_and_work() {
    let scratch = tempfile::tempdir().unwrap();
    let is_kept = std::env::var_os("FORECASE_WRITE_FIXTURES").is_some();
    let folder = if is_kept { folder(Envelope::VERSION) } else { scratch.path().to_owned() };
    fs::create_dir_all(&folder).unwrap();
    for (kind, bytes) in KINDS.iter().zip(valid_files()) {
        fs::write(folder.join(kind).with_extension("model"), bytes).unwrap();
    }
    use_every_kind(&folder);
}
