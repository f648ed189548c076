//! Reading what format version 1 saved. Cases, counts and players carry over, and so do the judges of play without bodies.

use serde::{Deserialize, Deserializer};

use super::ballot::Judge;
use super::contexts::{Context, Question};
use super::counts::Counts;
use super::evidence::EVIDENCE;
use super::future::Future;
use super::knowledge::{Cases, Knowledge};
use super::measures::{MEASURES, Measure, Measures};
use super::owners::Owners;
use super::priors::{self, Family};
use super::recall::{Recall, Witness};
use super::scene::{NOTHING, Scene, Style};
use super::trials::Trials;
use crate::cases::CaseId;
use crate::{Label, Labels};

/// A field that version 1 laid out differently.
pub(super) trait Migrate: Sized {
    type Old;

    fn migrate(old: Self::Old) -> Self;
}

/// For `deserialize_with` on such a field.
pub(super) fn migrated<'de, D, New>(input: D) -> Result<New, D::Error>
where
    D: Deserializer<'de>,
    New: Migrate<Old: Deserialize<'de>> + Deserialize<'de>,
{
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Old<T>(T);

    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Now<T>(T);

    impl<T: Migrate> From<Old<T::Old>> for Now<T> {
        fn from(old: Old<T::Old>) -> Self {
            Self(T::migrate(old.0))
        }
    }

    crate::format::changed::<2, Old<New::Old>, D, Now<New>>(input).map(|now| now.0)
}

impl Migrate for Measures {
    type Old = [i16; 16];

    fn migrate(old: [i16; 16]) -> Self {
        let mut measures = Self([0; MEASURES]);
        measures.0[..old.len()].copy_from_slice(&old);
        // The new measures take their usual values.
        measures.set(Measure::Closing, 4.0 / (1.0 + measures.get(Measure::RivalDistance) / 2.0));
        measures.set(Measure::RivalReeling, 1.0);
        measures
    }
}

#[derive(Deserialize)]
pub(super) struct RecallV1 {
    scene: Scene,
    made: f64,
    /// Nearest first, with weights that sum to 1.
    witnesses: [(CaseId, f32, Future); 32],
    odds: f32,
}

impl Migrate for Option<Recall> {
    type Old = Option<RecallV1>;

    fn migrate(old: Self::Old) -> Self {
        let RecallV1 { scene, made, witnesses, odds } = old?;
        // A perfect match had these odds.
        let likeness = odds / 2.7e7;
        let witnesses = witnesses.into_iter().map(|(_, weight, future)| Witness { weight: weight * likeness, future });
        Some(Recall::new(scene, made, witnesses))
    }
}

/// When it was made, how far ahead, the question, the scene, the ballot, and the cases recalled.
type TrialV1 = (f64, f32, Question, Scene, ([Label; 12], [[i8; 32]; 12]), Option<[CaseId; 32]>);

impl Migrate for Trials {
    type Old = [Option<TrialV1>; 12];

    /// The few forecasts that were waiting to be checked are not.
    fn migrate(_: Self::Old) -> Self {
        Self::default()
    }
}

/// Weights, and the experience behind them.
type ChoiceV1 = ([f32; 32], [f32; 32]);

#[derive(Deserialize)]
pub(super) struct KnowledgeV1 {
    cases: Cases,
    counts: Counts,
    owners: Owners,
    /// For each of the first three families, the likeness of cases and a judge for each kind of question.
    judgements: [(ChoiceV1, [ChoiceV1; Question::KINDS]); 3],
}

impl Migrate for Option<Box<Knowledge>> {
    type Old = Option<KnowledgeV1>;

    fn migrate(old: Self::Old) -> Self {
        let KnowledgeV1 { cases, mut counts, owners, judgements } = old?;
        counts.retain(|context| !has_lapsed(context));
        // Bodily play has other evidence now, for which the starting weights are better than any learned ones.
        let mut judges = priors::JUDGES.map(|family| family.map(Judge::new));
        for family in [Family::Unplaced, Family::Turns] {
            judges[family as usize] = judgements[family as usize].1.map(|(weights, _)| judge(weights));
        }
        let actions = cases.ids().flat_map(|id| cases.views(id)).map(|(scene, _)| scene.action().index() + 1).max();
        let mut knowledge = Knowledge { cases, counts, portraits: Default::default(), owners, judges };
        knowledge.repaint(actions.unwrap_or(0).min(Labels::MAX));
        Some(Box::new(knowledge))
    }
}

/// Whether these counts were kept under a summary that bodily play no longer makes.
fn has_lapsed(context: &Context) -> bool {
    let is_timed = context.style == Style::Bodily && context.knot > 0;
    is_timed && (matches!(context.shape, 1 | 4 | 5 | 6 | 8) || (context.shape == 7 && context.setting == NOTHING))
}

fn judge(old: [f32; 32]) -> Judge {
    let mut weights = [0.0; EVIDENCE];
    // The evidence is in the same order, without its 23rd number and with more at the end.
    weights[..22].copy_from_slice(&old[..22]);
    weights[22..31].copy_from_slice(&old[23..]);
    Judge::new(weights)
}

#[test]
fn a_judge_keeps_the_weight_of_each_piece_of_evidence() {
    let judge = judge(std::array::from_fn(|at| at as f32 / 32.0));
    let weight = |at: usize| {
        let odds = judge.odds(&std::array::from_fn(|other| f32::from(other == at)));
        libm::roundf(32.0 * libm::logf(odds))
    };
    // The believed contexts, the first and the last of the old evidence for staying, and the first that is new.
    assert_eq!([super::evidence::BELIEVED, 22, 30, 31].map(weight), [16.0, 23.0, 31.0, 0.0]);
}
