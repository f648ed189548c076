//! The charts under the replay, each with its caption.

use minijinja::Value;

use super::curves::{Curves, Slice};
use crate::eval::{Guesses, Score, Scored, Scorer};
use crate::report::Chart;

const PLAYED: &str = "seconds of play";
/// The times at which error is measured, in horizons.
const REACHES: [f64; 8] = [0.2, 0.4, 0.7, 1.0, 1.5, 2.0, 2.5, 3.0];
/// The shares of outcomes that radii are asked to hold.
const SHARES: [f64; 6] = [0.1, 0.3, 0.5, 0.7, 0.9, 0.95];
/// A bin with fewer guesses than this shows only chance.
const FEWEST: usize = 25;

type Captioned = (Value, &'static str);

/// The tracker's misses at several times ahead, and how its stated chances held.
pub(super) struct Reliability<'a> {
    scorer: &'a Scorer<'a>,
    /// Ticks ahead; rows; and the summed misses of the tracker, of linear lead and of no prediction.
    misses: Vec<(usize, f64, [f64; 3])>,
    covered: [Guesses; SHARES.len()],
    hits: Guesses,
}

impl<'a> Reliability<'a> {
    pub fn new(scorer: &'a Scorer<'a>) -> Self {
        let mut misses: Vec<_> =
            REACHES.map(|reach| (scorer.questions.steps(reach * scorer.horizon()), 0.0, [0.0; 3])).into();
        misses.dedup();
        Self { scorer, misses, covered: Default::default(), hits: Guesses::default() }
    }

    pub fn add(&mut self, Scored { row, player, predictor, answer }: Scored<'_>) {
        let Some(forecast) = predictor.as_tracker().and_then(|tracker| tracker.forecast(player)) else { return };
        let (questions, horizon, radius) = (&self.scorer.questions, self.scorer.horizon(), self.scorer.hit_radius());
        let axes = self.scorer.axes(predictor);
        for (steps, rows, sums) in &mut self.misses {
            let Some(moved) = questions.movement(row, *steps) else { continue };
            let seconds = *steps as f64 * questions.tick;
            let misses = [
                (axes * forecast.position_in(seconds)).distance(moved.to),
                moved.lead_miss(seconds),
                moved.lead_miss(0.0),
            ];
            *rows += 1.0;
            sums.iter_mut().zip(misses).for_each(|(sum, miss)| *sum += miss);
        }
        if let Some(answer) = answer {
            for (covered, share) in self.covered.iter_mut().zip(SHARES) {
                covered.add(answer.miss <= forecast.radius_in(horizon, share), None);
            }
            self.hits.add(
                answer.aim_miss < radius,
                Some(forecast.chance_in(horizon, forecast.aim_in(horizon, radius), radius)),
            );
        }
    }

    fn by_horizon(&self, method: usize) -> impl Iterator<Item = (f64, f64)> {
        let point = move |(steps, rows, sums): &(usize, f64, [f64; 3])| {
            (*steps as f64 * self.scorer.questions.tick, sums[method] / rows)
        };
        [(0.0, 0.0)].into_iter().chain(self.misses.iter().map(point))
    }
}

pub(super) fn learning(tracker: &Curves<'_>, peers: &[(&str, Curves<'_>)]) -> Vec<Captioned> {
    let with_peers = |chart: Chart, figure: fn(&Slice) -> f64| {
        let chart = chart.line("tracker", tracker.points(figure));
        peers.iter().fold(chart, |chart, (name, peer)| chart.line(name, peer.points(figure)))
    };
    let mut charts = Vec::new();
    if tracker.slices.iter().any(|slice| slice.moves > 0.0) {
        let error = Chart::new("Error as the match goes on", PLAYED, "share of linear lead’s");
        let error =
            with_peers(error, |slice| slice.miss / slice.lead_miss).reference("linear lead", tracker.points(|_| 1.0));
        let hits =
            with_peers(Chart::new("Hits as the match goes on", PLAYED, "hit rate"), |slice| slice.hits / slice.moves);
        let hits = hits.reference("linear lead", tracker.points(|slice| slice.lead_hits / slice.moves));
        charts.push((
            error.value(),
            "Lower is better. The gun, the paper’s method and the Kalman filter are what one might use instead.",
        ));
        charts.push((hits.value(), "The share of aim points that came within the hit radius of the player."));
    }
    if tracker.slices.iter().any(|slice| slice.actions > 0.0) {
        let actions = Chart::new("Actions as the match goes on", PLAYED, "accuracy")
            .line("tracker", tracker.points(|slice| slice.actions_right / slice.actions))
            .reference("repeat the current action", tracker.points(|slice| slice.actions_repeated / slice.actions));
        charts.push((actions.value(), "How often the action at the horizon was named."));
    }
    if tracker.slices.iter().any(|slice| slice.goals_right > 0.0) {
        let goals = Chart::new("Goals as the match goes on", PLAYED, "accuracy")
            .line("tracker", tracker.points(|slice| slice.goals_right / slice.goals));
        charts.push((goals.value(), "How often the player’s next goal was named, however far off it still was."));
    }
    if tracker.slices.iter().any(|slice| slice.library.cases > 0) {
        let library = Chart::new("Library size and evictions", PLAYED, "cases")
            .line("held", tracker.totals(|slice| slice.library.cases as f64))
            .line("evicted so far", tracker.totals(|slice| slice.library.evictions as f64));
        charts.push((library.value(), "Once a library is full, each novel case evicts the one that is worth least."));
    }
    charts
}

pub(super) fn trust(score: &Score, reliability: &Reliability<'_>) -> Vec<Captioned> {
    let mut charts = Vec::new();
    let mut calibration = Chart::new("Calibration", "stated chance", "how often it came true").y_range(0.0, 1.0);
    if score.movement.is_some() {
        let by_horizon = Chart::new("Error by horizon", "seconds ahead", "mean miss")
            .dots("tracker", reliability.by_horizon(0))
            .dots("none", reliability.by_horizon(2))
            .reference("linear lead", reliability.by_horizon(1));
        charts.push((by_horizon.value(), "In the trace’s own unit of length. “None” is the last known position."));
        let covered =
            SHARES.into_iter().zip(reliability.covered).filter_map(|(share, held)| Some((share, held.accuracy()?)));
        calibration = calibration.dots("radius", covered);
    }
    for (name, guesses) in [("hit", reliability.hits), ("action", score.action), ("behaviour", score.behaviour)] {
        if guesses.reliability(FEWEST).next().is_some() {
            calibration = calibration.dots(name, guesses.reliability(FEWEST));
        }
    }
    let calibration = calibration.reference("perfect", [(0.0, 0.0), (1.0, 1.0)]);
    charts.push((calibration.value(), "Each line is a kind of chance that the tracker states. Above the diagonal it is too modest, and below it too sure."));
    charts
}
