//! Dodge a turret that learns your habits: `cargo run --release --example turret --features window`.
//!
//! Steer with the arrow keys. Until you do, the runner patrols.

mod game;

use bevy::prelude::*;
use bevy_forecase::ForecastGizmoPlugin;
use game::{HIT_RADIUS, Runner, Score, Shell};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, game::plugin, ForecastGizmoPlugin))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(Update, (steer, draw, show_score.run_if(resource_changed::<Score>)))
        .run()
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut runner: Single<&mut Runner>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let direction = vec2(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    if direction != Vec2::ZERO || runner.steering.is_some() {
        runner.steering = Some(direction);
    }
}

type Body<'a> = (&'a Transform, Has<Runner>, Has<Shell>);

fn draw(bodies: Query<Body, Without<Camera>>, mut gizmos: Gizmos) {
    for (transform, is_runner, is_shell) in &bodies {
        let colour = if is_runner { Color::WHITE } else { Color::srgb(1.0, 0.4, 0.3) };
        gizmos.circle_2d(transform.translation.truncate(), if is_shell { 4.0 } else { HIT_RADIUS }, colour);
    }
}

fn show_score(score: Res<Score>, mut window: Single<&mut Window>) {
    window.title = format!("{} of {} shells hit", score.hits, score.shells);
}
