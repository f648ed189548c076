//! The shadow that a game holds.

use glam::DVec3;

use super::body::{Body, Scene};
use super::controls::MAX_INPUTS;
use super::cues::{Cues, Text};
use super::memory::Memory;
use super::roster::{Entity, OUT_OF_SIGHT, Roster};
use super::route::{Graph, Route};
use super::{Controls, Order, ShadowConfig, Source};
use crate::angles::direction_of;
use crate::habits::Habit;
use crate::navmesh::Navmesh;
use crate::stitch::{End, Frame, Mesh, Sample, Step, view_along};
use crate::{Labels, ObserveError, Observed, SettingError, Sighting, Tracker};

/// Seconds of play that must be watched before a shadow plays.
const READY_SECONDS: f64 = 5.0;
/// A sighting this share of the interval early is still kept.
const EARLY: f64 = 0.1;
/// A player who has done nothing for this many seconds is away, and is not recorded until they do.
const AWAY_SECONDS: f32 = 20.0;
/// An input is pressed when it gets this far from 0.
const PRESSED: f32 = 0.5;

/// Learns to play like the people whom it watches, while they play.
///
/// Observing and playing do bounded work, and allocate only for a new name.
///
/// ```
/// use forecase::Sighting;
/// use forecase::shadow::Shadow;
///
/// let (mut shadow, player, npc) = (Shadow::default(), 1, 2);
/// shadow.watch(player)?;
/// let mut position = forecase::DVec3::new(500.0, 0.0, 0.0);
/// for frame in 0..900 {
///     let time = f64::from(frame) / 60.0;
///     shadow.observe(Sighting::new(time, player, [40.0 * libm::cos(time), 40.0 * libm::sin(time)]))?;
///     shadow.observe(Sighting::new(time, npc, position))?;
///     if let Some(controls) = shadow.play(npc)? {
///         position += controls.velocity / 60.0;
///     }
/// }
/// assert!(shadow.is_ready() && position.x != 500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shadow {
    pub(super) config: ShadowConfig,
    pub(super) memory: Memory,
    pub(super) cues: Cues,
    /// Weapons, actions and choices; inputs; and levels.
    pub(super) names: Labels,
    pub(super) inputs: Labels,
    pub(super) levels: Labels,
    pub(super) level: u16,
    /// The first position that was seen, with z up. Single precision is measured from it.
    pub(super) origin: Option<DVec3>,
    pub(super) watched: Vec<u64>,
    roster: Roster,
    bodies: Vec<Body>,
    navmesh: Option<Navmesh>,
    /// The time of the latest sighting.
    time: f64,
}

impl Shadow {
    /// A shadow that has seen nothing, with all its memory reserved.
    pub fn new(config: ShadowConfig) -> Result<Self, SettingError> {
        config.check()?;
        if !crate::memory::is_available(config.bytes(), 0) {
            return Err(SettingError::new("capacity", config.capacity, "small enough for the memory that is free"));
        }
        let mut shadow = Self {
            config,
            memory: Memory::new(&config)?,
            cues: Cues::new(None)?,
            names: Labels::default(),
            inputs: Labels::default(),
            levels: Labels::default(),
            level: 0,
            origin: None,
            watched: Vec::new(),
            roster: Roster::new(config.players),
            bodies: Vec::new(),
            navmesh: None,
            time: f64::MIN,
        };
        shadow.bodies = (0..config.bodies).map(|slot| shadow.spare_body(slot)).collect();
        Ok(shadow)
    }

    /// The settings.
    pub fn config(&self) -> &ShadowConfig {
        &self.config
    }

    /// Learns from `player` from now on. Watching several people pools them.
    pub fn watch(&mut self, player: u64) -> Result<(), SettingError> {
        if self.body_of(player).is_some() {
            return Err(SettingError::new(
                "player",
                player,
                "someone whom the shadow does not play; call `leave` first",
            ));
        } else if !self.watched.contains(&player) {
            self.watched.push(player);
        }
        Ok(())
    }

