//! The snippets of the guides to threads and rollback, with what each needs to compile.

#![expect(dead_code, unused_variables, clippy::too_many_arguments, reason = "the snippets are compiled, and not run")]

use std::collections::VecDeque;

use forecase::actions::{Pad, PadForecast, PadPredictor};
use forecase::background::{BackgroundConfig, BackgroundEngine, BackgroundTracker};
use forecase::behaviour::Recogniser;
use forecase::cases::View;
use forecase::engine::Engine;
use forecase::{DVec3, Forecast, Projectile, Sighting, Tracker};
use ggrs::{DesyncDetection, SessionBuilder};

const WINDOW: usize = 8;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type State = [f32; 1];

#[rustfmt::skip]
fn background_tracker(sightings: [Sighting; 2], player: u64, muzzle: DVec3, now: f64) -> Outcome {
    let mut background = BackgroundTracker::start(Tracker::default(), BackgroundConfig::default())?;
    let reader = background.reader();
    background.observe_all(&sightings)?;
    if let Some(forecast) = reader.forecast(player) {
        let shot = forecast.intercept(muzzle, Projectile::new(900.0).wind_up(now - forecast.time()));
    }
    Ok(())
}

fn background_engine(
    engine: Engine<1, State>,
    recogniser: Recogniser,
    advance: fn(&State, &State) -> State,
    player: u64,
    now: f64,
    state: State,
    view: View,
    action: State,
) -> Outcome {
    let mut steps = Vec::new();
    let mut background = BackgroundEngine::start(engine, recogniser, 10, advance, BackgroundConfig::default())?;
    let reader = background.reader();
    background.observe(player, now, &state, &view, action)?;
    reader.steps(player, &mut steps);
    let doing = reader.behaviour(player);
    Ok(())
}

fn lag(tracker: &mut Tracker, answers: &mut [Option<Forecast>], sighting: Sighting, frame: usize) -> Outcome {
    let (mut open, player) = (VecDeque::new(), sighting.player);
    open.push_back(sighting);
    if open.len() > WINDOW + 1 {
        tracker.observe(open.pop_front().unwrap())?;
    }
    answers[frame % answers.len()] = tracker.forecast(player).cloned();
    Ok(())
}

fn desync_detection<T: ggrs::Config>(builder: SessionBuilder<T>) -> SessionBuilder<T> {
    builder.with_desync_detection_mode(DesyncDetection::On { interval: 10 })
}

#[rustfmt::skip]
fn inputs(pads: &mut PadPredictor, answers: &mut [Option<PadForecast>], confirmed: u32, frame: u32, remote: u64, pad: Pad) {
    pads.observe(confirmed, remote, pad);
    answers[confirmed as usize % answers.len()] = pads.forecast(remote);
    let guess = answers[confirmed as usize % answers.len()].map(|answer| answer.in_frames((frame - confirmed) as usize));
}

fn platform(tracker: &mut Tracker, now: f64, player: u64, position: DVec3, lift_velocity: DVec3) -> Outcome {
    tracker.observe(Sighting::new(now, player, position).platform(lift_velocity))?;
    Ok(())
}

#[test]
fn every_snippet_is_compiled_here() {
    let code = |text: &str| -> String {
        text.lines().flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect()
    };
    let here = code(include_str!("guides.rs"));
    for guide in [include_str!("../../docs/integration/threads.md"), include_str!("../../docs/integration/rollback.md")]
    {
        let snippets: Vec<_> = guide.split("```").filter_map(|block| block.strip_prefix("rust")).collect();
        assert!(!snippets.is_empty());
        for snippet in snippets {
            assert!(here.contains(&code(snippet)), "copy this into guides.rs:{snippet}");
        }
    }
}
