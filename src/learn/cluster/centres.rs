//! The result of clustering, and the start that both algorithms share.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::SettingError;
use crate::learn::stats::draw;
use crate::learn::vectors::distance_squared;

/// At least one centre, all of one width and all finite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Clusters {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

#[derive(Deserialize)]
struct Unchecked {
    width: usize,
    values: Vec<f32>,
}

impl TryFrom<Unchecked> for Clusters {
    type Error = SettingError;

    fn try_from(Unchecked { width, values }: Unchecked) -> Result<Self, SettingError> {
        check_rows("centres", &values, width, 1).map(|()| Self { width, values })
    }
}

impl Clusters {
    /// How many centres there are: fewer than were asked for, if the points had fewer different values.
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// How many numbers each centre has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One centre. Panics unless `cluster` is below [`count`](Self::count).
    pub fn centre(&self, cluster: usize) -> &[f32] {
        &self.values[cluster * self.width..][..self.width]
    }

    /// Every centre, in order.
    pub fn centres(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        self.values.chunks_exact(self.width)
    }

    /// The cluster whose centre is nearest to `point`; the first, on a tie. Does not allocate.
    pub fn nearest(&self, point: &[f32]) -> usize {
        let mut best = (0, f32::INFINITY);
        for (cluster, centre) in self.centres().enumerate() {
            let distance = distance_squared(point, centre);
            if distance < best.1 {
                best = (cluster, distance);
            }
        }
        best.0
    }

    /// The anchors, then points drawn in proportion to their squared distance from those before (k-means++).
    pub(super) fn initial(
        points: &[f32],
        width: usize,
        count: usize,
        anchors: &[f32],
        random: &mut Pcg32,
    ) -> Result<Self, SettingError> {
        check_rows("points", points, width, 1)?;
        check_rows("anchors", anchors, width, 0)?;
        SettingError::check("count", count, 1.., "at least 1")?;
        let row = |index: usize| &points[index * width..][..width];
        let mut distances = vec![f32::INFINITY; points.len() / width];
        let mut values =
            if anchors.is_empty() { row(random.random_range(0..distances.len())) } else { anchors }.to_vec();
        let mut measured = 0;
        while values.len() / width < count {
            for centre in values[measured..].chunks_exact(width) {
                for (distance, point) in distances.iter_mut().zip(points.chunks_exact(width)) {
                    *distance = distance.min(distance_squared(point, centre));
                }
            }
            measured = values.len();
            let Some(index) = draw(distances.iter().copied(), random) else { break };
            values.extend_from_slice(row(index));
        }
        Ok(Self { width, values })
    }
}

fn check_rows(name: &'static str, values: &[f32], width: usize, fewest: usize) -> Result<(), SettingError> {
    // Beyond this, a squared distance overflows.
    const LARGEST: f32 = 1e15;
    SettingError::check("width", width, 1.., "at least 1")?;
    if !values.len().is_multiple_of(width) || values.len() / width < fewest {
        let found = format_args!("{} numbers in rows of {width}", values.len());
        return Err(SettingError::new(name, found, if fewest == 0 { "whole rows" } else { "one or more whole rows" }));
    }
    values.iter().try_for_each(|&value| SettingError::check(name, value, -LARGEST..=LARGEST, "from -1e15 to 1e15"))
}
