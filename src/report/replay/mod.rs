//! The page that shows the tracker at work on one trace.

mod charts;
mod curves;
mod film;
mod scene;

use minijinja::context;
use rayon::prelude::*;

use self::charts::Reliability;
use self::curves::Curves;
use self::film::Camera;
use super::page::{render, script, table_value, trusted};
use super::projection::Projection;
use super::{Chart, palette};
use crate::arena::{Method, Predictor, Settings};
use crate::eval::{Score, ScoreError, Scorer, Table};
use crate::trace::Trace;
use crate::{SettingError, Tracker};

/// The methods whose learning is drawn beside the tracker's.
const PEERS: [Method; 3] = [Method::Gun, Method::Paper, Method::Kalman];

const MODULES: [&str; 6] = [
    include_str!("film.js"),
    include_str!("pen.js"),
    include_str!("stage.js"),
    include_str!("plots.js"),
    include_str!("panel.js"),
    include_str!("player.js"),
];

/// One self-contained page: a replay with the tracker's forecasts beside what really happened, learning curves,
/// error by horizon, calibration, and the size of the libraries.
///
/// ```
/// use forecase::report::Replay;
/// use forecase::trace::Trace;
///
/// let csv = "time,entity,x,y\n0,ada,0,0\n1,ada,1,0\n2,ada,2,0\n3,ada,2,1\n";
/// let trace = Trace::read(csv.as_bytes(), &Default::default())?;
/// let page = Replay::new(&trace, "A short walk").walls([[3.0, -1.0, 3.5, 2.0]]).to_html()?;
/// assert!(page.contains("A short walk"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Replay<'a> {
    trace: &'a Trace,
    title: String,
    settings: Settings,
    model: Option<&'a Tracker>,
    hit_radius: Option<f64>,
    walls: Vec<[f64; 4]>,
    follow: Option<String>,
    tables: Vec<(String, Table)>,
    charts: Vec<Chart>,
}

impl<'a> Replay<'a> {
    /// A page on which a new tracker watches `trace`.
    pub fn new(trace: &'a Trace, title: &str) -> Self {
        Self {
            trace,
            title: title.into(),
            settings: Settings::default(),
            model: None,
            hit_radius: None,
            walls: Vec::new(),
            follow: None,
            tables: Vec::new(),
            charts: Vec::new(),
        }
    }

    /// Sets the horizon, and the settings of the tracker and its peers.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Starts from a copy of `model` instead of a new tracker.
    pub fn model(self, model: &'a Tracker) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Sets how near an aim point must be to count as a hit; see [`Scorer::new`].
    pub fn hit_radius(self, radius: impl Into<Option<f64>>) -> Self {
        Self { hit_radius: radius.into(), ..self }
    }

    /// Draws walls, each given by two opposite corners as `[x0, y0, x1, y1]`. In a side view, y is height.
    pub fn walls(self, walls: impl IntoIterator<Item = [f64; 4]>) -> Self {
        Self { walls: walls.into_iter().collect(), ..self }
    }

    /// Forecasts and scores only this entity. The others still move in the replay.
    pub fn follow(self, entity: &str) -> Self {
        Self { follow: Some(entity.into()), ..self }
    }

    /// Adds a table of results.
    pub fn table(mut self, heading: &str, table: Table) -> Self {
        self.tables.push((heading.into(), table));
        self
    }

    /// Adds a chart after the tables.
    pub fn chart(mut self, chart: Chart) -> Self {
        self.charts.push(chart);
        self
    }

    /// Runs the tracker and its peers over the trace, and writes the page.
    pub fn to_html(&self) -> Result<String, ScoreError> {
        self.settings.check()?;
        let scorer = self.scorer()?;
        let settings = self.settings.reaching(scorer.horizon());
        let peer = |method: &Method| {
            let mut curves = Curves::new(&scorer);
            scorer.score_watching(&mut *method.build(&settings)?, |scored| curves.add(scored))?;
            Ok((method.name(), curves))
        };
        let (watched, peers) = rayon::join(|| self.watch(&scorer, &settings), || PEERS.par_iter().map(peer).collect());
        let (Watched { score, curves, reliability, camera }, peers): (_, Result<Vec<_>, ScoreError>) =
            (watched?, peers);
        let tables = self.tables.iter().map(|(heading, table)| (heading, table_value(&table.without_empty_columns())));
        let values = context! {
            title => self.title,
            horizon => scorer.horizon(),
            hit_radius => scorer.hit_radius().to_string(),
            is_trained => self.model.is_some(),
            figures => figures(&score),
            is_cut => camera.is_cut(),
            seen => camera.projection.name(),
            has_height => camera.projection == Projection::Above,
            has_walls => !self.walls.is_empty(),
            colours => context! { tracker => palette::TRACKER, linear => palette::LINEAR },
            film => camera.finish(&self.walls),
            learning => charts::learning(&curves, &peers?),
            trust => charts::trust(&score, &reliability),
            tables => tables.collect::<Vec<_>>(),
            charts => self.charts.iter().map(Chart::value).collect::<Vec<_>>(),
            style => trusted(include_str!("replay.css")),
            script => script(&MODULES),
        };
        Ok(render(include_str!("replay.html"), values))
    }

    fn scorer(&self) -> Result<Scorer<'a>, ScoreError> {
        let Some(name) = &self.follow else { return Scorer::new(self.trace, self.settings.horizon, self.hit_radius) };
        let entity =
            self.trace.entity(name).ok_or_else(|| SettingError::new("follow", name, "an entity of the trace"))?;
        Scorer::among(self.trace, self.settings.horizon, self.hit_radius, |row| row.entity == entity)
    }

    fn watch<'s>(&self, scorer: &'s Scorer<'s>, settings: &Settings) -> Result<Watched<'s>, ScoreError> {
        let mut tracker: Box<dyn Predictor> = match self.model {
            Some(model) => Box::new(model.clone()),
            None => Method::Tracker.build(settings)?,
        };
        let (mut curves, mut reliability, mut camera) =
            (Curves::new(scorer), Reliability::new(scorer), Camera::new(scorer));
        let score = scorer.score_watching(&mut *tracker, |scored| {
            curves.add(scored);
            reliability.add(scored);
            camera.add(scored);
        })?;
        Ok(Watched { score, curves, reliability, camera })
    }
}

/// What one pass of the tracker gives.
struct Watched<'a> {
    score: Score,
    curves: Curves<'a>,
    reliability: Reliability<'a>,
    camera: Camera<'a>,
}

/// The headline numbers: value, label and note.
fn figures(score: &Score) -> Vec<(String, &'static str, String)> {
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let mut figures = Vec::new();
    if let Some(movement) = score.movement {
        let miss = format!("mean miss {}", crate::eval::Cell::from(movement.miss));
        figures.extend(movement.error.map(|error| (format!("{error:.2}×"), "linear lead’s error", miss)));
        let lead = movement.hit_multiple.map(|multiple| movement.hit / multiple).filter(|share| share.is_finite());
        let lead = lead.map(|share| format!("linear lead: {:.1}%", share * 100.0));
        figures.push((percent(movement.hit), "of aim points hit", lead.unwrap_or_default()));
        figures.extend(movement.cover.map(|cover| (percent(cover), "inside the 90% radius", "90% is right".into())));
    }
    let named = [(score.action, "of actions foreseen", "rows"), (score.goal, "of goals named 1 s early", "goals")];
    for (guesses, label, unit) in named {
        figures.extend(
            guesses.accuracy().map(|share| (percent(share), label, format!("over {} {unit}", guesses.count()))),
        );
    }
    figures
}