    /// Stops watching or playing `player`. What was learned from them stays.
    pub fn leave(&mut self, player: u64) {
        self.learn();
        self.watched.retain(|&watched| watched != player);
        self.roster.all.retain(|entity| entity.player != player);
        if let Some(slot) = self.body_of(player) {
            self.bodies[slot] = self.spare_body(slot);
        }
    }

    /// Takes one sighting. Give it those of everyone on each frame: the watched, their rivals, the ball and its own bodies.
    pub fn observe(&mut self, sighting: Sighting) -> Result<Observed, ObserveError> {
        self.observe_with(sighting, &[])
    }

    /// As [`observe`](Self::observe), with the player's buttons and axes by name. One that is left out is 0.
    pub fn observe_with(&mut self, sighting: Sighting, inputs: &[(&str, f32)]) -> Result<Observed, ObserveError> {
        let (known, time) = (self.roster.find(sighting.player), sighting.time);
        let position = self.check(&sighting, inputs, known)?;
        let elapsed = known.map(|index| time - self.roster.all[index].time);
        match elapsed {
            Some(0.0) => return Ok(Observed::Repeated),
            // A clock that has gone further back than this has restarted.
            Some(elapsed) if (-OUT_OF_SIGHT..0.0).contains(&elapsed) => return Ok(Observed::Late),
            _ => {}
        }
        if time != self.time {
            self.learn();
            self.time = time;
        }
        let (up, origin) = (self.config.up, *self.origin.get_or_insert(self.config.up.to_z_up(position)));
        let index = known.unwrap_or_else(|| self.roster.join(sighting.player));
        let entity = &mut self.roster.all[index];
        let position = up.to_z_up(position) - origin;
        let step = (position - entity.position).as_vec3();
        let gap = match elapsed.filter(|elapsed| (0.0..=OUT_OF_SIGHT).contains(elapsed)) {
            _ if entity.events.has_died || sighting.tags().any(|tag| tag == "spawn") => Some(End::Death),
            None => Some(End::Lost),
            Some(_) if sighting.tags().any(|tag| tag == "teleport") => Some(End::Teleport),
            // A feed that holds a position between packets makes short steps look fast.
            Some(elapsed) => {
                (step.length() > self.memory.speeds.top * elapsed.max(0.1) as f32).then_some(End::Teleport)
            }
        };
        let moving = Some(step.with_z(0.0).as_dvec3()).filter(|_| gap.is_none() && !entity.has_facing);
        let facing = sighting.facing.map(|facing| up.to_z_up(facing).normalize_or_zero());
        if let Some(facing) = facing.or(moving).filter(|&facing| facing != DVec3::ZERO) {
            [entity.yaw, entity.pitch] = view_along(facing).to_array();
        }
        entity.has_facing |= facing.is_some();
        (entity.time, entity.team, entity.position, entity.is_fresh) = (time, sighting.team, position, true);
        entity.rival = sighting.rival.map(|rival| up.to_z_up(rival) - origin);
        entity.events.gap = gap.or(entity.events.gap);
        entity.events.has_died = sighting.tags().any(|tag| tag == "death");
        entity.events.fire |= sighting.firing == Some(true);
        self.read_names(index, &sighting, inputs, gap == Some(End::Death))?;
        Ok(if gap.is_some() { Observed::Started } else { Observed::Continued })
    }

    /// Whether it has watched enough to play.
    pub fn is_ready(&self) -> bool {
        self.memory.clock >= READY_SECONDS && self.memory.speeds.usual.is_some()
    }

    /// The seconds of play that it has watched.
    pub fn seconds_watched(&self) -> f64 {
        self.memory.clock
    }

