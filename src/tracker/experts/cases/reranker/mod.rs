//! Weighs each recalled case, and shifts its future to fit the present.
//!
//! A small network does this from how the case differs from now. It sees nothing of any one level or player, so it is
//! fitted once, by `fit/reranker.py`. Eight cases go through it at a time, one in each lane.

mod features;

pub(crate) use features::{Batch, CaseFeatures, DIRECTIONS, QueryFeatures};

use super::case::Kind;
use super::neighbours::Query;
use crate::learn::dense::{Fitted, RECTIFIED, add_rectified, features, group, layer, rectified};
use crate::learn::lanes::{LANES, Lanes, wide, within};
use crate::tracker::forecast::futures::Future;
use crate::tracker::path::{HORIZON, NEAR, Near, ORDER, Path};

const HIDDEN: usize = 32;
/// The logarithms of a weight half way to the horizon, and at it in the median and in the distribution. Then pulls,
/// across and upwards: towards the estimate in the median and in the distribution, and along each other direction.
const OUTPUTS: usize = 5 + 2 * DIRECTIONS;
const SUMMARY_HIDDEN: usize = 32;
/// The size of the last correction, in agilities, for an output of 1.
const EXTRA: f32 = 0.2;
/// Limits, which hold for play unlike any that was fitted.
const LARGEST_FEATURE: f32 = 4.0;
const LARGEST_LOG_WEIGHT: f32 = 20.0;
const LARGEST_PULL: f32 = 1.5;
/// How much of a future's shift applies at each knot.
const SHIFT_BY_KNOT: Lanes = Lanes([0.12, 0.38, 0.69, 1.0, 1.0, 1.0, 1.0, 1.0]);
/// How far a place case has gone back onto its old route, at each knot beyond the horizon.
const RETURN_BY_KNOT: Lanes = Lanes([0.0, 0.0, 0.0, 0.0, 0.3, 0.55, 0.7, 0.8]);
/// How far each knot's weight is from the one half way towards the one at the horizon.
const LATENESS: Lanes = Lanes([0.0, 0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0]);

features! {
    /// Of all the futures together, at the horizon. Each length is a logarithm, in agilities.
    SummaryFeatures<f32> {
        weight: 1,
        place_share: 1,
        spread: 1,
        /// How far their median is from the prior, across and upwards.
        surprise: 2,
        prior_miss: 1,
        agility: 1,
        is_still: 1,
        median: 3,
        /// The weighted mean of the cases' hidden units.
        hidden: 32,
    }
}

struct Layers {
    query: layer!(QueryFeatures::COUNT, HIDDEN),
    case: layer!(CaseFeatures::COUNT, HIDDEN),
    output: layer!(HIDDEN, OUTPUTS),
    summary: layer!(SummaryFeatures::COUNT + QueryFeatures::COUNT, SUMMARY_HIDDEN),
    confidence: layer!(SUMMARY_HIDDEN, LANES),
}

static LAYERS: Layers = {
    let names = [QueryFeatures::NAMES, CaseFeatures::NAMES, SummaryFeatures::NAMES];
    let mut file = Fitted::new(include_bytes!("reranker.bin"), &names);
    Layers {
        query: file.layer(),
        case: file.layer(),
        output: file.layer(),
        summary: file.layer(),
        confidence: file.layer(),
    }
};

/// The network, primed with what is the same for every case.
pub(crate) struct Reranker {
    query: [f32; QueryFeatures::COUNT],
    bias: [f32; HIDDEN],
    /// The weighted sums of the hidden units of the cases so far.
    pooled: [Lanes; HIDDEN],
}

/// What the reranker makes of all the futures together.
pub(crate) struct Confidence {
    /// How far to go from the estimate to their median, across and upwards; and a further correction, in agilities.
    pub trust: [f32; 2],
    pub extra: Near,
    /// Their share of the distribution.
    pub share: f32,
    /// The expected miss, as a multiple of the prior's.
    pub miss: f32,
}

impl Reranker {
    pub fn new(query: &QueryFeatures) -> Self {
        let query = query.flatten();
        let bias = LAYERS.query.forward::<{ HIDDEN / LANES }>(&query);
        Self { query, bias, pooled: [Lanes::ZERO; HIDDEN] }
    }

