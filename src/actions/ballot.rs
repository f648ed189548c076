//! The few actions worth considering for one question, with the evidence for each.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::body::measure;
use super::contexts::{CONTEXTS, Context, Question};
use super::counts::Tally;
use super::knowledge::Knowledge;
use super::recall::{Recall, WITNESSES};
use super::scene::{NOTHING, Scene, Style};
use crate::Label;
use crate::behaviour::Choice;

/// The most actions on a ballot.
pub(super) const CANDIDATES: usize = 12;
/// How many numbers speak for or against each.
pub(super) const EVIDENCE: usize = 32;
/// Evidence is stored in whole multiples of this.
const GRAIN: f32 = 1.0 / 32.0;
const LEARNING_RATE: f32 = 0.03;
/// Room for the current action, each witness's answer, and the followers of three contexts.
const NOMINEES: usize = 1 + WITNESSES + 31;

type Tallies<'a> = [Option<&'a Tally>; CONTEXTS];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ballot {
    /// Then [`NOTHING`].
    actions: [Label; CANDIDATES],
    evidence: [[i8; EVIDENCE]; CANDIDATES],
}

/// An action that something speaks for.
#[derive(Clone, Copy)]
struct Nominee {
    action: Label,
    /// The witnesses' weight, and their number.
    weight: f32,
    votes: f32,
    /// The weight of those who did it a beat sooner.
    sooner: f32,
    /// All its support, by which the ballot is filled.
    support: f32,
}

struct Nominees([Nominee; NOMINEES], usize);

impl Nominees {
    fn find(&mut self, action: Label) -> Option<&mut Nominee> {
        self.0[..self.1].iter_mut().find(|nominee| nominee.action == action)
    }

    fn nominate(&mut self, action: Label, support: f32) -> &mut Nominee {
        let place =
            self.0[..self.1].iter().position(|nominee| nominee.action == action).unwrap_or(self.1.min(NOMINEES - 1));
        self.1 = self.1.max(place + 1);
        let nominee = &mut self.0[place];
        (nominee.action, nominee.support) = (action, nominee.support + support);
        nominee
    }

    fn gather(recall: &Recall, question: Question, (beats, slack): (f32, f32), tallies: &Tallies) -> Self {
        let blank = Nominee { action: NOTHING, weight: 0.0, votes: 0.0, sooner: 0.0, support: 0.0 };
        let (mut all, current) = (Self([blank; NOMINEES], 0), recall.scene.action());
        // The current action is always on the ballot, unless the question is what will replace it.
        all.nominate(current, if question == Question::Change { f32::MIN } else { f32::MAX });
        for witness in &recall.witnesses {
            let answer = match question {
                Question::Change => witness.future.first_change().map(|(action, _)| action),
                _ => witness.future.at(beats, slack, current),
            };
            if let Some(action) = answer.filter(|_| witness.weight > 0.0) {
                let nominee = all.nominate(action, witness.weight);
                (nominee.weight, nominee.votes) = (nominee.weight + witness.weight, nominee.votes + 1.0);
            }
        }
        for (tally, share) in [(tallies[0], 0.2), (tallies[1], 0.4), (tallies[6], 0.4)] {
            for (tally, (action, count)) in
                tally.iter().flat_map(|tally| tally.followers().map(move |follower| (tally, follower)))
            {
                all.nominate(action, share * count / (tally.total() + 1.0));
            }
        }
        for witness in recall.witnesses.iter().filter(|_| question != Question::Change) {
            if let Some(nominee) = witness.future.at(beats - 1.0, slack, current).and_then(|action| all.find(action)) {
                nominee.sooner += witness.weight;
            }
        }
        all.0[..all.1].sort_unstable_by(|a, b| b.support.total_cmp(&a.support).then(a.action.cmp(&b.action)));
        all.1 -= usize::from(question == Question::Change);
        all
    }
}

/// The chance of `action` under each context. One that is seldom seen leans on the first, which is the most general.
pub(super) fn chances(tallies: &Tallies, action: Label) -> [f32; CONTEXTS] {
    let smooth = |tally: Option<&Tally>, prior: f32, strength: f32| {
        tally.map_or(prior, |tally| (tally.count(action) + strength * prior) / (tally.total() + strength))
    };
    let general = smooth(tallies[0], 0.2, 2.0);
    from_fn(|shape| if shape == 0 { general } else { smooth(tallies[shape], general, 1.5) })
}

