//! The duel itself, with no window.

use forecase::arena::{
    Controls, DVec2, Entrant, Fighter, Map, Player, Recorder, Role, Style, Temperament, TrackingAgent, Weapon, World,
};
use forecase::eval::Opponent;
use forecase::shadow::Shadow;
use forecase::trace::Trace;
use forecase::{Forecast, Tracker};

pub const YOU: usize = 0;
pub const NPC: usize = 1;

/// The NPC's hits and finished shots with one way of aiming.
#[derive(Clone, Copy, Default)]
pub struct Marksmanship {
    pub hits: u32,
    pub shots: u32,
}

pub struct Duel {
    world: World,
    recorder: Recorder,
    /// Learns the person, and aims the learning NPC.
    gunner: TrackingAgent,
    /// Moves the learning NPC, or wholly drives another opponent.
    body: Box<dyn Player>,
    /// Learns to play like the person, and drives the NPC on request.
    shadow: Shadow,
    pub is_shadow: bool,
    pub is_learning_npc: bool,
    pub leads_linearly: bool,
    /// With the tracker, and with linear lead.
    pub marksmanship: [Marksmanship; 2],
    /// Where the fighters were one tick ago.
    pub previous: [DVec2; 2],
}

impl Duel {
    pub fn new(map: Map, opponent: Option<Opponent>, seed: u64) -> anyhow::Result<Self> {
        let entrants = ["you", "npc"].map(|name| Entrant { weapon: Weapon::Rocket, ..Entrant::new(name) });
        let world = World::new(map, entrants, seed);
        let mut recorder = Recorder::default();
        recorder.record(&world)?;
        let mut shadow = Shadow::default();
        shadow.watch(YOU as u64)?;
        Ok(Self {
            previous: [YOU, NPC].map(|id| world.fighters()[id].position),
            world,
            recorder,
            gunner: TrackingAgent::new(Role::Shoot, YOU, Box::new(Tracker::default())).hold_fire(true),
            shadow,
            is_shadow: false,
            is_learning_npc: opponent.is_none(),
            body: opponent.unwrap_or(Style::Dodger.into()).build(&Temperament::default(), seed)?,
            leads_linearly: false,
            marksmanship: Default::default(),
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn you(&self) -> &Fighter {
        &self.world.fighters()[YOU]
    }

    /// What the NPC expects of the person.
    pub fn forecast(&self) -> Option<&Forecast> {
        self.gunner.predictor().as_tracker()?.forecast(YOU as u64).filter(|_| self.you().is_alive())
    }

    /// Changes between the tracker's aim and linear lead. The tracker learns either way.
    pub fn switch_aim(&mut self) {
        self.leads_linearly ^= true;
        self.gunner.set_role(if self.leads_linearly { Role::Watch } else { Role::Shoot });
    }

    /// Turns the NPC into the person's shadow, or back. The shadow learns either way.
    pub fn switch_shadow(&mut self) {
        self.is_shadow = !self.is_shadow && self.shadow.is_ready();
    }

    /// Shows the shadow where both fighters are, and which buttons brought the person there.
    fn show_shadow(&mut self, yours: Controls) {
        let buttons = [("jump", f32::from(yours.jump)), ("duck", f32::from(yours.duck))];
        for (id, buttons) in [(YOU, &buttons[..]), (NPC, &[])] {
            if let Some(sighting) = self.world.senses(id).sighting() {
                self.shadow.observe_with(sighting, buttons).expect("the arena's numbers and names are valid");
            }
        }
    }

    fn shadow_controls(&mut self) -> Option<Controls> {
        let wanted = self.shadow.play(NPC as u64).expect("there is room for one body")?;
        let movement = (wanted.velocity.truncate() / Fighter::SPEED).clamp_length_max(1.0);
        let duck = wanted.input("duck") > 0.0;
        // Ducking halves the speed that is asked for, and the recorded one is halved already.
        let movement = if duck { 2.0 * movement } else { movement };
        Some(Controls {
            fire: wanted.fire,
            jump: wanted.input("jump") > 0.0,
            duck,
            weapon: wanted.weapon.and_then(Weapon::named),
            ..Controls::steer(&self.world.fighters()[NPC], movement, wanted.facing.truncate())
        })
    }

    pub fn tick(&mut self, yours: Controls) {
        let senses = self.world.senses(NPC);
        let (aim, mut npc) = (self.gunner.act(&senses), self.body.act(&senses));
        if self.is_learning_npc {
            let facing = DVec2::from_angle((senses.me().yaw + npc.turn).to_radians());
            let movement = facing.rotate(DVec2::new(npc.forward, npc.strafe));
            let weapon = Some(Weapon::Rocket);
            npc = Controls { fire: aim.fire, weapon, ..Controls::turn_and_move(senses.me(), aim.turn, movement) };
        }
        if self.is_shadow {
            npc = self.shadow_controls().unwrap_or_default();
        }
        self.previous = [YOU, NPC].map(|id| self.world.fighters()[id].position);
        self.world.step(&[yours, npc]);
        self.show_shadow(yours);
        self.recorder.record(&self.world).expect("the names were accepted at the start");

        let tally = &mut self.marksmanship[usize::from(self.leads_linearly)];
        for missile in
            self.world.missiles().iter().filter(|missile| missile.owner == NPC && missile.spent && !self.is_shadow)
        {
            tally.shots += 1;
            tally.hits += u32::from(missile.victim.is_some());
        }
    }

    pub fn finish(self) -> Trace {
        self.recorder.finish()
    }
}
