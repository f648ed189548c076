//! The behaviours that the game has declared, recognised from each sighting's context and tags.

use super::{Sighting, Tracker};
use crate::SettingError;
use crate::behaviour::{Behaviour, BehaviourConfig, BehaviourError, Recogniser, Recognition};
use crate::cases::{View, split_literals};

/// Declared behaviours.
impl Tracker {
    /// Adds behaviours to recognise. Declaring one again is harmless. An error changes nothing.
    ///
    /// From then on a sighting's [`context`](Sighting::context) is read as up to 16 literals joined by `;`, which
    /// hold at that instant. So does any event tag that a goal names.
    ///
    /// ```
    /// use forecase::behaviour::Behaviour;
    /// use forecase::{Sighting, Tracker};
    ///
    /// let mut tracker = Tracker::default();
    /// tracker.declare(&[Behaviour::new("charge", ["opponent(close)", "shooting"])])?;
    /// let approach = ["opponent(far)", "opponent(far); running", "opponent(near); running"];
    /// let play = approach.iter().chain(&["opponent(close); shooting"]).chain(&approach);
    /// for (second, literals) in play.enumerate() {
    ///     tracker.observe(Sighting::unplaced(second as f64, 7).context(literals))?;
    /// }
    /// assert_eq!(tracker.declared_behaviour(7).unwrap().likeliest().unwrap().name, "charge");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn declare(&mut self, behaviours: &[Behaviour]) -> Result<(), BehaviourError> {
        if let Some(recogniser) = &mut self.declared.0 {
            return recogniser.declare(behaviours);
        }
        let mut recogniser = new_recogniser(self.is_frozen);
        recogniser.declare(behaviours)?;
        self.declared.0 = (!behaviours.is_empty()).then_some(recogniser);
        Ok(())
    }

    /// The [declared](Self::declare) behaviours that the player is likeliest to complete next, within about 2.4 s.
    pub fn declared_behaviour(&self, player: u64) -> Option<Recognition<'_>> {
        let recogniser = self.declared.0.as_ref().filter(|_| self.roster.players.contains_key(&player))?;
        Some(recogniser.behaviour(player))
    }
}

fn new_recogniser(is_frozen: bool) -> Box<Recogniser> {
    let mut recogniser = Recogniser::new(BehaviourConfig::default()).expect("the defaults are valid");
    recogniser.set_frozen(is_frozen);
    Box::new(recogniser)
}

/// Empty until a behaviour is declared, so that other games pay nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Declared(pub Option<Box<Recogniser>>);

impl Declared {
    /// Says whether every context can be read, and changes nothing.
    pub fn check(&self, sightings: &[Sighting]) -> Result<(), SettingError> {
        let Some(recogniser) = &self.0 else { return Ok(()) };
        let contexts = sightings.iter().filter_map(|sighting| sighting.context);
        if let Some(context) = contexts.clone().find(|context| split_literals(context).count() > View::CAPACITY) {
            return Err(SettingError::new("context", context, "at most 16 literals joined by `;`"));
        }
        recogniser.check_literals(contexts.flat_map(split_literals))
    }

    /// Takes in a sighting that has been checked. `has_started` says that the player's path has broken.
    pub fn observe(&mut self, sighting: &Sighting, has_started: bool) {
        let Some(recogniser) = &mut self.0 else { return };
        if has_started || sighting.has_jumped() {
            recogniser.restart(sighting.player);
        }
        let mut view: View = sighting.tags().filter_map(|tag| recogniser.goal_literal(tag)).collect();
        for text in split_literals(sighting.context.unwrap_or_default()) {
            view.insert(recogniser.vocabulary_mut().literal(text).expect("the context was checked"), 1.0);
        }
        // Only a model that was altered can refuse, by holding a later time than its tracks do.
        if recogniser.observe(sighting.player, sighting.time, &view, ()).is_err() {
            recogniser.leave(sighting.player);
        }
    }

    /// Applies `change`, if there are behaviours.
    pub fn with(&mut self, change: impl FnOnce(&mut Recogniser)) {
        self.0.as_deref_mut().map(change);
    }

    /// The behaviours and cases of both.
    pub fn merged(&self, other: &Self, is_frozen: bool) -> Result<Self, SettingError> {
        let Some(theirs) = &other.0 else { return Ok(self.clone()) };
        let mut ours = self.0.clone().unwrap_or_else(|| new_recogniser(is_frozen));
        let refusal =
            |error: BehaviourError| SettingError::new("behaviours", error.to_string(), "declared alike in both");
        ours.merge(theirs).map_err(refusal)?;
        Ok(Self(Some(ours)))
    }
}
