use forecase::behaviour::Behaviour;
use forecase::cases::{Admission, Literal, View};
use forecase::engine::{Engine, EngineConfig};

use crate::{view, walk};

type Walker = Engine<1, [f32; 1]>;

fn engine() -> (Walker, Vec<View>) {
    let mut config = EngineConfig::default();
    (config.library.capacity, config.behaviour.cases_per_behaviour, config.behaviour.steps) = (12, 2, 4);
    let mut engine = Engine::new(config).unwrap();
    engine.declare(&[Behaviour::new("go_home", ["room(4)"])]).unwrap();
    let rooms = (0..5).map(|room| engine.vocabulary_mut().view([format!("room({room})")]).unwrap()).collect();
    (engine, rooms)
}

/// Plays some ticks, and returns a hash of all that was predicted.
fn play(engine: &mut Walker, rooms: &[View], ticks: std::ops::Range<u16>) -> u64 {
    let mut hash = 0_u64;
    for tick in ticks {
        let (state, view) = ([f32::from(tick * 7 % 31)], &rooms[usize::from(tick % 5)]);
        // An altered file may hold a later clock, and then this is refused.
        _ = engine.observe(1, tick.into(), &state, view, [f32::from(tick % 3) - 1.0]);
        let worst = engine.minimax(&state, view, 4, walk, |_, step| step.state[0]).unwrap();
        let places = engine.predict(&state, view, 4, walk).unwrap().chain(worst).map(|step| step.state[0]);
        let said = places.chain([engine.behaviour(1).unknown()]);
        hash = said.fold(hash, |hash, value| (hash ^ u64::from(value.to_bits())).wrapping_mul(0x0100_0000_01b3));
    }
    hash
}

fn bytes(engine: &Walker) -> Vec<u8> {
    postcard::to_stdvec(engine).unwrap()
}

#[test]
fn the_same_play_gives_the_same_bits_at_every_simd_width() {
    for hash in forecase::index::at_each_simd_level(|| {
        let (mut engine, rooms) = engine();
        play(&mut engine, &rooms, 0..200)
    }) {
        assert_eq!(hash, 4_895_517_671_141_323_569);
    }
}

#[test]
fn known_players_cost_no_allocation_even_after_cloning_or_loading() {
    let (mut original, rooms) = engine();
    play(&mut original, &rooms, 0..5);
    for mut engine in [original.clone(), postcard::from_bytes(&bytes(&original)).unwrap(), original] {
        assert_eq!(allocation_counter::measure(|| _ = play(&mut engine, &rooms, 5..203)).count_total, 0);
        assert_eq!(engine.behaviour(1).likeliest().unwrap().name, "go_home");
    }
}

#[cfg(feature = "save")]
#[test]
fn a_saved_engine_continues_bit_for_bit() {
    use forecase::model::Model;

    let (mut original, rooms) = engine();
    play(&mut original, &rooms, 0..102);
    let saved = original.to_bytes().unwrap();
    let mut restored = Walker::from_bytes(&saved).unwrap();
    assert_eq!(play(&mut restored, &rooms, 102..200), play(&mut original, &rooms, 102..200));
    assert_eq!(bytes(&restored), bytes(&original));
    assert!(Engine::<2, [f32; 1]>::from_bytes(&saved).is_err());
}

#[test]
fn altered_bytes_are_refused_or_harmless() {
    let (mut original, rooms) = engine();
    play(&mut original, &rooms, 0..22);
    let (saved, mut refused) = (bytes(&original), 0);
    for (at, flip) in (0..saved.len()).flat_map(|at| [1, 0xc0].map(|flip| (at, flip))) {
        let mut altered = saved.clone();
        altered[at] ^= flip;
        match postcard::from_bytes::<Walker>(&altered) {
            Ok(mut engine) => _ = play(&mut engine, &rooms, 22..27),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn cases_go_on_ageing_when_the_clock_restarts() {
    let (mut engine, _) = engine();
    engine.observe(1, 500.0, &[0.0], &view(0), [0.0]).unwrap();
    engine.observe(1, 503.0, &[9.0], &view(0), [0.0]).unwrap();
    assert!(engine.observe(1, 0.0, &[0.0], &view(0), [0.0]).unwrap_err().to_string().contains("end_match"));
    engine.end_match();
    engine.observe(1, 0.0, &[9.0], &view(0), [0.0]).unwrap();
    let admission = engine.observe(1, 1.0, &[0.0], &view(0), [0.0]).unwrap();
    assert!(matches!(admission, Admission::Discarded { kept } if kept.candidate.age == 4.0));
}

#[test]
fn a_frozen_engine_predicts_and_learns_nothing() {
    let (mut engine, rooms) = engine();
    play(&mut engine, &rooms, 0..50);
    engine.set_frozen(true);
    let learned = |engine: &Walker| postcard::to_stdvec(&(engine.library(), engine.recogniser().library())).unwrap();
    let before = learned(&engine);
    play(&mut engine, &rooms, 50..103);
    assert_eq!(learned(&engine), before);
    assert!(engine.behaviour(1).likeliest().is_some());
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut engine, rooms) = engine();
    play(&mut engine, &rooms, 0..20);
    let before = bytes(&engine);
    for bad in [f32::NAN, f32::INFINITY] {
        let bad_view = View::new().with(Literal::new(9, 9), bad);
        assert_eq!(engine.observe(2, bad.into(), &[0.0], &view(0), [0.0]).unwrap_err().name, "now");
        assert_eq!(engine.observe(2, 30.0, &[bad], &view(0), [0.0]).unwrap_err().name, "state");
        assert_eq!(engine.observe(2, 30.0, &[0.0], &bad_view, [0.0]).unwrap_err().name, "significance");
        assert_eq!(engine.observe(2, 30.0, &[0.0], &view(0), [bad]).unwrap_err().name, "action");
        assert_eq!(engine.predict(&[bad], &view(0), 3, walk).err().unwrap().name, "state");
        assert_eq!(engine.minimax(&[0.0], &view(0), 3, walk, |_, _| bad).err().unwrap().name, "cost");
        assert_eq!(engine.predict(&[0.0], &view(0), 3, |_, _| [bad]).unwrap().count(), 0);
    }
    assert_eq!(bytes(&engine), before);

    let refused = |config| Walker::new(config).unwrap_err().name;
    assert_eq!(refused(EngineConfig { neighbours: 0, ..Default::default() }), "neighbours");
    assert_eq!(refused(EngineConfig { branches: 8, depth: 5, ..Default::default() }), "depth");
    assert_eq!(refused(EngineConfig { weights: [f32::NAN], ..Default::default() }), "weights");
}