/// Roughly log₂, read from the bits: exact at powers of two and straight between them, which is all that evidence needs.
fn rough_log(value: f32) -> f32 {
    (value.to_bits() as i32).wrapping_sub(1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// From 0 for a share of nothing to about 2 for the whole.
fn log_share(share: f32) -> f32 {
    0.35 * rough_log(1.0 + 50.0 * share)
}

/// How far each context is believed for this player: in proportion to the likelihood of their recent play under it.
fn beliefs(scene: &Scene, question: Question, knowledge: &Knowledge) -> [f32; CONTEXTS] {
    let owner = knowledge.owners.get(scene.owner).filter(|_| scene.style != Style::Bodily);
    let Some(records) = owner.map(|owner| owner.records[question.kind()]) else { return [0.0; CONTEXTS] };
    let best = records.into_iter().fold(f32::MIN, f32::max);
    let likelihoods = records.map(|record| libm::expf(record - best));
    let total: f32 = likelihoods.iter().sum();
    likelihoods.map(|likelihood| likelihood / total)
}

impl Ballot {
    /// `time` is the beats from the recall to the time asked about, and the slack in that.
    pub fn new(recall: &Recall, question: Question, time: (f32, f32), knowledge: &Knowledge) -> Self {
        let scene = &recall.scene;
        let tallies = Context::all(scene, question)
            .map_or([None; CONTEXTS], |all| all.map(|context| knowledge.counts.get(&context)));
        let successors = Context::all(scene, Question::Change)
            .and_then(|all| knowledge.counts.get(&all[if scene.style == Style::Bodily { 6 } else { 1 }]));
        let beliefs = beliefs(scene, question, knowledge);
        let share =
            |tally: Option<&Tally>, action| tally.map_or(0.0, |tally| tally.count(action) / (tally.total() + 2.0));
        let confidence = 0.15 * rough_log(recall.odds + 1e-3);
        let experience = 0.3 * rough_log(1.0 + successors.map_or(0.0, Tally::total)) - 0.7;
        let airborne = scene.measure(measure::AIRBORNE);
        let landed = airborne * (0.5 + 0.25 * (time.0 - scene.measure(measure::LANDING))).clamp(0.0, 1.0);
        let distance = if question == Question::Change { 0.0 } else { 0.5 * rough_log(time.0 / 5.0) };

        let nominees = Nominees::gather(recall, question, time, &tallies);
        let mut ballot = Self { actions: [NOTHING; CANDIDATES], evidence: [[0; EVIDENCE]; CANDIDATES] };
        for (place, nominee) in nominees.0[..nominees.1.min(CANDIDATES)].iter().enumerate() {
            let (action, weight) = (nominee.action, log_share(nominee.weight));
            let stays = f32::from(action == scene.action());
            let believed = match scene.style {
                Style::Bodily => 0.0,
                _ => {
                    0.35 * rough_log(
                        0.001
                            + chances(&tallies, action)
                                .iter()
                                .zip(beliefs)
                                .map(|(chance, belief)| chance * belief)
                                .sum::<f32>(),
                    ) + 2.0
                }
            };
            let succeeds = log_share(share(successors, action));
            let mut evidence = [0.0; EVIDENCE];
            evidence[..CONTEXTS].copy_from_slice(&tallies.map(|tally| log_share(share(tally, action))));
            evidence[CONTEXTS..].copy_from_slice(&[
                weight,
                log_share(nominee.votes / WITNESSES as f32),
                log_share(nominee.sooner),
                believed,
                1.0,
                nominee.weight,
                weight * confidence,
                confidence,
                experience,
                succeeds,
                succeeds * landed,
                f32::from(action == scene.changes[1]),
                f32::from(action == scene.changes[2]),
                stays,
                stays * experience,
                stays * confidence,
                stays * distance,
                stays * 0.35 * rough_log(1.0 + scene.held()),
                stays * landed,
                stays * (airborne - landed),
                stays * scene.closeness(),
                stays * f32::from(scene.measure(measure::UNHURT) <= scene.held()),
            ]);
            ballot.actions[place] = action;
            ballot.evidence[place] = evidence.map(|value| (value / GRAIN) as i8);
        }
        ballot
    }

    fn entries(&self) -> impl Iterator<Item = (Label, [f32; EVIDENCE])> {
        let used = self.actions.iter().zip(&self.evidence).take_while(|&(&action, _)| action != NOTHING);
        used.map(|(&action, evidence)| (action, evidence.map(|value| f32::from(value) * GRAIN)))
    }

    /// Each action's odds against all that are not on the ballot.
    pub fn odds(&self, judge: &Choice<EVIDENCE>) -> impl Iterator<Item = (Label, f32)> {
        self.entries().map(|(action, evidence)| (action, judge.odds(&evidence)))
    }

    pub fn teach(&self, judge: &mut Choice<EVIDENCE>, answer: Label) {
        let mut entries = [(NOTHING, [0.0; EVIDENCE]); CANDIDATES];
        let count = entries.iter_mut().zip(self.entries()).map(|(slot, entry)| *slot = entry).count();
        judge.learn(entries[..count].iter().map(|(action, evidence)| (evidence, *action == answer)), LEARNING_RATE);
    }
}
