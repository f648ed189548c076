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
    /// The contexts of `scene` for `question`, if its answers are counted. The first is the player's habit in general.
    pub fn all(scene: &Scene, question: Question) -> Option<[Self; CONTEXTS]> {
        let knot = match question {
            Question::First(knot) | Question::Later(knot) => knot,
            Question::Change => 0,
            Question::Between => return None,
        };
        let Scene {
            owner: own,
            changes: [now, last, earlier],
            steps,
            rival_steps: [rival, rival_last],
            context,
            style,
            ..
        } = *scene;
        let held = (scene.held() + 0.5) as u16;
        let held = if held < 8 { held } else { 8 + (held - 8) / 3 };
        let band = |which: usize, width: f32| (scene.measure(which) / width + 128.5) as u8;
        let (no, bodily) = (NOTHING, style == Style::Bodily);
        let shapes = [
            (own, 0, [no; 4]),
            (own, 0, [now, no, no, no]),
            (EVERYONE, held, [now, no, no, no]),
            (own, 0, [now, last, if question == Question::Change { earlier } else { no }, no]),
            (own, 0, [if bodily { now } else { no }, no, no, no]),
            if bodily { (EVERYONE, 0, [rival, no, no, no]) } else { (own, 0, [rival, no, no, no]) },
            if bodily { (EVERYONE, 0, [now, no, no, no]) } else { (own, 0, [now, rival, no, no]) },
            if bodily { (EVERYONE, 0, [now, last, no, no]) } else { (own, 0, [now, rival, steps[1], rival_last]) },
            if bodily { (own, held, [now, no, no, no]) } else { (own, 0, [now, steps[1], no, no]) },
            if bodily {
                (own, u16::from_le_bytes([band(measure::HEIGHT, 0.7), band(measure::CLIMB, 1.0)]), [no; 4])
            } else {
                (own, 0, steps)
            },
        ];
        Some(std::array::from_fn(|shape| {
            let (owner, number, labels) = shapes[shape];
            Self {
                knot,
                style,
                shape: shape as u8,
                owner,
                number,
                labels,
                setting: if matches!(shape, 4 | 7) { context } else { no },
            }
        }))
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
