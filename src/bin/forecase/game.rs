//! What a tracker must know of the game, for a saved model to work there.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use forecase::navmesh::Navmesh;
use forecase::{SettingError, Tracker, TrackerConfig, Up};

use crate::input::TraceArgs;
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Training for a game")]
pub struct GameArgs {
    /// The game's up axis, which a saved model keeps [default: the loaded model's, y with --y-up, or z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, conflicts_with = "y_up")]
    up: Option<Axis>,
    /// The level's name, as the game gives it to `change_level` [default: recognise the level from play]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub level: Option<String>,
    /// The level's walkable ground, in the trace's axes and unit
    #[arg(long, value_name = "FILE.obj")]
    pub navmesh: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Axis {
    X,
    Y,
    Z,
    #[value(name = "-y")]
    NegativeY,
}

impl GameArgs {
    /// The tracker's up axis. If it is y, `reading` is told so.
    pub fn up(&self, loaded: Option<&Tracker>, reading: &mut TraceArgs) -> anyhow::Result<Up> {
        let given = self.up.map(|axis| match axis {
            Axis::X => Up::X,
            Axis::Y => Up::Y,
            Axis::Z => Up::Z,
            Axis::NegativeY => Up::NegativeY,
        });
        let asked = given.or(reading.y_up.then_some(Up::Y));
        let up = loaded.map(|model| model.config().up).or(asked).unwrap_or_default();
        if reading.y_up && up == Up::Z {
            output::note("the loaded model has z up, so it is shown y and z swapped; for a y-up game, train a new one");
        } else {
            ensure!(
                asked.is_none_or(|asked| asked == up),
                "the loaded model's up axis is {up:?}, and cannot be changed"
            );
        }
        reading.y_up |= up == Up::Y;
        Ok(up)
    }

    pub fn open_navmesh(&self, up: Up) -> anyhow::Result<Option<Navmesh>> {
        let open = |path: &PathBuf| {
            let bytes = std::fs::read(path)?;
            anyhow::Ok(Navmesh::from_obj(&encoding_rs::UTF_8.decode(&bytes).0, up)?)
        };
        self.navmesh.as_ref().map(|path| open(path).with_context(|| path.display().to_string())).transpose()
    }
}

/// `model`, with its cases brought to `horizon` if it has another.
pub fn at_horizon(model: Tracker, horizon: f64) -> Result<Tracker, SettingError> {
    if model.config().horizon == horizon {
        return Ok(model);
    }
    let mut tracker = Tracker::new(TrackerConfig { horizon, ..model.config().clone() })?;
    tracker.merge(&model).map(|()| tracker)
}

/// Readies `tracker` for a trace that is played on `level`, or on a level that it must recognise.
pub fn enter_level(tracker: &mut Tracker, level: Option<&str>, navmesh: Option<Navmesh>) -> Result<(), SettingError> {
    match level {
        Some(name) => {
            tracker.end_match();
            tracker.change_level(name);
        }
        // A named level would otherwise be taken for this trace's.
        None if tracker.time().is_none() => tracker.recognise_level(),
        None => {}
    }
    tracker.set_navmesh(navmesh)
}
