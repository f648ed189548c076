//! Plays an [`AgentModel`].

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::arbiter::Arbiter;
use super::{AgentModel, CombatMethod, Footwork, Layer};
use crate::imitate::combat::Fighter;
use crate::imitate::navigator::{Guide, Navigator};
use crate::imitate::tactics::Tactician;
use crate::imitate::{Controller, Controls, State};

/// An imitation of one player: a state in and controls out, on each frame, without allocating.
///
/// ```
/// use std::sync::Arc;
/// use forecase::imitate::agent::{Agent, AgentConfig, AgentModel, Layer};
/// use forecase::imitate::{Controller, Recording, World};
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
///
/// let recording = Recording::new(&[trace], "p1")?;
/// let model = Arc::new(AgentModel::learn(&recording, &AgentConfig::default())?);
/// let mut world = World::new(model.navigation().clone(), 7).with_others(&recording);
/// let mut agent = Agent::new(model, 7);
/// let mut fought = false;
/// for _ in 0..2000 {
///     let controls = agent.step(world.state());
///     fought |= matches!(agent.layer(), Layer::Combat | Layer::Tactics);
///     world.advance(&controls);
/// }
/// assert!(fought);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Agent {
    model: Arc<AgentModel>,
    navigator: Navigator,
    fighters: Option<(Fighter, Tactician)>,
    arbiter: Arbiter,
    layer: Layer,
    uses_networks: bool,
    chooses_weapons: bool,
}

impl Agent {
    /// A new agent. The same seed and the same states give the same controls.
    pub fn new(model: Arc<AgentModel>, seed: u64) -> Self {
        Self::with_navigator(model, seed, |navigator| navigator)
    }

    /// As [`new`](Self::new), with the navigator's settings changed by `configure`.
    pub fn with_navigator(model: Arc<AgentModel>, seed: u64, configure: impl FnOnce(Navigator) -> Navigator) -> Self {
        let mut seeds = Pcg32::seed_from_u64(seed);
        let fighters = model.fighting.as_ref().map(|learned| {
            (
                Fighter::new(learned.combat.clone(), seeds.random()),
                Tactician::new(learned.tactics.clone(), seeds.random())
                    .with_manoeuvres(learned.footwork == Footwork::Free),
            )
        });
        let navigator = configure(Navigator::new(model.navigation().clone(), seed));
        let arbiter = Arbiter::new(seeds.random());
        Self {
            model,
            navigator,
            fighters,
            arbiter,
            layer: Layer::default(),
            uses_networks: true,
            chooses_weapons: true,
        }
        .with_combat(CombatMethod::default())
    }

    /// Sets how it fights. Cases need stitched motion and a model newer than format version 2; others use the networks.
    #[must_use]
    pub fn with_combat(mut self, method: CombatMethod) -> Self {
        let has_cases = self.navigator.is_stitched() && self.model.navigation().has_context();
        self.uses_networks = method == CombatMethod::Networks || !has_cases;
        self.navigator.set_fighting(!self.uses_networks);
        self
    }

    /// Sets whether it asks for weapons, as it does by default. Turn this off if the game chooses them.
    #[must_use]
    pub fn choosing_weapons(mut self, chooses: bool) -> Self {
        self.chooses_weapons = chooses;
        self
    }

    /// The layer that decided the latest step.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// What it has learned.
    pub fn model(&self) -> &Arc<AgentModel> {
        &self.model
    }

    /// The part that gets around, for its utilities and its reason for being stuck.
    pub fn navigator(&self) -> &Navigator {
        &self.navigator
    }
}

impl Controller for Agent {
    fn step(&mut self, state: &State) -> Controls {
        let (Some(learned), Some((fighter, tactician)), true) =
            (&self.model.fighting, &mut self.fighters, self.uses_networks && state.is_finite())
        else {
            let controls = self.navigator.step(state);
            let layer = self.arbiter.follow(state, self.navigator.fight());
            self.layer = if self.navigator.is_unsticking() { Layer::Unstuck } else { layer };
            return Controls { weapon: controls.weapon.filter(|_| self.chooses_weapons), ..controls };
        };
        let engagement = learned.engagement.as_ref();
        let wanted =
            engagement.map_or(Layer::Strategy, |engagement| self.arbiter.choose(state, engagement, learned.footwork));
        // Every layer sees every frame, so that each takes over with its history up to date.
        let footwork = tactician.step(state);
        let guide = Guide {
            velocity: match wanted {
                Layer::Tactics => tactician.course(),
                Layer::Strategy => engagement.and_then(|engagement| engagement.pursuit(state, self.arbiter.fight)),
                _ => None,
            },
            look_at: state.rival.filter(|_| wanted != Layer::Strategy).map(|rival| rival.position),
        };
        let mut controls = self.navigator.step_guided(state, guide);
        self.layer = if self.navigator.is_unsticking() { Layer::Unstuck } else { wanted };
        let gun = fighter.step_engaged(state, wanted != Layer::Strategy);
        if fighter.is_aiming() {
            (controls.yaw, controls.pitch) = (gun.yaw, gun.pitch);
        }
        if self.layer == Layer::Tactics && learned.footwork == Footwork::Free {
            (controls.velocity, controls.jump) = (footwork.velocity, false);
        }
        Controls { fire: gun.fire, weapon: gun.weapon.filter(|_| self.chooses_weapons), ..controls }
    }
}
