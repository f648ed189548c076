//! Line charts as SVG.

use minijinja::{Value, context};

use super::axis::Axis;
use super::page::render;
use super::palette::Palette;
use crate::eval::Estimate;

const WIDTH: f64 = 580.0;
/// A page also holds each chart at this width, since shrinking it to a phone's would shrink its text.
const NARROW_WIDTH: f64 = 330.0;
const PLOT_HEIGHT: f64 = 220.0;
const LEFT: f64 = 70.0;
const RIGHT_MARGIN: f64 = 20.0;
const LEGEND_LEFT: f64 = 12.0;
const LEGEND_TOP: f64 = 46.0;
const LEGEND_ROW: f64 = 18.0;
/// The width of a key's swatch with the space around it, and of an average letter.
const KEY_WIDTH: (f64, f64) = (40.0, 6.6);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Line,
    Dots,
    Reference,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
    /// The outline of the confidence band.
    band: Vec<(f64, f64)>,
}

/// A chart that stands alone as an SVG file, or goes into a page. Points that are not finite are left out.
///
/// A line that is named after a method, such as `tracker` or `linear`, has that method's colour in every chart.
///
/// ```
/// let svg = forecase::report::Chart::new("Hit rate against skill", "skill", "hit rate")
///     .line("tracker", [(0.0, 0.05), (0.5, 0.3), (1.0, 0.7)])
///     .reference("linear lead", [(0.0, 0.25), (1.0, 0.25)])
///     .to_svg();
/// assert!(svg.starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    y_range: Option<[f64; 2]>,
    series: Vec<Series>,
}

impl Chart {
    /// An empty chart. Its y axis takes in zero and every point.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            y_range: None,
            series: Vec::new(),
        }
    }

    /// Fixes the y axis; points beyond it are drawn on its edge.
    pub fn y_range(mut self, low: f64, high: f64) -> Self {
        self.y_range = Some([low, high]);
        self
    }

    /// Adds a line.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Line, points, [])
    }

    /// Adds a line with a dot on each point.
    pub fn dots(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Dots, points, [])
    }

    /// Adds a dashed line to compare with.
    pub fn reference(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Reference, points, [])
    }

    /// Adds a line through means, inside the band of their intervals.
    pub fn band(self, name: &str, points: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        let upper = points.iter().map(|(x, y)| (*x, y.high()));
        let lower = points.iter().rev().map(|(x, y)| (*x, y.low()));
        self.with(name, Mark::Line, points.iter().map(|(x, y)| (*x, y.mean)), upper.chain(lower))
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        self.draw(WIDTH)
    }

    /// The chart, as the `chart` macro takes it.
    pub(super) fn value(&self) -> Value {
        Value::from_safe_string(self.draw(WIDTH) + &self.draw(NARROW_WIDTH))
    }

    fn draw(&self, width: f64) -> String {
        let (keys, right) = (self.legend(width), width - RIGHT_MARGIN);
        let top = keys.last().map_or(LEGEND_TOP, |(_, y)| y + LEGEND_ROW);
        let bottom = top + PLOT_HEIGHT;
        let points = || self.series.iter().flat_map(|series| series.points.iter().chain(&series.band));
        let x = Axis::spanning(points().map(|point| point.0), (LEFT, right));
        let y = match self.y_range {
            Some(range) => Axis::spanning(range.into_iter(), (bottom, top)),
            None => Axis::spanning(points().map(|point| point.1).chain([0.0]), (bottom, top)).rounded(),
        };
        let placed = |points: &[(f64, f64)]| points.iter().map(|p| [x.place(p.0), y.place(p.1)]).collect::<Vec<_>>();
        let mut palette = Palette::default();
        let series = self.series.iter().zip(keys).map(|(series, key)| {
            let dashed = series.mark == Mark::Reference;
            context! {
                name => series.name, key, dashed,
                colour => palette.colour(&series.name, dashed),
                dots => series.mark == Mark::Dots || series.points.len() == 1,
                points => placed(&series.points), band => placed(&series.band),
            }
        });
        let values = context! {
            title => self.title, x_label => self.x_label, y_label => self.y_label,
            width, left => LEFT, right, top, bottom,
            has_bands => self.series.iter().any(|series| !series.band.is_empty()),
            x_ticks => x.ticks(), y_ticks => y.ticks(), series => series.collect::<Vec<_>>(),
        };
        render(include_str!("templates/chart.svg"), values)
    }

    fn with(
        mut self,
        name: &str,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
        band: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let finite = |(x, y): &(f64, f64)| x.is_finite() && y.is_finite();
        let (points, band) = (points.into_iter().filter(finite).collect(), band.into_iter().filter(finite).collect());
        self.series.push(Series { name: name.into(), mark, points, band });
        self
    }

    /// Where each series' key goes, wrapping like text.
    fn legend(&self, room: f64) -> Vec<(f64, f64)> {
        let mut next = (LEGEND_LEFT, LEGEND_TOP);
        let place = |series: &Series| {
            let width = (KEY_WIDTH.0 + KEY_WIDTH.1 * series.name.chars().count() as f64).round();
            let wraps = next.0 > LEGEND_LEFT && next.0 + width > room;
            let here = if wraps { (LEGEND_LEFT, next.1 + LEGEND_ROW) } else { next };
            next = (here.0 + width, here.1);
            here
        };
        self.series.iter().map(place).collect()
    }
}
