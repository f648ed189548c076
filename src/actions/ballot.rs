//! The few actions worth considering for one question, with the evidence for each.

use serde::{Deserialize, Serialize};

use super::contexts::Question;
use super::evidence::{EVIDENCE, Inquiry};
use super::future::When;
use super::knowledge::Knowledge;
use super::nominees::Nominees;
use super::recall::Recall;
use super::scene::NOTHING;
use crate::Label;
use crate::behaviour::ConditionalLogit;
use crate::learn::lanes::low_bits;

/// The most actions on a ballot.
pub(super) const CANDIDATES: usize = 12;
/// Evidence is stored in whole multiples of this.
const GRAIN: f32 = 1.0 / 32.0;

/// Turns the evidence for an action into its odds.
pub(super) type Judge = ConditionalLogit<EVIDENCE>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Candidate {
    action: Label,
    #[serde(with = "serde_arrays")]
    evidence: [i8; EVIDENCE],
}

/// Unused places come last, and hold [`NOTHING`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ballot([Candidate; CANDIDATES]);

impl Ballot {
    pub fn new(recall: &Recall, question: Question, when: When, knowledge: &Knowledge) -> Self {
        let inquiry = Inquiry::new(recall, question, when, knowledge);
        let habits = question.broad_contexts(recall.scene.style).map(|shape| inquiry.tallies[shape]);
        let nominees = Nominees::gather(recall, question, when, &knowledge.counts, habits);
        let mut candidates = [Candidate { action: NOTHING, evidence: [0; _] }; _];
        for (candidate, nominee) in candidates.iter_mut().zip(nominees.best::<CANDIDATES>(question)) {
            candidate.action = nominee.action;
            for (stored, value) in candidate.evidence.iter_mut().zip(&inquiry.evidence(nominee)) {
                *stored = low_bits((value / GRAIN).clamp(-127.0, 127.0)) as i8;
            }
        }
        Self(candidates)
    }

    fn entries(&self) -> impl Iterator<Item = (Label, [f32; EVIDENCE])> {
        self.0.iter().take_while(|candidate| candidate.action != NOTHING).map(|candidate| {
            let mut evidence = [0.0; EVIDENCE];
            evidence
                .iter_mut()
                .zip(&candidate.evidence)
                .for_each(|(value, &stored)| *value = f32::from(stored) * GRAIN);
            (candidate.action, evidence)
        })
    }

    /// Each action's odds against all that are not on the ballot.
    pub fn odds(&self, judge: &Judge) -> impl Iterator<Item = (Label, f32)> {
        self.entries().map(|(action, evidence)| (action, judge.odds(&evidence)))
    }

    pub fn teach(&self, judge: &mut Judge, answer: Label, rate: f32) {
        let mut entries = [(NOTHING, [0.0; EVIDENCE]); CANDIDATES];
        let count = entries.iter_mut().zip(self.entries()).map(|(slot, entry)| *slot = entry).count();
        judge.learn(entries[..count].iter().map(|(action, evidence)| (evidence, *action == answer)), rate);
    }
}
