//! What the replay's script reads. `film.js` describes the same shapes.
//!
//! Everything is a small whole number, to keep the page short: times are in milliseconds, and lengths in grains.

use serde::Serialize;

/// A place, or an offset from where a forecast was made: rightwards, upwards, and its height if the film has any.
pub(super) type Spot = Vec<i64>;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Film<'a> {
    pub start: i64,
    pub end: i64,
    pub horizon: i64,
    /// How long a forecast stays on show, if no other follows.
    pub hold: i64,
    /// The length of a grain, in the trace's unit.
    pub grain: f64,
    /// How far players usually travel in one horizon.
    pub travel: f64,
    pub hit_radius: f64,
    /// How many numbers make a spot.
    pub axes: usize,
    pub walls: Vec<[Spot; 2]>,
    /// The names of actions and goals.
    pub labels: Vec<&'a str>,
    pub actors: Vec<Actor<'a>>,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Actor<'a> {
    pub name: &'a str,
    /// Unbroken paths, each a list of a time and then a spot.
    pub strokes: Vec<Vec<Vec<i64>>>,
    pub forecasts: Vec<Snapshot>,
}

/// One forecast, and how it turned out.
#[derive(Debug, Serialize)]
pub(super) struct Snapshot {
    pub time: i64,
    pub at: Spot,
    pub centre: Spot,
    pub aim: Spot,
    pub lead: Spot,
    pub radius: i64,
    /// Percent, and then each spot.
    pub routes: Vec<Vec<i64>>,
    /// Percent; 0 for motion, 1 for place, 2 for reversed; tenths of a second since it began; actor or −1; each spot.
    pub cases: Vec<Vec<i64>>,
    /// Where the player went; and the misses of the aim point and of linear lead, each with whether it hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<(Spot, [(i64, bool); 2])>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Call>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Call>,
}

/// The label that was guessed, its percent, and the label that came true or −1.
pub(super) type Call = [i64; 3];
