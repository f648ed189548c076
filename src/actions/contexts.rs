//! What is asked, and the short summaries of a scene under which its answers are counted.

use serde::{Deserialize, Serialize};

use super::ActionConfig;
use super::body::measure;
use super::clock::Clock;
use super::scene::{NOTHING, Scene, Style};
use crate::Label;

/// How many contexts a scene has.
pub(super) const CONTEXTS: usize = 10;
/// The owner of counts that all players share.
pub(super) const EVERYONE: u16 = u16::MAX;
/// With a long horizon, bodily play also has a knot at this many strides: a quarter of a second.
const NEAR_KNOT: u16 = 5;

/// A kind of question. Each has its own way of weighing the evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Question {
    /// The action at the nearest knot. A knot is a time ahead, in strides, for which answers are counted.
    First(u16),
    /// The action at a further knot.
    Later(u16),
    /// The action at any other time.
    Between,
    /// The next different action.
    Change,
}

impl Question {
    pub const KINDS: usize = 4;

    pub fn kind(self) -> usize {
        match self {
            Self::First(_) => 0,
            Self::Later(_) => 1,
            Self::Between => 2,
            Self::Change => 3,
        }
    }

    /// The question that each knot asks, with its time in beats, nearest first.
    pub fn knots(style: Style, clock: &Clock, config: &ActionConfig) -> impl Iterator<Item = (Self, f32)> + use<> {
        let (horizon, stride) = (clock.horizon(config), clock.stride());
        let near = match style {
            Style::Bodily if horizon > NEAR_KNOT + 1 => NEAR_KNOT..NEAR_KNOT + 1,
            Style::Bodily => 0..0,
            _ => 1..((config.steps as f32 * clock.frame() / stride + 0.5) as u16).clamp(1, 8) + 1,
        };
        let far = (horizon >= near.end).then_some(horizon);
        near.chain(far).enumerate().map(move |(place, knot)| {
            (if place == 0 { Self::First(knot) } else { Self::Later(knot) }, f32::from(knot) * stride)
        })
    }
}

/// The key of one set of counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Context {
    /// The knot, or 0 for the next different action.
    pub knot: u16,
    pub style: Style,
    /// Which of the scene's contexts this is.
    pub shape: u8,
    pub owner: u16,
    pub number: u16,
    pub labels: [Label; 4],
    /// The game's own context.
    pub setting: Label,
}

impl Context {
    /// The contexts of `scene` for `question`, if its answers are counted.
    pub fn all(scene: &Scene, question: Question) -> Option<[Self; CONTEXTS]> {
        let knot = match question {
            Question::First(knot) | Question::Later(knot) => knot,
            Question::Change => 0,
            Question::Between => return None,
        };
        let shapes = shapes(scene, question == Question::Change);
        Some(std::array::from_fn(|shape| {
            let (owner, number, labels) = shapes[shape];
            let setting = if matches!(shape, 3 | 7) { scene.context } else { NOTHING };
            Self { knot, style: scene.style, shape: shape as u8, owner, number, labels, setting }
        }))
    }

    /// The one of [`Self::all`] that counts what has replaced the current action, for any player.
    pub fn successors(scene: &Scene) -> Self {
        Self { knot: 0, style: scene.style, shape: 2, ..Self::sequel(scene.action(), 0) }
    }

    /// What players were doing so many `beats` after they began `action`.
    pub fn sequel(action: Label, beats: u16) -> Self {
        let labels = [action, NOTHING, NOTHING, NOTHING];
        Self {
            knot: beats,
            style: Style::Bodily,
            shape: CONTEXTS as u8,
            owner: EVERYONE,
            number: 0,
            labels,
            setting: NOTHING,
        }
    }

    /// The same on every platform, as a saved table needs.
    pub fn hash(&self) -> u32 {
        let join = |parts: [u16; 4]| parts.into_iter().fold(0u64, |word, part| word << 16 | u64::from(part));
        let head = join([self.knot, u16::from_le_bytes([self.style as u8, self.shape]), self.owner, self.number]);
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mix(mix(head)
            .wrapping_add(self.setting.0.into())
            .rotate_left(17)
            .wrapping_add(join(self.labels.map(|label| label.0))))
            >> 32) as u32
    }
}

/// The owner, number and labels of each context. The game's own context joins the fourth and the eighth.
///
/// Without a body, the first is the player's habit in general, and the rest are n-grams of their play and the rival's.
fn shapes(scene: &Scene, is_change: bool) -> [(u16, u16, [Label; 4]); CONTEXTS] {
    let Scene { owner: own, changes: [now, last, earlier], steps, rival_steps: [rival, rival_last], .. } = *scene;
    let no = NOTHING;
    let (none, one) = ([no; 4], |label| [label, no, no, no]);
    // Changes are counted once for each action, from its start.
    let held = if is_change { 0 } else { (scene.held() + 0.5) as u16 };
    let held = if held < 8 { held } else { 8 + (held - 8) / 3 };
    if scene.style != Style::Bodily {
        return [
            (own, 0, none),
            (own, 0, one(now)),
            (EVERYONE, held, one(now)),
            (own, 0, none),
            (own, 0, [now, last, if is_change { earlier } else { no }, no]),
            (own, 0, one(rival)),
            (own, 0, [now, rival, no, no]),
            (own, 0, [now, rival, steps[1], rival_last]),
            (own, 0, [now, if is_change { last } else { steps[1] }, no, no]),
            (own, 0, steps),
        ];
    }
    let cell = |axes: [(usize, f32); 2]| {
        u16::from_le_bytes(axes.map(|(which, width)| (scene.measure(which) / width + 128.5) as u8))
    };
    let place = cell([(measure::OFF_CENTRE, 1.5), (measure::HEIGHT_SOON, 2.0)]);
    [
        (own, cell([(measure::LANDING, 3.0), (measure::ADVANCE, 1.5)]), none),
        (own, 0, one(now)),
        (EVERYONE, held, one(now)),
        (own, 0, [now, last, no, no]),
        (EVERYONE, place, none),
        (EVERYONE, 0, one(rival)),
        (EVERYONE, 0, [now, if is_change { last } else { no }, no, no]),
        (own, 0, if is_change { [now, last, earlier, no] } else { none }),
        (own, held, one(now)),
        (own, cell([(measure::HEIGHT, 0.7), (measure::CLIMB, 1.0)]), none),
    ]
}
