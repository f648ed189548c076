//! Draws forecasts, for tuning and debugging.

use bevy::color::palettes::css::{AQUA, YELLOW};
use bevy::prelude::*;

use crate::forecast::vec3;
use crate::{ForecaseSystems, Forecast, Forecaster};

const SEGMENTS: u8 = 12;

/// Draws each [`Forecast`] out to the horizon: its path, its routes, and a sphere that holds 90% of outcomes.
pub struct ForecastGizmoPlugin;

impl Plugin for ForecastGizmoPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ForecastGizmos>().add_systems(PostUpdate, draw.after(ForecaseSystems));
    }
}

/// The gizmo group. Hide or restyle it through the `GizmoConfigStore`.
#[derive(Reflect, GizmoConfigGroup)]
pub struct ForecastGizmos {
    /// The colour of the path and the sphere.
    pub path: Color,
    /// The colour of the routes. The less likely are fainter.
    pub routes: Color,
}

impl Default for ForecastGizmos {
    fn default() -> Self {
        Self { path: YELLOW.into(), routes: AQUA.into() }
    }
}

fn draw(forecaster: Res<Forecaster>, forecasts: Query<&Forecast>, mut gizmos: Gizmos<ForecastGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    let (colours, horizon) = (gizmos.config_ext, forecaster.config().horizon as f32);
    let times = (0..=SEGMENTS).map(|segment| horizon * f32::from(segment) / f32::from(SEGMENTS));
    for forecast in &forecasts {
        for route in forecast.routes() {
            let points = times.clone().map(|seconds| vec3(route.position_in(seconds.into())));
            gizmos.linestrip(points, colours.routes.with_alpha(route.probability() as f32));
        }
        gizmos.linestrip(times.clone().map(|seconds| forecast.position_in(seconds)), colours.path);
        let end = Isometry3d::from_translation(forecast.position_in(horizon));
        gizmos.sphere(end, forecast.radius_in(horizon, 0.9), colours.path);
    }
}
