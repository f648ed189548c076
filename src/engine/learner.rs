//! The engine, and how it learns.

use smallvec::SmallVec;

use super::config::MAX_SHORTLIST;
use super::retrieve::{Retrieval, Shortlist};
use super::{Action, EngineConfig};
use crate::SettingError;
use crate::behaviour::{Behaviour, BehaviourError, Recogniser, Recognition};
use crate::cases::{Admission, CaseId, Importance, Library, Maintenance, Policy, View, Vocabulary, check_state};

/// Learns state-action cases and behaviours by watching, and predicts a few steps ahead.
///
/// The caller supplies the state of `D` numbers, the view, the action `A`, and the step from one state to the next.
/// Predicting changes nothing. Only a new player, literal or behaviour allocates.
///
/// ```
/// use forecase::cases::View;
/// use forecase::engine::{Engine, EngineConfig};
///
/// // A guard paces between 0 and 5. The state is their place and heading; the action is their next stride.
/// let stride = |&[place, _]: &[f32; 2], &[stride]: &[f32; 1]| [place + stride, stride];
/// let mut engine = Engine::new(EngineConfig::default())?;
/// let mut state = [0.0, 1.0];
/// for second in 0..43 {
///     let action = [if (0.0..=5.0).contains(&(state[0] + state[1])) { state[1] } else { -state[1] }];
///     engine.observe(7, f64::from(second), &state, &View::new(), action)?;
///     state = stride(&state, &action);
/// }
///
/// let places: Vec<f32> = engine.predict(&state, &View::new(), 4, stride)?.map(|step| step.state[0].round()).collect();
/// assert_eq!(places, [4.0, 5.0, 4.0, 3.0]);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine<const D: usize, A, P = Maintenance> {
    pub(super) config: EngineConfig<D>,
    pub(super) library: Library<D, View, A, P>,
    pub(super) importance: Importance,
    pub(super) recogniser: Recogniser<A>,
}

impl<const D: usize, A: Action> Engine<D, A> {
    /// An engine that knows nothing, and keeps cases by the paper's policy.
    pub fn new(config: EngineConfig<D>) -> Result<Self, SettingError> {
        Self::with_policy(config, config.maintenance)
    }
}

impl<const D: usize, A: Action, P: Policy> Engine<D, A, P> {
    /// An engine that keeps state-action cases by the caller's policy.
    pub fn with_policy(config: EngineConfig<D>, policy: P) -> Result<Self, SettingError> {
        config.check()?;
        let mut library = Library::new(config.library, policy)?;
        library.set_metric(&config.weights);
        let mut recogniser = Recogniser::new(config.behaviour)?;
        recogniser.set_frozen(config.library.frozen);
        Ok(Self { config, library, importance: Importance::default(), recogniser })
    }

    /// Learns that `player`, in `state` and `view` at `now`, took `action`. An error changes nothing.
    ///
    /// The cases that would have predicted this step count as used, and each is credited with how much it helped.
    pub fn observe(
        &mut self,
        player: u64,
        now: f64,
        state: &[f32; D],
        view: &View,
        action: A,
    ) -> Result<Admission, SettingError> {
        let query = self.query(state, view)?;
        self.recogniser.observe(player, now, &query, action.clone())?;
        if self.library.config().frozen {
            return Ok(Admission::Frozen);
        }
        let now = self.recogniser.clock();
        let mut shortlist = Shortlist::new();
        let mut retrieval = Retrieval::new(self, query);
        retrieval.shortlist(state, self.config.view_weight, &mut shortlist);
        for (case, credit) in shortlist.iter().zip(retrieval.credits(&shortlist, &action)) {
            self.library.add_credit(self.library.handle(case.id), credit);
            self.library.mark_used(case.id, now);
        }
        let neighbours: SmallVec<[(CaseId, f32); MAX_SHORTLIST]> =
            shortlist.iter().map(|case| (self.library.handle(case.id), case.distance_squared)).collect();
        self.library.offer_comparing(now, state, *view, action, &neighbours, A::distance)
    }

    /// Adds behaviours to recognise. Declaring one again is harmless. An error changes nothing.
    pub fn declare(&mut self, behaviours: &[Behaviour]) -> Result<(), BehaviourError> {
        self.recogniser.declare(behaviours)
    }

    /// Changes the policy, and keeps the cases.
    pub fn set_policy(&mut self, policy: P) -> Result<(), SettingError> {
        self.library.set_policy(policy)
    }
}

impl<const D: usize, A, P> Engine<D, A, P> {
    /// What `player` seems to be doing.
    pub fn behaviour(&self, player: u64) -> Recognition<'_> {
        self.recogniser.behaviour(player)
    }

    /// Makes literals and views from names, which are saved with the engine.
    pub fn vocabulary_mut(&mut self) -> &mut Vocabulary {
        self.recogniser.vocabulary_mut()
    }

    /// The rules that weigh each query's literals.
    pub fn importance_mut(&mut self) -> &mut Importance {
        &mut self.importance
    }

    /// Ends a player's sequence, as when they die or leave. Their cases stay.
    pub fn leave(&mut self, player: u64) {
        self.recogniser.leave(player);
    }

    /// Ends every sequence, and lets the clock restart. What was learned stays.
    pub fn end_match(&mut self) {
        self.recogniser.end_match();
    }

    /// Stops or resumes learning. Prediction and recognition go on.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.config.library.frozen = frozen;
        self.library.set_frozen(frozen);
        self.recogniser.set_frozen(frozen);
    }

    /// The settings.
    pub fn config(&self) -> &EngineConfig<D> {
        &self.config
    }

    /// The state-action cases.
    pub fn library(&self) -> &Library<D, View, A, P> {
        &self.library
    }

    /// The behaviours, their cases and each player's pool.
    pub fn recogniser(&self) -> &Recogniser<A> {
        &self.recogniser
    }

    /// Checks a situation, and weighs its view.
    pub(super) fn query(&self, state: &[f32; D], view: &View) -> Result<View, SettingError> {
        check_state("state", state)?;
        view.check()?;
        Ok(self.importance.weigh(view))
    }
}
