use bevy::prelude::*;

use crate::lifecycle::headless;

#[path = "../../examples/turret/game.rs"]
mod game;

#[test]
fn the_examples_turret_learns_the_patrol() {
    let mut app = headless();
    app.add_plugins(game::plugin);
    let mut play = |seconds| {
        app.insert_resource(game::Score::default());
        (0..seconds * 60).for_each(|_| app.update());
        let score = app.world().resource::<game::Score>();
        f64::from(score.hits) / f64::from(score.shells)
    };
    let (first_lap, _, later) = (play(5), play(25), play(20));
    assert!(later > 0.6 && later > first_lap, "{first_lap} of shells hit at first, and {later} later");
}

#[cfg(feature = "gizmos")]
#[test]
fn gizmos_trace_the_forecast() {
    use bevy::gizmos::GizmoPlugin;
    use bevy_forecase::{Forecast, ForecastGizmoPlugin};

    let mut app = headless();
    app.add_plugins((AssetPlugin::default(), bevy::mesh::MeshPlugin, GizmoPlugin, game::plugin, ForecastGizmoPlugin));
    (0..60).for_each(|_| app.update());
    let end = app.world_mut().query::<&Forecast>().single(app.world()).unwrap().position_in(1.0);
    let drawings = app.world().resource::<Assets<GizmoAsset>>();
    assert!(drawings.iter().any(|(_, drawing)| drawing.buffer().strip_positions.contains(&end)));
}
