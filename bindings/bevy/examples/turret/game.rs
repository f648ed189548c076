//! The rules: a runner, and a turret that shells the place where the runner is forecast to be.

use bevy::prelude::*;
use bevy_forecase::{ForecasePlugin, Forecast, Observed, Projectile, TrackerConfig, Up};

pub const HIT_RADIUS: f32 = 30.0;
const RUN_SPEED: f32 = 280.0;
const SHELL_SPEED: f32 = 520.0;
const RELOAD: f32 = 0.5;
const FIELD: Vec2 = Vec2::new(600.0, 330.0);
/// Where the runner goes until somebody steers.
const PATROL: [Vec2; 4] = [vec2(-300.0, -200.0), vec2(0.0, -280.0), vec2(200.0, -150.0), vec2(-100.0, -120.0)];

pub fn plugin(app: &mut App) {
    let seen_from_above = TrackerConfig { up: Up::Z, ..default() };
    app.add_plugins(ForecasePlugin::new(seen_from_above).expect("the settings are valid"))
        .init_resource::<Score>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (run, fly, fire).chain());
}

#[derive(Resource, Debug, Default)]
pub struct Score {
    pub shells: u32,
    pub hits: u32,
}

#[derive(Component, Default)]
pub struct Runner {
    /// The direction that the keys give, once any has been pressed.
    pub steering: Option<Vec2>,
    waypoint: usize,
}

#[derive(Component)]
struct Turret(Timer);

#[derive(Component)]
pub struct Shell {
    velocity: Vec3,
    fuse: f32,
}

fn spawn(mut commands: Commands) {
    commands.spawn((Runner::default(), Observed::default(), Transform::from_translation(PATROL[0].extend(0.0))));
    commands.spawn((Turret(Timer::from_seconds(RELOAD, TimerMode::Repeating)), Transform::from_xyz(0.0, 150.0, 0.0)));
}

fn run(time: Res<Time>, runner: Single<(&mut Runner, &mut Transform)>) {
    let (mut runner, mut transform) = runner.into_inner();
    let (position, stride) = (transform.translation.truncate(), RUN_SPEED * time.delta_secs());
    let next = match runner.steering {
        Some(direction) => (position + direction.normalize_or_zero() * stride).clamp(-FIELD, FIELD),
        None => position.move_towards(PATROL[runner.waypoint], stride),
    };
    if next == PATROL[runner.waypoint] {
        runner.waypoint = (runner.waypoint + 1) % PATROL.len();
    }
    transform.translation = next.extend(0.0);
}

fn fire(time: Res<Time>, turret: Single<(&mut Turret, &Transform)>, runner: Single<&Forecast>, mut commands: Commands) {
    let (mut turret, &muzzle) = turret.into_inner();
    let shell = Projectile::new(SHELL_SPEED.into()).hit_radius(HIT_RADIUS.into()).wind_up(runner.age(&time));
    if turret.0.tick(time.delta()).just_finished()
        && let Ok(shot) = runner.intercept(muzzle.translation, shell)
    {
        commands.spawn((Shell { velocity: shot.direction * SHELL_SPEED, fuse: shot.flight_time }, muzzle));
    }
}

fn fly(
    time: Res<Time>,
    runner: Single<&Transform, (With<Runner>, Without<Shell>)>,
    shells: Query<(Entity, &mut Shell, &mut Transform)>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    for (entity, mut shell, mut transform) in shells {
        transform.translation += shell.velocity * time.delta_secs();
        shell.fuse -= time.delta_secs();
        let is_hit = transform.translation.distance(runner.translation) <= HIT_RADIUS;
        if is_hit || shell.fuse <= 0.0 {
            score.shells += 1;
            score.hits += u32::from(is_hit);
            commands.entity(entity).despawn();
        }
    }
}
