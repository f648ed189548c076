use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_forecase::forecase::Tracker;
use bevy_forecase::forecase::model::{Envelope, Model, ModelError};
use bevy_forecase::{
    ForecasePlugin, Forecast, Forecaster, Habits, Navmesh, NavmeshData, Observed, Projectile, Search, Sight, Up,
};

use crate::lifecycle::headless;
use crate::stage::vec3;

/// A player at the origin, who has been seen once, going along x at 4 units a second.
fn with_a_runner() -> (App, Entity) {
    let mut app = headless();
    app.add_plugins(ForecasePlugin::default());
    let runner = app.world_mut().spawn(Observed { velocity: Some(Vec3::X * 4.0), ..default() }).id();
    app.update();
    (app, runner)
}

fn run(app: &mut App, runner: Entity, frames: u32) -> Forecast {
    for _ in 0..frames {
        app.world_mut().get_mut::<Transform>(runner).unwrap().translation.x += 4.0 / 60.0;
        app.update();
    }
    app.world().get::<Forecast>(runner).unwrap().clone()
}

#[test]
fn a_velocity_gives_a_lead_from_the_first_sighting() {
    let (mut app, runner) = with_a_runner();
    assert!((run(&mut app, runner, 0).position_in(0.25).x - 1.0).abs() < 0.3);
}

#[test]
fn answers_in_bevys_vectors_are_the_cores() {
    let (mut app, runner) = with_a_runner();
    let forecast = run(&mut app, runner, 60);
    let (exact, time) = (&*forecast, app.world().resource::<Time>());
    assert_eq!(forecast.steady_position(time, 0.5), vec3(exact.steady_position(time.elapsed_secs_f64(), 0.5)));
    let drawn = vec3(forecast.sample(0, 1, 7).position_in(0.5));
    assert!(forecast.log_density(0.5, drawn) > forecast.log_density(0.5, drawn + Vec3::Z * 50.0));

    let (muzzle, rocket) =
        (Vec3::new(0.0, 3.0, 9.0), Projectile::new(20.0).hit_radius(0.1).blast_radius(4.0).feet(0.5));
    let (shot, expected) = (forecast.intercept(muzzle, rocket).unwrap(), exact.intercept(muzzle.to_array(), rocket));
    assert!(shot.is_at_floor && shot.damage == expected.unwrap().damage as f32);
}

#[test]
fn forecasts_follow_the_origin_and_wrap_round() {
    let (mut app, runner) = with_a_runner();
    let before = run(&mut app, runner, 60).position_in(0.5);
    let offset = Vec3::Z * 100.0;
    app.world_mut().get_mut::<Transform>(runner).unwrap().translation += offset;
    app.world_mut().resource_mut::<Forecaster>().shift_origin(offset).unwrap();
    assert!(run(&mut app, runner, 1).position_in(0.5).distance(before + offset) < 0.5);

    app.world_mut().resource_mut::<Forecaster>().set_wrap(Vec3::X * -5.0, Vec3::X * 5.0).unwrap();
    assert!((run(&mut app, runner, 1).position_in(0.5).x + 4.0).abs() < 0.5);
}

#[test]
fn a_closed_door_shortens_the_forecast() {
    let [open, closed] = [false, true].map(|is_closed| {
        let (mut app, runner) = with_a_runner();
        let vertices = [-2.0, 9.0, 24.0].into_iter().flat_map(|x| [[x, 0.0, -1.0], [x, 0.0, 1.0]]).collect();
        let data =
            NavmeshData { up: Up::Y, vertices, indices: vec![0, 1, 3, 2, 2, 3, 5, 4], sizes: vec![4, 4], ..default() };
        let mut forecaster = app.world_mut().resource_mut::<Forecaster>();
        forecaster.set_navmesh(Some(Navmesh::new(data).unwrap())).unwrap();
        forecaster.navmesh_mut().unwrap().set_closed(1, is_closed).unwrap();
        app.world_mut().get_mut::<Observed>(runner).unwrap().velocity = None;
        for frame in 1..=120 {
            let weave = 0.4 * ops::sin(frame as f32 / 15.0);
            app.world_mut().get_mut::<Transform>(runner).unwrap().translation.z = weave;
            run(&mut app, runner, 1);
        }
        run(&mut app, runner, 0).position_in(1.0).x
    });
    assert!(closed < open, "{closed} with the door closed, and {open} with it open");
}

#[test]
fn a_search_outlives_the_mark_and_leaves_what_a_guard_sees() {
    let (mut app, runner) = with_a_runner();
    let (player, mut search) = (run(&mut app, runner, 60).player(), Search::default());
    app.world().resource::<Forecaster>().start_search(&mut search, player).unwrap();
    app.world_mut().entity_mut(runner).remove::<Observed>();
    let mut likeliest = |sights: &[Sight]| {
        app.world().resource::<Forecaster>().step_search(&mut search, 3.0, sights).unwrap();
        search.places(1, 2.0).unwrap()[0].position
    };
    let first = likeliest(&[]);
    assert!(first.x > 4.0 && likeliest(&[Sight::new(first, 4.0)]).distance(first) > 2.0);
}

#[test]
fn systems_record_and_read_habits() {
    let (mut app, _) = with_a_runner();
    let dodge = |player: Single<&Forecast>, mut habits: ResMut<Habits>| {
        habits.observe(player.player(), "attack(sweep)", "roll").unwrap();
        habits.predict(player.player(), "attack(sweep)").unwrap().map(|guess| (guess.action.to_owned(), guess.count))
    };
    let guesses = [(); 3].map(|()| app.world_mut().run_system_once(dodge).unwrap());
    assert_eq!(guesses[2], Some(("roll".to_owned(), 3)));
}

#[test]
fn a_model_over_the_memory_limit_opens_with_a_higher_one() {
    let bytes = with_a_runner().0.world().resource::<Forecaster>().to_bytes().unwrap();
    let envelope = Envelope::read(&bytes[..]).unwrap();
    assert!(matches!(envelope.open_within::<Tracker>(1 << 20), Err(ModelError::TooLarge(_))));
    headless().add_plugins(ForecasePlugin::from(envelope.open_within::<Tracker>(1 << 26).unwrap())).update();
}

#[test]
fn a_declared_behaviour_is_named_before_its_goal() {
    let (mut app, runner) = with_a_runner();
    let charge = bevy_forecase::Behaviour::new("charge", ["range(close)"]);
    app.world_mut().resource_mut::<Forecaster>().declare(&[charge]).unwrap();
    let mut player = 0;
    for context in ["range(far)", "range(close)", "range(far)"] {
        app.world_mut().get_mut::<Observed>(runner).unwrap().context = Some(context.into());
        player = run(&mut app, runner, 90).player();
    }
    let guess = app.world().resource::<Forecaster>().declared_behaviour(player).unwrap().likeliest();
    assert_eq!(guess.unwrap().name, "charge");
}
