//! The paper's two predictors side by side: actions on one thread, and behaviours on another.

use std::sync::Arc;

use super::board::Board;
use super::lane::Lane;
use super::worker::Learner;
use super::{BackgroundConfig, BackgroundError, Counts, Guesses, Receipt};
use crate::behaviour::Recogniser;
use crate::cases::{View, check_state};
use crate::engine::{Action, Engine, Step};
use crate::{ObserveError, SettingError};

/// The most steps predicted after each observation.
const MOST_STEPS: usize = 1024;

/// An [`Engine`] that predicts actions on one thread, and a [`Recogniser`] that follows behaviours on another.
///
/// Each has its own queue, so a long prediction never delays a recognition. Declare behaviours on the recogniser, and
/// make views from a copy of its vocabulary.
///
/// ```
/// use forecase::background::{BackgroundConfig, BackgroundEngine};
/// use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};
/// use forecase::engine::{Engine, EngineConfig};
///
/// let mut recogniser = Recogniser::new(BehaviourConfig::default())?;
/// recogniser.declare(&[Behaviour::new("leave", ["room(door)"])])?;
/// let mut words = recogniser.vocabulary().clone();
/// let advance = |&[place]: &[f32; 1], &[stride]: &[f32; 1]| [place + stride];
/// let engine = Engine::new(EngineConfig::default())?;
/// let mut background = BackgroundEngine::start(engine, recogniser, 2, advance, BackgroundConfig::default())?;
/// for second in 0..19 {
///     let place = second % 4;
///     let view = words.view([["room(bed)", "room(desk)", "room(hall)", "room(door)"][place]])?;
///     background.observe(7, second as f64, &[place as f32], &view, [1.0])?;
/// }
/// background.flush()?;
/// let (reader, mut steps) = (background.reader(), Vec::new());
/// reader.steps(7, &mut steps);
/// assert_eq!(steps[1].state[0].round(), 5.0);
/// assert_eq!(reader.behaviour(7).likeliest().unwrap().name, "leave");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BackgroundEngine<const D: usize, A: Action + Send + Sync + 'static> {
    actions: Lane<Predicting<D, A>>,
    behaviours: Lane<Recognising>,
    reader: EngineReader<D, A>,
}

impl<const D: usize, A: Action + Send + Sync + 'static> BackgroundEngine<D, A> {
    /// Starts both threads. After each observation, the first predicts the next `steps` steps, up to 1,024, by `advance`.
    pub fn start(
        engine: Engine<D, A>,
        recogniser: Recogniser,
        steps: usize,
        advance: impl FnMut(&[f32; D], &A) -> [f32; D] + Send + 'static,
        config: BackgroundConfig,
    ) -> Result<Self, BackgroundError> {
        SettingError::check("steps", steps, 1..=MOST_STEPS, "from 1 to 1,024")?;
        let reader = EngineReader { steps: Arc::new(Board::new()), behaviours: Arc::new(Board::new()) };
        let (advance, path) = (Box::new(advance), Vec::new());
        let predicting = Predicting { engine, steps, advance, path, board: reader.steps.clone() };
        let recognising = Recognising { recogniser, board: reader.behaviours.clone() };
        Ok(Self {
            actions: Lane::start("forecase actions", predicting, config)?,
            behaviours: Lane::start("forecase behaviours", recognising, config)?,
            reader,
        })
    }

    /// Hands both threads what [`Engine::observe`] takes, without blocking. Returns how many older ones they dropped.
    pub fn observe(
        &mut self,
        player: u64,
        now: f64,
        state: &[f32; D],
        view: &View,
        action: A,
    ) -> Result<usize, BackgroundError> {
        SettingError::check("now", now, f64::MIN..=f64::MAX, "finite")?;
        if !action.is_finite() {
            return Err(SettingError::new("action", "NaN or infinite", "finite").into());
        }
        check_state("state", state)?;
        view.check()?;
        let moment = Moment { player, now, view: *view };
        let dropped = self.actions.hand_over([(moment, *state, action)].into_iter())?;
        Ok(dropped + self.behaviours.hand_over([moment].into_iter())?)
    }

    /// A handle from which any thread reads the newest answers.
    pub fn reader(&self) -> EngineReader<D, A> {
        self.reader.clone()
    }

    /// Ends a player's sequence, and withdraws their answers. It does not block.
    pub fn leave(&mut self, player: u64) {
        self.actions.run(move |thread| (thread.engine.leave(player), thread.board.retain(|other| other != player)));
        self.behaviours
            .run(move |thread| (thread.recogniser.leave(player), thread.board.retain(|other| other != player)));
    }

    /// Ends every sequence, and lets the clock restart. It does not block.
    pub fn end_match(&mut self) {
        self.actions.run(|thread| (thread.engine.end_match(), thread.board.retain(|_| false)));
        self.behaviours.run(|thread| (thread.recogniser.end_match(), thread.board.retain(|_| false)));
    }

    /// Asks for copies of both learners, as they are after everything handed over so far.
    pub fn snapshot(&mut self) -> (Receipt<Engine<D, A>>, Receipt<Recogniser>) {
        (self.actions.run(|thread| thread.engine.clone()), self.behaviours.run(|thread| thread.recogniser.clone()))
    }

    /// Blocks until both threads have answered everything. Reports the first refusal since the last flush.
    pub fn flush(&mut self) -> Result<(), BackgroundError> {
        self.actions.flush().and(self.behaviours.flush())
    }

    /// What became of the observations: on the action thread, and on the behaviour thread.
    pub fn counts(&self) -> [Counts; 2] {
        [self.actions.ledger().counts(), self.behaviours.ledger().counts()]
    }

    /// Works through both queues, stops the threads, and gives the learners back.
    pub fn finish(self) -> Result<(Engine<D, A>, Recogniser), BackgroundError> {
        Ok((self.actions.finish()?.engine, self.behaviours.finish()?.recogniser))
    }
}

