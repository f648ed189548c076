//! One player who is in the match.

use serde::{Deserialize, Serialize};

use super::experts::neighbourhood::Neighbourhood;
use super::intake::body::Body;
use super::intake::clock::Clock;
use super::intake::history::History;
use super::intake::measures::pack;
use super::intake::scene::{Mode, NOTHING, Scene};
use super::intake::terrain::Terrain;
use super::knowledge::Knowledge;
use super::memory::renaming::Renaming;
use super::training::trainer::Trainer;
use super::{ActionConfig, Moment};
use crate::Label;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Track {
    pub history: History,
    pub rival: Option<u64>,
    pub neighbourhood: Option<Neighbourhood>,
    /// Whether the neighbourhood must be made again before it is read.
    pub is_stale: bool,
    pub trainer: Trainer,
    /// Whether the neighbourhood has yet to be given to the trainer.
    is_fresh: bool,
    owner: u16,
    pub context: Label,
}

fn push<const N: usize>(history: &mut [Label; N], newest: Label) {
    history.rotate_right(1);
    history[0] = newest;
}

impl Track {
    /// Roughly the memory that one takes.
    pub const BYTES: usize = size_of::<Self>() + Trainer::QUEUE_BYTES;

    pub fn new(owner: u16, first: &Moment) -> Self {
        let clock = Clock::new(first.time, first.situation.is_none());
        let history = History { clock, changes: [NOTHING; _], steps: [NOTHING; _], began: 0.0, body: None };
        Self {
            history,
            rival: None,
            neighbourhood: None,
            is_stale: false,
            trainer: Trainer::new(),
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
        terrain: &mut Terrain,
        config: &ActionConfig,
        mut knowledge: Option<&mut Knowledge>,
    ) {
        knowledge.as_deref().inspect(|knowledge| self.start_learning(config, knowledge));
        self.is_fresh = false;
        let history = &mut self.history;
        let before = history.clock.now;
        let continues = history.changes[0] != NOTHING && history.clock.advance(moment.time) && !moment.restarted;
        let is_change = !continues || action != history.changes[0];
        if let Some(knowledge) = knowledge.as_mut().filter(|_| continues && is_change) {
            knowledge.memory.profiles.note_duration(history.changes[0], history.held());
        }
        match &mut knowledge {
            Some(knowledge) if continues => self.trainer.learn(action, is_change, &history.clock, config, knowledge),
            Some(knowledge) => self.trainer.finish(knowledge),
            None => {}
        }
        if !continues {
            (history.changes, history.steps, history.body) = ([NOTHING; _], [NOTHING; _], None);
        }
        if is_change {
            push(&mut history.changes, action);
            history.began = history.clock.now;
        }
        history.body = moment.situation.map(|now| match &history.body {
            Some(body) => body.advance(&now, history.clock.since(before), terrain),
            None => Body::new(&now, terrain),
        });
        let is_due =
            self.neighbourhood.as_ref().is_none_or(|neighbourhood| history.clock.has_reached(neighbourhood.made, 1.0));
        if is_change || is_due || context != self.context {
            push(&mut history.steps, action);
            self.is_stale = true;
        }
        (self.rival, self.context) = (moment.rival, context);
    }

    fn start_learning(&mut self, config: &ActionConfig, knowledge: &Knowledge) {
        if let Some(neighbourhood) = self.neighbourhood.as_ref().filter(|_| std::mem::take(&mut self.is_fresh)) {
            self.trainer.open(neighbourhood, self.history.held(), &self.history.clock, config, knowledge);
        }
    }

    /// Makes the neighbourhood again. `learns` is false while learning is frozen.
    pub fn search(
        &mut self,
        rival: Option<&History>,
        terrain: &Terrain,
        config: &ActionConfig,
        knowledge: &Knowledge,
        learns: bool,
    ) {
        let me = &self.history;
        let mode = match (me.clock.takes_turns, me.body) {
            (true, _) if rival.is_some_and(|rival| rival.clock.time > me.clock.time) => Mode::Reply,
            (true, _) => Mode::Turn,
            (false, Some(_)) => Mode::Placed,
            (false, None) => Mode::Unplaced,
        };
        let rival_body = rival.and_then(|rival| rival.body.as_ref());
        let scene = Scene {
            owner: self.owner,
            changes: me.changes,
            steps: me.steps,
            rival_steps: rival.map_or([NOTHING; 2], |rival| [rival.steps[0], rival.steps[1]]),
            context: self.context,
            held: [me.held(), rival.map_or(0.0, History::held)].map(pack),
            measures: me.body.map(|body| body.measures(rival_body, terrain)).unwrap_or_default(),
            mode,
        };
        // The forecast from before the rival's turn was a forecast in its own right.
        if self.neighbourhood.as_ref().is_some_and(|neighbourhood| neighbourhood.scene.mode != mode) {
            self.start_learning(config, knowledge);
        }
        self.neighbourhood = Some(Neighbourhood::search(scene, self.history.clock.now, &knowledge.memory.cases));
        (self.is_stale, self.is_fresh) = (false, learns);
    }

    /// Moves to new labels. The search must be made again.
    pub fn rename(&mut self, action: &Renaming, context: &Renaming) {
        let history = &mut self.history;
        (history.changes, history.steps) = (action.all(history.changes), action.all(history.steps));
        (self.context, self.is_stale) = (context.of(self.context), true);
        self.drop_pending();
    }

    /// Drops all that is waiting to be learned.
    pub fn drop_pending(&mut self) {
        self.trainer.clear();
        self.is_fresh = false;
    }
}
