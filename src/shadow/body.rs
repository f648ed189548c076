//! One body that the shadow plays.

use glam::Vec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Order;
use super::cues::Responder;
use super::route::{Graph, Route};
use crate::Label;
use crate::stitch::{Database, Preview, Sample, Senses, Step, Stitcher, Wishes};

/// How much of each frame's length goes into the estimate of the next.
const FRAME_SMOOTHING: f32 = 0.2;
/// The cost of a segment that makes a choice without its cue, within this many seconds.
const UNCUED: f32 = 25.0;
const UNCUED_SECONDS: f32 = 0.7;
/// The cost of leaving the player's own paths. With more, it would copy them where they are few.
const OFF_PATH: f32 = 8.0;
/// At a skill of 0, the body reacts to where its target was about this many seconds ago.
const SLOWEST_REACTION: f32 = 0.4;

#[derive(Clone, Debug)]
pub(super) struct Body {
    /// `None` while it is spare.
    pub player: Option<u64>,
    pub order: Order,
    pub skill: f32,
    pub route: Route,
    pub responder: Responder,
    pub random: Pcg32,
    pub stitcher: Stitcher,
    /// The time at which it was last played, and the answer.
    pub last: Option<(f64, Option<Step>)>,
    /// The usual seconds of a frame, and the target as the body has noticed it.
    frame: Option<f32>,
    noticed: Option<Vec3>,
}

/// What the body has to go by on one frame.
pub(super) struct Scene<'a> {
    pub time: f64,
    pub sample: Sample,
    pub graph: Graph<'a>,
    pub place: Option<Vec3>,
    pub choice: Option<Label>,
    pub reserved: &'a [Label],
    /// The seconds that a frame is taken to last until one has been measured.
    pub interval: f32,
}

impl Body {
    pub fn new(database: &Database, nodes: usize, seed: u64) -> Self {
        Self {
            player: None,
            order: Order::default(),
            skill: 1.0,
            route: Route::new(nodes),
            responder: Responder::default(),
            random: Pcg32::seed_from_u64(seed),
            stitcher: Stitcher::new(database),
            last: None,
            frame: None,
            noticed: None,
        }
    }

    pub fn play(
        &mut self,
        Scene { time, mut sample, graph, place, choice, reserved, interval }: Scene,
    ) -> Option<Step> {
        let (database, seconds) = (graph.database, sample.seconds);
        if seconds > 0.0 {
            self.frame = Some(self.frame.map_or(seconds, |frame| frame + FRAME_SMOOTHING * (seconds - frame)));
        } else {
            self.route.clear();
        }
        let delay = SLOWEST_REACTION * (1.0 - self.skill);
        if let Some((noticed, target)) = self.noticed.zip(sample.target).filter(|_| delay > 0.0 && seconds > 0.0) {
            sample.target = Some(noticed.lerp(target, seconds / (seconds + delay)));
        }
        self.noticed = sample.target;
        sample.action = sample.action.or(self.last.and_then(|(_, step)| step?.command.action));
        let uncued = |preview: &Preview| {
            let start = database.frame(preview.segment.id);
            let soon = database.after(preview.segment.id).take_while(|(_, it)| it.is_within(start, UNCUED_SECONDS));
            // The first frame's choice is the answer that is being given, or else comes too soon to avoid.
            let mut choices = soon.skip(usize::from(choice.is_some())).filter_map(|(_, frame)| frame.choice);
            UNCUED * f32::from(choices.any(|choice| reserved.contains(&choice)))
        };
        let wishes = Wishes {
            course: place.map(|place| self.route.course(&graph, time, sample.position, place)),
            is_order: place.is_some(),
            look_at: None,
            choice,
            aims: true,
            skill: self.skill,
            off_path: OFF_PATH,
            strategy: (!reserved.is_empty()).then_some(&uncued),
        };
        let frame = self.frame.unwrap_or(interval);
        let senses = Senses { sample, velocity: None, frame, has_collided: false, mesh: graph.mesh };
        let step = self.stitcher.step(database, &senses, &wishes, &mut self.random);
        self.last = Some((time, step));
        step
    }
}
