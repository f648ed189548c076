//! One player who is in the match.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::clock::Clock;
use super::knowledge::Knowledge;
use super::lessons::Lessons;
use super::measures::pack;
use super::recall::Recall;
use super::scene::{NOTHING, Scene, Style};
use super::stage::Stage;
use super::{ActionConfig, Moment};
use crate::Label;

/// What a player shows of themselves, to their own forecast and to their rival's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    pub clock: Clock,
    /// The current action, then the different ones before it.
    changes: [Label; 3],
    /// The action at each search, newest first.
    steps: [Label; 4],
    /// The clock when the current action began.
    began: f64,
    body: Option<Body>,
}

impl Outline {
    fn held(&self) -> f32 {
        self.clock.since(self.began)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Track {
    pub outline: Outline,
    pub rival: Option<u64>,
    #[serde(deserialize_with = "super::v1::migrated")]
    pub recall: Option<Recall>,
    /// Whether the recall must be made again before it is read.
    pub is_stale: bool,
    pub lessons: Lessons,
    /// Whether the recall has yet to be taken up as a lesson.
    is_fresh: bool,
    owner: u16,
    context: Label,
}

fn push<const N: usize>(history: &mut [Label; N], newest: Label) {
    history.rotate_right(1);
    history[0] = newest;
}

impl Track {
    pub fn new(owner: u16, first: &Moment) -> Self {
        let clock = Clock::new(first.time, first.situation.is_none());
        let outline = Outline { clock, changes: [NOTHING; _], steps: [NOTHING; _], began: 0.0, body: None };
        Self {
            outline,
            rival: None,
            recall: None,
            is_stale: false,
            lessons: Lessons::new(),
            is_fresh: false,
            owner,
            context: NOTHING,
        }
    }

    /// Takes in a moment that is the first, or later than the last. `knowledge` is `None` while learning is frozen.
    pub fn record(
        &mut self,
        moment: &Moment,
        [action, context]: [Label; 2],
        stage: &mut Stage,
        config: &ActionConfig,
        mut knowledge: Option<&mut Knowledge>,
    ) {
        knowledge.as_deref().inspect(|knowledge| self.open_lesson(config, knowledge));
        self.is_fresh = false;
        let outline = &mut self.outline;
        let before = outline.clock.now;
        let continues = outline.changes[0] != NOTHING && outline.clock.advance(moment.time) && !moment.restarted;
        let is_change = !continues || action != outline.changes[0];
        match &mut knowledge {
            Some(knowledge) if continues => self.lessons.learn(action, is_change, &outline.clock, config, knowledge),
            Some(knowledge) => self.lessons.finish(knowledge),
            None => {}
        }
        if !continues {
            (outline.changes, outline.steps, outline.body) = ([NOTHING; _], [NOTHING; _], None);
        }
        if is_change {
            push(&mut outline.changes, action);
            outline.began = outline.clock.now;
        }
        outline.body = moment.situation.map(|now| match &outline.body {
            Some(body) => body.advance(&now, outline.clock.since(before), stage),
            None => Body::new(&now, stage),
        });
        let is_due = self.recall.as_ref().is_none_or(|recall| outline.clock.has_reached(recall.made, 1.0));
        if is_change || is_due || context != self.context {
            push(&mut outline.steps, action);
            self.is_stale = true;
        }
        (self.rival, self.context) = (moment.rival, context);
    }

    fn open_lesson(&mut self, config: &ActionConfig, knowledge: &Knowledge) {
        if let Some(recall) = self.recall.as_ref().filter(|_| std::mem::take(&mut self.is_fresh)) {
            self.lessons.open(recall, self.outline.held(), &self.outline.clock, config, knowledge);
        }
    }

    /// Makes the recall again. `learns` is false while learning is frozen.
    pub fn search(
        &mut self,
        rival: Option<&Outline>,
        stage: &Stage,
        config: &ActionConfig,
        knowledge: &Knowledge,
        learns: bool,
    ) {
        let me = &self.outline;
        let style = match (me.clock.takes_turns, me.body) {
            (true, _) if rival.is_some_and(|rival| rival.clock.time > me.clock.time) => Style::Reply,
            (true, _) => Style::Turn,
            (false, Some(_)) => Style::Bodily,
            (false, None) => Style::Unplaced,
        };
        let rival_body = rival.and_then(|rival| rival.body.as_ref());
        let scene = Scene {
            owner: self.owner,
            changes: me.changes,
            steps: me.steps,
            rival_steps: rival.map_or([NOTHING; 2], |rival| [rival.steps[0], rival.steps[1]]),
            context: self.context,
            held: [me.held(), rival.map_or(0.0, Outline::held)].map(pack),
            measures: me.body.map(|body| body.measures(rival_body, stage)).unwrap_or_default(),
            style,
        };
        // The forecast from before the rival's turn was a forecast in its own right.
        if self.recall.as_ref().is_some_and(|recall| recall.scene.style != style) {
            self.open_lesson(config, knowledge);
        }
        self.recall = Some(Recall::search(scene, self.outline.clock.now, &knowledge.cases));
        (self.is_stale, self.is_fresh) = (false, learns);
    }

    /// Drops all that is waiting to be learned.
    pub fn drop_lessons(&mut self) {
        self.lessons.clear();
        self.is_fresh = false;
    }
}
