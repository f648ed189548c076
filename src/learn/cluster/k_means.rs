//! k-means with immovable anchors, accelerated by the triangle inequality.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Clusters;
use crate::SettingError;
use crate::learn::vectors::distance_squared;

/// Centres barely move after this many rounds.
const MAX_ROUNDS: usize = 40;

/// What is known of one point without measuring again.
///
/// Elkan keeps a lower bound for every centre. One bound for all the others, as Hamerly keeps,
/// skips nearly as much, and its memory does not grow with the number of centres.
#[derive(Clone, Copy)]
struct Bounds {
    cluster: usize,
    /// The point is no further than this from its own centre.
    own: f32,
    /// It is no nearer than this to any other.
    other: f32,
}

/// Finds up to `count` centres for `points`, which are rows of `width` numbers.
///
/// The rows of `anchors` become the first centres, count towards `count`, and never move.
pub fn k_means(
    points: &[f32],
    width: usize,
    count: usize,
    anchors: &[f32],
    seed: u64,
) -> Result<Clusters, SettingError> {
    let mut clusters = Clusters::initial(points, width, count, anchors, &mut Pcg32::seed_from_u64(seed))?;
    let rows = || points.chunks_exact(width);
    let mut bounds: Vec<Bounds> = rows().map(|point| measure(&clusters, point)).collect();
    for _ in 0..MAX_ROUNDS {
        let shifts = recentre(&mut clusters, points, &bounds, anchors.len() / width);
        let largest = shifts.iter().copied().fold(0.0, f32::max);
        if largest == 0.0 {
            break;
        }
        let neighbours = neighbours(&clusters);
        for (point, bounds) in rows().zip(&mut bounds) {
            bounds.own += shifts[bounds.cluster];
            bounds.other -= largest;
            if bounds.own > bounds.other {
                *bounds = remeasure(&clusters, point, bounds.cluster, &neighbours[bounds.cluster]);
            }
        }
    }
    Ok(clusters)
}

fn measure(clusters: &Clusters, point: &[f32]) -> Bounds {
    let mut bounds = Bounds { cluster: 0, own: f32::INFINITY, other: f32::INFINITY };
    for (cluster, centre) in clusters.centres().enumerate() {
        bounds.offer(cluster, distance_squared(point, centre));
    }
    bounds.rooted()
}

/// As [`measure`], but stops at the first centre too far from the point's `old` one to matter.
fn remeasure(clusters: &Clusters, point: &[f32], old: usize, neighbours: &Neighbours) -> Bounds {
    let mut bounds = Bounds { cluster: old, own: distance_squared(point, clusters.centre(old)), other: f32::INFINITY };
    let from_old = bounds.own.sqrt();
    for &(distance, cluster) in &neighbours.nearest {
        if distance > 2.0 * from_old {
            bounds.other = bounds.other.min((distance - from_old) * (distance - from_old));
            return bounds.rooted();
        }
        bounds.offer(cluster, distance_squared(point, clusters.centre(cluster)));
    }
    if neighbours.is_complete { bounds.rooted() } else { measure(clusters, point) }
}

impl Bounds {
    fn offer(&mut self, cluster: usize, distance_squared: f32) {
        if distance_squared < self.own {
            *self = Self { cluster, own: distance_squared, other: self.own };
        } else {
            self.other = self.other.min(distance_squared);
        }
    }

    fn rooted(self) -> Self {
        Self { own: self.own.sqrt(), other: self.other.sqrt(), ..self }
    }
}

/// The other centres closest to one centre, nearest first.
struct Neighbours {
    nearest: Vec<(f32, usize)>,
    is_complete: bool,
}

fn neighbours(clusters: &Clusters) -> Vec<Neighbours> {
    const KEPT: usize = 24;
    let by_distance = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    let mut distances = Vec::new();
    let around = |(own, centre): (usize, &[f32])| {
        distances.clear();
        distances.extend(clusters.centres().map(|other| distance_squared(centre, other)).zip(0..));
        distances.swap_remove(own);
        let is_complete = distances.len() <= KEPT;
        if !is_complete {
            distances.select_nth_unstable_by(KEPT, by_distance);
            distances.truncate(KEPT);
        }
        distances.sort_unstable_by(by_distance);
        Neighbours {
            nearest: distances.iter().map(|&(distance, cluster)| (distance.sqrt(), cluster)).collect(),
            is_complete,
        }
    };
    clusters.centres().enumerate().map(around).collect()
}

/// Moves each free centre to the mean of its points, and returns how far each went.
fn recentre(clusters: &mut Clusters, points: &[f32], bounds: &[Bounds], anchors: usize) -> Vec<f32> {
    let width = clusters.width;
    let mut sums = vec![0.0; clusters.values.len()];
    let mut members = vec![0.0; clusters.count()];
    for (point, bounds) in points.chunks_exact(width).zip(bounds) {
        members[bounds.cluster] += 1.0;
        sums[bounds.cluster * width..].iter_mut().zip(point).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    let mut shifts = vec![0.0; members.len()];
    for cluster in (anchors..members.len()).filter(|&cluster| members[cluster] > 0.0) {
        let mean: Vec<f32> =
            sums[cluster * width..][..width].iter().map(|sum| (sum / members[cluster]) as f32).collect();
        shifts[cluster] = distance_squared(&mean, clusters.centre(cluster)).sqrt();
        clusters.values[cluster * width..][..width].copy_from_slice(&mean);
    }
    shifts
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn skipping_by_bounds_changes_no_centre() {
        let mut random = Pcg32::seed_from_u64(3);
        let points: Vec<f32> = (0..6000).map(|_| random.random()).collect();
        let anchors = [0.5, 0.5, 0.5];
        let mut plain = Clusters::initial(&points, 3, 60, &anchors, &mut Pcg32::seed_from_u64(1)).unwrap();
        for _ in 0..MAX_ROUNDS {
            let bounds: Vec<Bounds> = points.chunks(3).map(|point| measure(&plain, point)).collect();
            recentre(&mut plain, &points, &bounds, 1);
        }
        assert_eq!(k_means(&points, 3, 60, &anchors, 1).unwrap(), plain);
    }
}
