//! The engine on a domain of the caller's own: a racer who laps a pillar, and dodges whenever shot at.
//!
//! Run it with `cargo run --example engine`.

use forecase::cases::View;
use forecase::engine::{Actuators, Engine, EngineConfig, Step};
use forecase::{SettingError, Vec3};

/// The racer's position, and the direction in which they face.
type State = [f32; 4];

const PLAYER: u64 = 1;
const TICK: f64 = 0.1;
/// Radians turned in one tick.
const TURN: f32 = 0.2;
const STEPS: usize = 10;

/// The game's own movement code.
fn advance(&[x, y, east, north]: &State, action: &Actuators) -> State {
    let forward = Vec3::new(east, north, 0.0).rotate_z(action.rotate * TURN);
    let step = forward * action.translate + Vec3::Z.cross(forward) * action.strafe;
    [x + step.x, y + step.y, forward.x, forward.y]
}

/// The habit to be learned: keep to a circle of radius 10, but step outwards under fire.
fn racer(&[x, y, east, north]: &State, is_under_fire: bool) -> Actuators {
    let outward = Vec3::new(x, y, 0.0);
    let drift = outward.normalize().dot(Vec3::new(east, north, 0.0)) + 0.1 * (outward.length() - 10.0);
    Actuators {
        rotate: f32::from(drift > 0.0),
        translate: 1.0,
        strafe: -f32::from(is_under_fire),
        ..Actuators::default()
    }
}

fn apart(a: &State, b: &State) -> f32 {
    Vec3::new(a[0] - b[0], a[1] - b[1], 0.0).length()
}

fn main() -> Result<(), SettingError> {
    let mut engine = Engine::new(EngineConfig { weights: [0.3, 0.3, 1.0, 1.0], view_fade: 0.9, ..Default::default() })?;
    let calm = engine.vocabulary_mut().view(["fire(none)"])?;
    let under_fire = engine.vocabulary_mut().view(["fire(incoming)"])?;

    let mut state = [10.0, 0.0, 0.0, 1.0];
    for tick in 0..3000 {
        let is_under_fire = tick % 97 < 12;
        let action = racer(&state, is_under_fire);
        let view = if is_under_fire { &under_fire } else { &calm };
        engine.observe(PLAYER, f64::from(tick) * TICK, &state, view, action)?;
        state = advance(&state, &action);
    }
    println!("{} cases; {:?}\n", engine.library().len(), engine.library().counts());

    println!("Miss after {STEPS} steps:");
    for (name, view, is_under_fire) in [("calm", calm, false), ("under fire", under_fire, true)] {
        let truth = (0..STEPS).fold(state, |state, _| advance(&state, &racer(&state, is_under_fire)));
        let miss = |view: &View| -> Result<f32, SettingError> {
            let last = engine.predict(&state, view, STEPS, advance)?.last();
            Ok(apart(&last.map_or(state, |step| step.state), &truth))
        };
        println!("  {name:10}  {:.1} with the view, {:.1} without", miss(&view)?, miss(&View::new())?);
    }

    // The observer stands at the pillar, and fears the racer getting away.
    let distance = |_, step: &Step<4, Actuators>| apart(&step.state, &[0.0; 4]);
    if let Some(worst) = engine.minimax(&state, &View::new(), STEPS, advance, distance)?.last() {
        println!("At worst, the racer ends {:.1} from the pillar.", distance(0, &worst));
    }
    Ok(())
}
