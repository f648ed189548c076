//! Gradient-boosted decision trees, the judge's sharpest eye: they find a tell in any range of any feature.

use rand::RngExt;
use rand_pcg::Pcg32;

const TREES: usize = 150;
const DEPTH: usize = 3;
const SHRINKAGE: f32 = 0.08;
/// Candidate thresholds are this many quantiles of each feature.
const BINS: usize = 32;
/// The chance that a tree may use a given feature, and a given clip.
const FEATURE_SHARE: f64 = 0.3;
const CLIP_SHARE: f64 = 0.7;
/// Added to a leaf's curvature, so that a handful of clips cannot give it an extreme value.
const CAUTION: f32 = 3.0;

enum Node {
    Leaf(f32),
    Split { feature: usize, threshold: f32, sides: Box<[Node; 2]> },
}

impl Node {
    fn value(&self, features: &[f32]) -> f32 {
        match self {
            Self::Leaf(value) => *value,
            Self::Split { feature, threshold, sides } => {
                sides[usize::from(features[*feature] > *threshold)].value(features)
            }
        }
    }
}

pub(super) struct Trees(Vec<Node>);

impl Trees {
    /// Minimises the logistic loss over `clips`: each a row of features and its class.
    pub fn fit(clips: &[(&[f32], bool)], rng: &mut Pcg32) -> Self {
        let width = clips.first().map_or(0, |(features, _)| features.len());
        let columns: Vec<Column> = (0..width).map(|feature| Column::new(feature, clips)).collect();
        let mut odds = vec![0.0; clips.len()];
        let grow_one = |_| {
            let slopes: Vec<Slope> =
                odds.iter().zip(clips).map(|(&odds, &(_, class))| Slope::new(odds, class)).collect();
            let allowed: Vec<&Column> = columns.iter().filter(|_| rng.random_bool(FEATURE_SHARE)).collect();
            let rows: Vec<usize> = (0..clips.len()).filter(|_| rng.random_bool(CLIP_SHARE)).collect();
            let tree = grow(&rows, &allowed, &slopes, DEPTH);
            odds.iter_mut().zip(clips).for_each(|(odds, (features, _))| *odds += tree.value(features));
            tree
        };
        Self((0..TREES).map(grow_one).collect())
    }

    /// The probability of the class `true`.
    pub fn predict(&self, features: &[f32]) -> f32 {
        probability(self.0.iter().map(|tree| tree.value(features)).sum())
    }
}

fn probability(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}

/// One feature of every clip, as the number of thresholds that it exceeds.
struct Column {
    feature: usize,
    thresholds: [f32; BINS - 1],
    bins: Vec<u8>,
}

impl Column {
    fn new(feature: usize, clips: &[(&[f32], bool)]) -> Self {
        let values = clips.iter().map(|(features, _)| features[feature]);
        let mut sorted: Vec<f32> = values.clone().collect();
        sorted.sort_by(f32::total_cmp);
        let thresholds: [f32; BINS - 1] = std::array::from_fn(|bin| sorted[(bin + 1) * (sorted.len() - 1) / BINS]);
        let bins = values.map(|value| thresholds.partition_point(|&threshold| value > threshold) as u8).collect();
        Self { feature, thresholds, bins }
    }
}

/// The loss's first and second derivatives, for one clip or summed over many.
#[derive(Clone, Copy, Default)]
struct Slope {
    first: f32,
    second: f32,
}

impl Slope {
    fn new(odds: f32, class: bool) -> Self {
        let probability = probability(odds);
        Self { first: probability - f32::from(class), second: probability * (1.0 - probability) }
    }

    fn plus(self, other: Self, sign: f32) -> Self {
        Self { first: self.first + sign * other.first, second: self.second + sign * other.second }
    }

    /// Newton's step for these clips.
    fn step(self) -> f32 {
        -self.first / (self.second + CAUTION)
    }

    /// How much that step lowers their loss.
    fn gain(self) -> f32 {
        -self.first * self.step()
    }
}

fn grow(rows: &[usize], columns: &[&Column], slopes: &[Slope], depth: usize) -> Node {
    let total = rows.iter().fold(Slope::default(), |sum, &row| sum.plus(slopes[row], 1.0));
    let (mut best, mut best_gain) = (None, total.gain());
    for column in columns.iter().filter(|_| depth > 0) {
        let mut histogram = [Slope::default(); BINS];
        for &row in rows {
            let bin = &mut histogram[usize::from(column.bins[row])];
            *bin = bin.plus(slopes[row], 1.0);
        }
        let mut below = Slope::default();
        for (bin, &slope) in histogram[..BINS - 1].iter().enumerate() {
            below = below.plus(slope, 1.0);
            let gain = below.gain() + total.plus(below, -1.0).gain();
            if gain > best_gain {
                (best, best_gain) = (Some((column, bin)), gain);
            }
        }
    }
    let Some((column, bin)) = best else { return Node::Leaf(SHRINKAGE * total.step()) };
    let (below, above): (Vec<usize>, Vec<usize>) = rows.iter().partition(|&&row| usize::from(column.bins[row]) <= bin);
    let sides = Box::new([below, above].map(|side| grow(&side, columns, slopes, depth - 1)));
    Node::Split { feature: column.feature, threshold: column.thresholds[bin], sides }
}