/// Reads a [`BackgroundEngine`]'s newest answers.
#[derive(Clone, Debug)]
pub struct EngineReader<const D: usize, A> {
    steps: Arc<Board<Vec<Step<D, A>>>>,
    behaviours: Arc<Board<Guesses>>,
}

impl<const D: usize, A: Clone> EngineReader<D, A> {
    /// Replaces `out` with the steps predicted to follow the player's newest action.
    pub fn steps(&self, player: u64, out: &mut Vec<Step<D, A>>) {
        out.clear();
        self.steps.read(player, |steps| out.extend_from_slice(steps));
    }

    /// What the player seems to be doing.
    pub fn behaviour(&self, player: u64) -> Guesses {
        self.behaviours.read(player, Guesses::clone).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
struct Moment {
    player: u64,
    now: f64,
    view: View,
}

type Advance<const D: usize, A> = Box<dyn FnMut(&[f32; D], &A) -> [f32; D] + Send>;

struct Predicting<const D: usize, A> {
    engine: Engine<D, A>,
    steps: usize,
    advance: Advance<D, A>,
    path: Vec<Step<D, A>>,
    board: Arc<Board<Vec<Step<D, A>>>>,
}

impl<const D: usize, A: Action + Send + Sync + 'static> Learner for Predicting<D, A> {
    type Item = (Moment, [f32; D], A);

    fn learn(&mut self, items: &[Self::Item]) -> Result<usize, ObserveError> {
        for (Moment { player, now, view }, state, action) in items {
            self.engine.observe(*player, *now, state, view, action.clone())?;
            let next = (self.advance)(state, action);
            self.path.clear();
            // A state that is not finite has no steps after it.
            self.path.extend(self.engine.predict(&next, view, self.steps, &mut self.advance).into_iter().flatten());
            self.board.post(*player, |steps| steps.clone_from(&self.path));
        }
        Ok(0)
    }
}

struct Recognising {
    recogniser: Recogniser,
    board: Arc<Board<Guesses>>,
}

impl Learner for Recognising {
    type Item = Moment;

    fn learn(&mut self, moments: &[Moment]) -> Result<usize, ObserveError> {
        for Moment { player, now, view } in moments {
            self.recogniser.observe(*player, *now, view, ())?;
            let guesses = Guesses::of_behaviours(self.recogniser.behaviour(*player));
            self.board.post(*player, |posted| *posted = guesses);
        }
        Ok(0)
    }
}
