//! What is asked, and the short summaries of a scene under which its answers are counted.

use super::question::Question;
use crate::Label;
use crate::actions::intake::measures::Measure;
use crate::actions::intake::measures::Measure::*;
use crate::actions::intake::scene::{Mode, NOTHING, Scene};

/// How many contexts a scene has.
pub const CONTEXTS: usize = 10;
/// Two of them in placed play: the current action with its age, and the height with the climb.
pub const BY_AGE: usize = 2;
const BY_FLIGHT: usize = 9;
/// The owner of counts that all players share.
pub const EVERYONE: u16 = u16::MAX;

/// The key of one set of counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context {
    /// The lookahead, or 0 for the next different action.
    pub lookahead: u16,
    pub mode: Mode,
    /// Which of the scene's contexts this is.
    pub shape: u8,
    pub owner: u16,
    pub number: u16,
    pub labels: [Label; 4],
    /// The game's own context.
    pub setting: Label,
}

impl Context {
    /// The contexts under which the answers to `question` are counted.
    pub fn all(scene: &Scene, question: Question) -> [Option<Self>; CONTEXTS] {
        let summaries = match (question, scene.mode) {
            // The counts for one turn say nothing of another.
            (Question::Between(_), Mode::Turn | Mode::Reply) => return [None; _],
            (Question::Change, Mode::Placed) => of_body_at_change(scene),
            (_, Mode::Placed) => of_body(scene),
            _ => of_sequence(scene, question == Question::Change),
        };
        let lookahead = question.lookahead();
        std::array::from_fn(|shape| {
            let (owner, number, labels) = summaries[shape]?;
            let setting = if matches!(shape, 3 | 7) { scene.context } else { NOTHING };
            Some(Self { lookahead, mode: scene.mode, shape: shape as u8, owner, number, labels, setting })
        })
    }

    /// The contexts that are seen so often that their answers deserve a place on the shortlist.
    pub fn broad(question: Question, mode: Mode) -> [usize; 3] {
        if mode == Mode::Placed && question != Question::Change { [1, BY_AGE, BY_FLIGHT] } else { [0, 1, 6] }
    }

    /// The one of [`Self::all`] that counts what has replaced the current action, for any player.
    pub fn successors(scene: &Scene) -> Self {
        Self { lookahead: 0, mode: scene.mode, shape: 2, ..Self::continuation(scene.action(), 0) }
    }

    /// What players were doing so many `beats` after they began `action`.
    pub fn continuation(action: Label, beats: u16) -> Self {
        Self {
            lookahead: beats,
            mode: Mode::Placed,
            shape: CONTEXTS as u8,
            owner: EVERYONE,
            number: 0,
            labels: one(action),
            setting: NOTHING,
        }
    }

    /// The same on every platform, so that the same counts are kept.
    pub fn hash(&self) -> u32 {
        let join = |parts: [u16; 4]| parts.into_iter().fold(0u64, |word, part| word << 16 | u64::from(part));
        let head = join([self.lookahead, u16::from_le_bytes([self.mode as u8, self.shape]), self.owner, self.number]);
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mix(mix(head)
            .wrapping_add(self.setting.0.into())
            .rotate_left(17)
            .wrapping_add(join(self.labels.map(|label| label.0))))
            >> 32) as u32
    }
}

/// The owner, number and labels of each context. The game's own context joins the fourth and the eighth.
type Summaries = [Option<(u16, u16, [Label; 4])>; CONTEXTS];

const NONE: [Label; 4] = [NOTHING; 4];

/// The first is the player's habit in general, and the rest are n-grams of their play and the rival's.
fn of_sequence(scene: &Scene, is_change: bool) -> Summaries {
    let Scene { owner: own, changes: [now, last, earlier], steps, rival_steps: [rival, rival_last], .. } = *scene;
    [
        (own, 0, NONE),
        (own, 0, one(now)),
        // Changes are counted once for each action, so its age says nothing.
        (EVERYONE, if is_change { 0 } else { age(scene) }, one(now)),
        (own, 0, NONE),
        (own, 0, [now, last, if is_change { earlier } else { NOTHING }, NOTHING]),
        (own, 0, one(rival)),
        (own, 0, two(now, rival)),
        (own, 0, [now, rival, steps[1], rival_last]),
        (own, 0, two(now, if is_change { last } else { steps[1] })),
        (own, 0, steps),
    ]
    .map(Some)
}

/// These are counted on every beat, so there are no more of them than help.
fn of_body(scene: &Scene) -> Summaries {
    let Scene { owner: own, changes: [now, last, _], .. } = *scene;
    [
        Some((own, cell(scene, [(Landing, 3.0), (Advance, 1.5)]), NONE)),
        Some((EVERYONE, cell(scene, [(Landing, 2.0), (Airborne, 1.0)]), one(now))),
        Some((EVERYONE, age(scene), one(now))),
        Some((own, 0, two(now, last))),
        Some((own, cell(scene, [(Advance, 1.0), (RivalAhead, 1.5)]), NONE)),
        None,
        None,
        (scene.context != NOTHING).then_some((own, 0, NONE)),
        Some((own, cell(scene, [(Climb, 1.5), (Advance, 1.5)]), one(now))),
        Some((own, cell(scene, [(Height, 0.7), (Climb, 1.0)]), NONE)),
    ]
}

fn of_body_at_change(scene: &Scene) -> Summaries {
    let Scene { owner: own, changes: [now, last, earlier], rival_steps: [rival, _], .. } = *scene;
    [
        (own, cell(scene, [(Landing, 3.0), (Advance, 1.5)]), NONE),
        (own, 0, one(now)),
        (EVERYONE, 0, one(now)),
        (own, 0, two(now, last)),
        (EVERYONE, cell(scene, [(OffCentre, 1.5), (HeightSoon, 2.0)]), NONE),
        (EVERYONE, 0, one(rival)),
        (EVERYONE, 0, two(now, last)),
        (own, 0, [now, last, earlier, NOTHING]),
        (own, 0, one(now)),
        (own, cell(scene, [(Height, 0.7), (Climb, 1.0)]), NONE),
    ]
    .map(Some)
}

fn one(label: Label) -> [Label; 4] {
    two(label, NOTHING)
}

fn two(first: Label, second: Label) -> [Label; 4] {
    [first, second, NOTHING, NOTHING]
}

/// Beats in the current action, more coarsely as they grow.
fn age(scene: &Scene) -> u16 {
    let held = (scene.held() + 0.5) as u16;
    if held < 8 { held } else { 8 + (held - 8) / 3 }
}

/// The scene's cell in a grid of two measures, each with its cells' width.
fn cell(scene: &Scene, axes: [(Measure, f32); 2]) -> u16 {
    u16::from_le_bytes(axes.map(|(which, width)| (scene.measures.get(which) / width + 128.5) as u8))
}