    /// What the body `player` should do next. Call it on each frame, after that frame's sightings.
    ///
    /// It is `None` until the shadow is ready, and while the body has not been observed or is dead.
    pub fn play(&mut self, player: u64) -> Result<Option<Controls<'_>>, SettingError> {
        let slot = self.claim(player)?;
        let is_alive = |&index: &usize| self.is_ready() && !self.roster.all[index].events.has_died;
        let Some(index) = self.roster.find(player).filter(is_alive) else { return Ok(None) };
        let step = match self.bodies[slot].last {
            Some((time, step)) if time == self.roster.all[index].time => step,
            _ => self.step(slot, index),
        };
        Ok(step.map(|step| self.controls(step)))
    }

    /// Gives the body `player` an order, which holds until the next.
    pub fn steer(&mut self, player: u64, order: Order) -> Result<(), SettingError> {
        let is_valid = order.place.is_none_or(|place| place.abs().cmple(DVec3::splat(1e15)).all());
        if !is_valid {
            return Err(SettingError::new("place", order.place.map(|it| it.to_array()), "finite numbers within ±1e15"));
        }
        let slot = self.claim(player)?;
        self.bodies[slot].order = order;
        Ok(())
    }

    /// Sets the skill of the body `player`: 1 is the watched player's own, and 0 is slow and clumsy.
    pub fn set_skill(&mut self, player: u64, skill: f64) -> Result<(), SettingError> {
        SettingError::check("skill", skill, 0.0..=1.0, "from 0 to 1")?;
        let slot = self.claim(player)?;
        self.bodies[slot].skill = skill as f32;
        Ok(())
    }

    /// Keeps its bodies to `navmesh`, which must have the shadow's axis up. It is not saved.
    pub fn set_navmesh(&mut self, navmesh: Option<Navmesh>) -> Result<(), SettingError> {
        if let Some(up) = navmesh.as_ref().map(Navmesh::up).filter(|&up| up != self.config.up) {
            return Err(SettingError::new("up", up, "the same in the navmesh as in the shadow"));
        }
        self.navmesh = navmesh;
        let nodes = self.route_nodes();
        self.bodies.iter_mut().for_each(|body| body.route = Route::new(nodes));
        Ok(())
    }

    /// The navmesh, for opening and closing its doors.
    pub fn navmesh_mut(&mut self) -> Option<&mut Navmesh> {
        self.navmesh.as_mut()
    }

    /// Ends the match, drops the navmesh, and moves to the level `name`. Only situations carry over between levels.
    pub fn change_level(&mut self, name: &str) -> Result<(), ObserveError> {
        let level = self.levels.intern(name)?.0 + 1;
        self.end_match();
        self.level = level;
        Ok(self.set_navmesh(None)?)
    }

    /// Ends everyone's path, so that the clock may start again.
    pub fn end_match(&mut self) {
        self.learn();
        self.roster.all.clear();
        self.bodies.iter_mut().for_each(|body| body.last = None);
    }

    /// What the watched players answer the game's context, and their rival's action, with.
    pub fn habits(&mut self) -> impl ExactSizeIterator<Item = Habit<'_>> {
        self.cues.habits.list(Tracker::player_number(super::cues::POOL))
    }

    /// Refuses a sighting before anything has changed, and gives its position.
    fn check(
        &mut self,
        sighting: &Sighting,
        inputs: &[(&str, f32)],
        known: Option<usize>,
    ) -> Result<DVec3, ObserveError> {
        sighting.check()?;
        let position =
            sighting.position.ok_or_else(|| SettingError::new("position", None::<()>, "given to a shadow"))?;
        let names = inputs.iter().map(|&(name, _)| name);
        self.names
            .has_room_for(names.clone().chain(sighting.weapon).chain(sighting.action).chain(pickups(sighting)))?;
        inputs
            .iter()
            .try_for_each(|&(_, value)| SettingError::check("inputs", value, -1e15..=1e15, "finite numbers"))?;
        let count = self.inputs.len() + names.filter(|name| self.inputs.get(name).is_none()).count();
        SettingError::check("inputs", count, ..=MAX_INPUTS, "at most 32 different names")?;
        let is_known = |context: &&str| known.is_some_and(|index| self.roster.all[index].context.as_str() == *context);
        if let Some(context) = sighting.context.filter(|context| !is_known(context)) {
            self.cues.check(context)?;
        }
        Ok(position)
    }

    fn read_names(
        &mut self,
        index: usize,
        sighting: &Sighting,
        inputs: &[(&str, f32)],
        is_new_life: bool,
    ) -> Result<(), ObserveError> {
        let (entity, names) = (&mut self.roster.all[index], &mut self.names);
        entity.weapon = sighting.weapon.map(|weapon| names.intern(weapon)).transpose()?.or(entity.weapon);
        entity.collected.observe(is_new_life, pickups(sighting).filter_map(|kind| names.intern(kind).ok()));
        let action = sighting.action.map(|action| names.intern(action)).transpose()?;
        let mut choice = action.filter(|_| action != entity.action);
        let before = std::mem::take(&mut entity.inputs);
        for &(name, value) in inputs {
            let at = self.inputs.intern(name)?.index();
            let (label, peak) = (names.intern(name)?, &mut entity.events.inputs[at]);
            *peak = if value.abs() > peak.abs() { value } else { *peak };
            entity.inputs[at] = value;
            choice = choice.or((value.abs() >= PRESSED && before[at].abs() < PRESSED).then_some(label));
        }
        (entity.action, entity.events.choice) = (action, entity.events.choice.or(choice));
        if entity.context.as_str() != sighting.context.unwrap_or_default() {
            entity.context = Text::of(&[sighting.context.unwrap_or_default()]);
        }
        Ok(())
    }

    /// Learns from the latest instant, now that all its sightings have come.
    fn learn(&mut self) {
        for index in 0..self.roster.all.len() {
            let entity = &mut self.roster.all[index];
            let is_due =
                entity.last.is_none_or(|(_, time, _)| entity.time - time >= (1.0 - EARLY) * self.config.interval);
            let player = entity.player;
            if std::mem::take(&mut entity.is_fresh)
                && (is_due || entity.events.gap.is_some())
                && self.body_of(player).is_none()
            {
                self.learn_from(index);
            }
        }
    }

    fn learn_from(&mut self, index: usize) {
        let entity = &self.roster.all[index];
        let (is_watched, is_ball) = (self.watched.contains(&entity.player), self.roster.is_ball(entity));
        let last = entity.last.filter(|_| entity.events.gap.is_none());
        let seconds = last.map_or(0.0, |(_, time, _)| (entity.time - time) as f32);
        let (sample, cue) =
            if is_watched { self.sample(entity, None, seconds) } else { (self.pose(entity, seconds), Text::default()) };
        let (memory, entity) = (&mut self.memory, &mut self.roster.all[index]);
        let events = entity.events.take();
        let before = last.map(|(frame, ..)| frame);
        if is_watched {
            let is_same = before.is_some_and(|it| (it.position, it.yaw) == (sample.position, sample.yaw));
            entity.idle = if is_same && !events.fire && events.choice.is_none() { entity.idle + seconds } else { 0.0 };
            if let Some(end) = events.gap.or((entity.idle > AWAY_SECONDS).then_some(End::Lost)) {
                memory.end(&mut entity.recorder, end);
            }
            if entity.idle <= AWAY_SECONDS {
                memory.push(&mut entity.recorder, sample, &events.inputs);
            }
            self.cues.watch(&mut entity.cues, cue, entity.time, events.choice, &self.names);
        }
        let frame = Frame::new(sample, before.as_ref(), None, memory.database.speed());
        let speed = memory.speeds.usual.filter(|_| is_watched || !is_ball);
        let point = speed
            .and_then(|speed| memory.database.ground.tread(before.as_ref(), &frame, last.and_then(|it| it.2), speed));
        entity.last = Some((frame, entity.time, point));
    }

    fn pose(&self, entity: &Entity, seconds: f32) -> Sample {
        let (position, yaw, pitch) = (entity.position.as_vec3(), entity.yaw, entity.pitch);
        Sample { seconds, level: self.level, position, yaw, pitch, ..Sample::default() }
    }

    /// The entity as stitching takes it, and the cue that holds for it.
    fn sample(&self, entity: &Entity, target: Option<u64>, seconds: f32) -> (Sample, Text) {
        let target = self.roster.target(entity, target);
        let sample = Sample {
            target: target.map(|(position, _)| position),
            fire: entity.events.fire,
            weapon: entity.weapon,
            is_collected: entity.collected.has(entity.weapon),
            action: entity.action,
            choice: entity.events.choice,
            ..self.pose(entity, seconds)
        };
        (sample, Text::cue(&entity.context, target.and_then(|(_, action)| Some(self.names.name(action?)))))
    }

    fn step(&mut self, slot: usize, index: usize) -> Option<Step> {
        let (entity, Body { order, last, .. }) = (&self.roster.all[index], &self.bodies[slot]);
        let (time, order, origin) = (entity.time, *order, self.origin?);
        let elapsed = last
            .map(|(last, _)| time - last)
            .filter(|it| entity.events.gap.is_none() && (0.0..=OUT_OF_SIGHT).contains(it));
        let (sample, cue) = self.sample(entity, order.target, elapsed.unwrap_or(0.0) as f32);
        let (entity, body) = (&mut self.roster.all[index], &mut self.bodies[slot]);
        entity.events.take();
        body.stitcher.gunner.collected.clone_from(&entity.collected);
        let choice = self.cues.answer(&mut body.responder, (cue, time), body.skill, &self.names, &mut body.random);
        let mesh = self.navmesh.as_ref().map(|navmesh| Mesh { navmesh, origin });
        let step = body.play(Scene {
            time,
            sample,
            graph: Graph { database: &self.memory.database, mesh, level: self.level },
            place: order.place.map(|place| (self.config.up.to_z_up(place) - origin).as_vec3()),
            choice,
            reserved: self.cues.reserved(),
            interval: self.config.interval as f32,
        })?;
        if let Some(advantage) = step.advantage {
            self.memory.credit(step.frame, advantage);
        }
        Some(step)
    }

    fn controls(&self, Step { command, frame, is_moved, is_blocked, .. }: Step) -> Controls<'_> {
        let [level, tilt] = [command.yaw, command.pitch].map(|angle| direction_of(angle.into()));
        let facing = (level * tilt.x).extend(-tilt.y).map(|part| if part.abs() < 1e-9 { 0.0 } else { part });
        Controls {
            velocity: self.config.up.to_game(command.velocity.as_dvec3()),
            facing: self.config.up.to_game(facing),
            jump: command.jump,
            fire: command.fire,
            weapon: command.weapon.map(|weapon| self.names.name(weapon)),
            action: command.action.map(|action| self.names.name(action)),
            source: match (is_blocked, is_moved) {
                (true, _) => Source::Unstuck,
                (false, true) => Source::Situation,
                (false, false) => Source::Place,
            },
            names: &self.inputs,
            values: &self.memory.inputs[frame as usize],
        }
    }

    fn body_of(&self, player: u64) -> Option<usize> {
        self.bodies.iter().position(|body| body.player == Some(player))
    }

    /// The slot of the body `player`, which takes a spare one if it is new.
    fn claim(&mut self, player: u64) -> Result<usize, SettingError> {
        if self.watched.contains(&player) {
            return Err(SettingError::new(
                "player",
                player,
                "someone whom the shadow does not watch; call `leave` first",
            ));
        }
        let slot = self.body_of(player).or_else(|| self.bodies.iter().position(|body| body.player.is_none()));
        let too_few =
            || SettingError::new("bodies", self.config.bodies, "enough for all that are played; or call `leave`");
        let slot = slot.ok_or_else(too_few)?;
        self.bodies[slot].player = Some(player);
        Ok(slot)
    }

    fn spare_body(&self, slot: usize) -> Body {
        Body::new(&self.memory.database, self.route_nodes(), self.config.seed.wrapping_add(slot as u64))
    }

    fn route_nodes(&self) -> usize {
        self.navmesh.as_ref().map_or(self.memory.database.ground.capacity(), |navmesh| navmesh.patches.all.len())
    }
}

impl Default for Shadow {
    fn default() -> Self {
        Self::new(ShadowConfig::default()).expect("the default settings are valid")
    }
}

fn pickups<'a>(sighting: &Sighting<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    sighting.tags().filter_map(|tag| tag.strip_prefix("pickup:"))
}
