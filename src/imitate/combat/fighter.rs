//! Plays a learned way of fighting.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Combat;
use super::aim_point::AimPoint;
use super::features::CombatFeatures;
use super::fire_network::FireRateControl;
use super::weapon_network::WeaponSelector;
use crate::Label;
use crate::imitate::sensing::{TickClock, ViewAngles};
use crate::imitate::{Controller, Controls, State};

/// The view, the trigger and the weapon of one agent. It stands still, and fights whenever it has a rival.
///
/// A step does not allocate.
#[derive(Clone, Debug)]
pub struct Fighter {
    combat: Arc<Combat>,
    clock: TickClock,
    features: CombatFeatures,
    aim_point: AimPoint,
    selector: WeaponSelector,
    fire_rate: FireRateControl,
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
            clock: TickClock::new(combat.scale),
            features: combat.features(),
            aim_point: AimPoint::new(&combat.speeds),
            fire_rate: FireRateControl::default(),
            selector: WeaponSelector::default(),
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
        if let Some(state) = self.clock.advance(state) {
            self.decide(state, engaged);
        }
        Controls { fire: self.fire, weapon: self.weapon, ..self.clock.turn(state, self.turn) }
    }

    /// Whether the last step was engaged with a rival, and so chose the view.
    pub(crate) fn is_aiming(&self) -> bool {
        self.is_aiming
    }

    fn decide(&mut self, mut state: State, engaged: bool) {
        let Self { combat, features, random, .. } = self;
        state.weapon = state.weapon.or(self.weapon.filter(|_| !state.spawned));
        features.observe(&self.aim_point.apply(&state, &combat.speeds), &combat.weapons);
        features.place_mean = combat.place_cases.mean_near(&state, false);
        let (tick, engaged) = (combat.scale.tick, engaged && state.rival.is_some());
        let choose = |weapon_network| self.selector.switch(weapon_network, features, engaged, tick, random);
        let switch = combat.weapon_network.as_ref().and_then(choose);
        self.weapon = switch.and_then(|slot| combat.weapons.weapon(slot)).or(state.weapon);

        let predicted = combat.aim.turn(features, engaged);
        self.is_aiming = engaged;
        self.turn = if engaged { combat.turn_sampler.turn(features, predicted, random) } else { ViewAngles::ZERO };
        self.fire_rate.observe(&combat.fire_network, &state, tick);
        self.fire = self.fire_rate.fires(&combat.fire_network, features, predicted, engaged, random);
    }
}

impl Controller for Fighter {
    fn step(&mut self, state: &State) -> Controls {
        self.step_engaged(state, true)
    }
}
