use std::sync::mpsc::channel;

use forecase::background::{BackgroundConfig, BackgroundEngine};
use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};
use forecase::cases::View;
use forecase::engine::{Engine, EngineConfig};

const ROOMS: [&str; 4] = ["room(bed)", "room(desk)", "room(hall)", "room(door)"];

fn advance(&[place]: &[f32; 1], &[stride]: &[f32; 1]) -> [f32; 1] {
    [place + stride]
}

fn learners() -> (Engine<1, [f32; 1]>, Recogniser, [View; 4]) {
    let mut recogniser = Recogniser::new(BehaviourConfig::default()).unwrap();
    recogniser.declare(&[Behaviour::new("leave", ["room(door)"])]).unwrap();
    let views = ROOMS.map(|room| recogniser.vocabulary_mut().view([room]).unwrap());
    (Engine::new(EngineConfig::default()).unwrap(), recogniser, views)
}

#[test]
fn both_threads_answer_as_direct_calls_do() {
    let (mut engine, mut recogniser, views) = learners();
    let config = BackgroundConfig::default();
    let mut background = BackgroundEngine::start(engine.clone(), recogniser.clone(), 3, advance, config).unwrap();
    let (reader, mut steps) = (background.reader(), Vec::new());
    for second in 0..43 {
        let (now, room) = (second as f64, second % 4);
        let (state, action) = ([room as f32], [if room == 3 { -3.0 } else { 1.0 }]);
        engine.observe(7, now, &state, &views[room], action).unwrap();
        recogniser.observe(7, now, &views[room], ()).unwrap();
        background.observe(7, now, &state, &views[room], action).unwrap();
    }
    assert!(background.observe(7, 50.0, &[f32::NAN], &views[0], [0.0]).unwrap_err().to_string().contains("`state`"));
    background.flush().unwrap();
    reader.steps(7, &mut steps);
    assert_eq!(steps, engine.predict(&[3.0], &views[2], 3, advance).unwrap().collect::<Vec<_>>());
    assert_eq!(reader.behaviour(7).likeliest(), Some(recogniser.behaviour(7).likeliest().unwrap()));
    assert_eq!(background.snapshot().0.wait().unwrap().library().len(), engine.library().len());

    background.leave(7);
    background.finish().unwrap();
    reader.steps(7, &mut steps);
    assert!(steps.is_empty() && reader.behaviour(7).likeliest().is_none());
}

#[test]
fn behaviours_are_recognised_while_action_prediction_is_busy() {
    let (engine, recogniser, views) = learners();
    let (release, released) = channel::<()>();
    let stalled = move |state: &_, action: &_| {
        released.recv().unwrap_err();
        advance(state, action)
    };
    let mut background = BackgroundEngine::start(engine, recogniser, 3, stalled, BackgroundConfig::default()).unwrap();
    for second in 0..43 {
        background.observe(7, second as f64, &[0.0], &views[second % 4], [0.0]).unwrap();
    }
    background.snapshot().1.wait().unwrap();
    let (observed, recognised) = (background.counts().map(|counts| counts.observed), background.reader().behaviour(7));
    drop(release);
    assert_eq!(observed, [0, 43]);
    assert_eq!(recognised.likeliest().unwrap().name, "leave");
}