    /// Weighs and shifts the `futures` that `batch` describes, and gives each a twin for the median.
    ///
    /// The twin may be drawn further towards the estimate, which steadies a median but would blur a fork.
    #[inline(always)]
    pub fn rerank(&mut self, query: &Query, batch: &Batch, kind: Kind, futures: &mut [Future], twins: &mut [Future]) {
        let (features, directions) = CaseFeatures::new(query, batch, kind);
        let hidden = LAYERS.case.forward_lanes::<{ group(8) }>(
            &features.flatten(),
            &self.bias,
            [-LARGEST_FEATURE, LARGEST_FEATURE],
        );
        let outputs = LAYERS.output.forward_lanes::<{ group(7) }>(&hidden, &LAYERS.output.bias, RECTIFIED);
        let mut weights = [Lanes::ZERO; 3];
        for (weight, output) in weights.iter_mut().zip(outputs) {
            *weight = output.within(LARGEST_LOG_WEIGHT).rough_exp2();
        }
        let pooling = weights[1].zip(ORDER, |weight, lane| if lane < futures.len() as f32 { weight } else { 0.0 });
        add_rectified(&mut self.pooled, &hidden, pooling);
        let (frame, horizon, pulls) = (&query.situation.frame, query.knots.time(HORIZON), outputs[3..].as_chunks().0);
        let mut shift = Path::default();
        for (direction, pull) in directions[1..].iter().zip(&pulls[2..]) {
            shift = shift + pulled(direction, pull);
        }
        let twin_shift = frame.world_path(&(shift + pulled(&directions[0], &pulls[0]))) * horizon;
        let shift = frame.world_path(&(shift + pulled(&directions[0], &pulls[1]))) * horizon;
        let to_route = batch.offset - batch.expected * horizon;
        for (lane, (future, twin)) in futures.iter_mut().zip(twins).enumerate().take(LANES) {
            let Future { path, weight } = *future;
            let path = path + Path::splat(to_route.at(lane)) * RETURN_BY_KNOT;
            for (future, shift, late) in [(twin, &twin_shift, weights[1]), (future, &shift, weights[2])] {
                future.path = path + Path::splat(shift.at(lane)) * (SHIFT_BY_KNOT - RETURN_BY_KNOT);
                future.weight =
                    weight * (LATENESS * late.0[lane] + (Lanes::splat(1.0) - LATENESS) * weights[0].0[lane]);
            }
        }
    }

    /// The mean of the hidden units, given the futures' total `weight`.
    pub fn hidden(&self, weight: f32) -> [f32; HIDDEN] {
        self.pooled.map(|sum| sum.sum() / (weight + 1e-9))
    }

    pub fn confidence(&self, summary: &SummaryFeatures) -> Confidence {
        let outputs = wide(
            #[inline(always)]
            || {
                let mut inputs = [0.0; SummaryFeatures::COUNT + QueryFeatures::COUNT];
                for (input, feature) in inputs.iter_mut().zip(summary.flatten()) {
                    *input = within(feature, LARGEST_FEATURE);
                }
                inputs[SummaryFeatures::COUNT..].copy_from_slice(&self.query);
                let hidden = rectified(LAYERS.summary.forward::<{ SUMMARY_HIDDEN / LANES }>(&inputs));
                Lanes(LAYERS.confidence.forward::<1>(&hidden)).within(8.0)
            },
        );
        let odds = outputs.rough_exp2();
        let [across, upwards, share, ..] = (odds / (odds + 1.0)).0;
        let growth = |knot: usize| SHIFT_BY_KNOT.0[knot] * NEAR as f32 / (knot + 1) as f32;
        let extra = std::array::from_fn(|index| outputs.0[4 + index / NEAR] * EXTRA * growth(index % NEAR));
        Confidence { trust: [1.2 * across, 1.2 * upwards], extra, share, miss: odds.0[3] }
    }
}

#[inline(always)]
fn pulled(direction: &Path, [across, upwards]: &[Lanes; 2]) -> Path {
    let across = across.within(LARGEST_PULL);
    direction.times(&Path([across, across, upwards.within(LARGEST_PULL)]))
}
