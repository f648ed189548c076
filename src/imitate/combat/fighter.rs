//! Plays a learned way of fighting.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Combat;
use super::context::Context;
use super::mark::Marker;
use super::trigger::Temper;
use super::weapon::Chooser;
use crate::Label;
use crate::imitate::sensing::{Metronome, ViewAngles};
use crate::imitate::{Controller, Controls, State};

/// The view, the trigger and the weapon of one agent. It stands still, and fights whenever it has a rival.
///
/// A step does not allocate.
#[derive(Clone, Debug)]
pub struct Fighter {
    combat: Arc<Combat>,
    metronome: Metronome,
    context: Context,
    marker: Marker,
    chooser: Chooser,
    temper: Temper,
    random: Pcg32,
    turn: ViewAngles,
    is_aiming: bool,
    fire: bool,
    /// The last choice, which stands in for the weapon in hand if the game does not name one.
    weapon: Option<Label>,
}

impl Fighter {
    /// The same `seed` and states give the same controls.
    pub fn new(combat: Arc<Combat>, seed: u64) -> Self {
        Self {
            metronome: Metronome::new(combat.scale),
            context: combat.context(),
            marker: Marker::new(&combat.speeds),
            temper: Temper::default(),
            chooser: Chooser::default(),
            random: Pcg32::seed_from_u64(seed),
            turn: ViewAngles::ZERO,
            is_aiming: false,
            fire: false,
            weapon: None,
            combat,
        }
    }

    /// Decides one frame. Unless `engaged`, it leaves the view alone, but still changes weapon and may let off a shot.
    pub fn step_engaged(&mut self, state: &State, engaged: bool) -> Controls {
        if !state.is_finite() {
            return Controls::hold(state);
        }
        if let Some(state) = self.metronome.advance(state) {
            self.decide(state, engaged);
        }
        Controls { fire: self.fire, weapon: self.weapon, ..self.metronome.turn(state, self.turn) }
    }

    /// Whether the last step was engaged with a rival, and so chose the view.
    pub(crate) fn is_aiming(&self) -> bool {
        self.is_aiming
    }

    fn decide(&mut self, mut state: State, engaged: bool) {
        let Self { combat, context, random, .. } = self;
        state.weapon = state.weapon.or(self.weapon.filter(|_| !state.spawned));
        context.observe(&self.marker.mark(&state, &combat.speeds), &combat.arsenal);
        context.recall = combat.habits.recall(&state, false);
        let (tick, engaged) = (combat.scale.tick, engaged && state.rival.is_some());
        let choose = |preference| self.chooser.switch(preference, context, engaged, tick, random);
        let switch = combat.preference.as_ref().and_then(choose);
        self.weapon = switch.and_then(|slot| combat.arsenal.weapon(slot)).or(state.weapon);

        let meant = combat.aim.turn(context, engaged);
        self.is_aiming = engaged;
        self.turn = if engaged { combat.hand.turn(context, meant, random) } else { ViewAngles::ZERO };
        self.temper.observe(&combat.trigger, &state, tick);
        self.fire = self.temper.pulls(&combat.trigger, context, meant, engaged, random);
    }
}

impl Controller for Fighter {
    fn step(&mut self, state: &State) -> Controls {
        self.step_engaged(state, true)
    }
}
