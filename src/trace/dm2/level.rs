//! What the recorder's game knew on one map: names, baselines and recent frames.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::items;
use super::message::{ENTITIES, Fault, PLAYER_STATE, expect};
use super::state::{Change, Entity, View};

/// Twice as far back as the engine lets a frame refer.
const FRAMES_KEPT: usize = 32;
const FIRST_MODEL: u16 = 32;
const FIRST_SOUND: u16 = 288;
const FIRST_PLAYER: u16 = 1312;
const MAX_CLIENTS: u16 = 30;
/// The engine allows 15 bytes.
const MAX_NAME_BYTES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Frame {
    pub number: i32,
    pub view: View,
    /// In order of number.
    pub entities: Vec<Entity>,
}

impl Frame {
    pub fn entity(&self, number: u16) -> Option<&Entity> {
        self.place(number).ok().map(|place| &self.entities[place])
    }

    fn place(&self, number: u16) -> Result<usize, usize> {
        self.entities.binary_search_by_key(&number, |entity| entity.number)
    }
}

#[derive(Default)]
pub(super) struct Level {
    pub recorder: i32,
    /// Entities from 1 to this are players. Those above that look like players are corpses.
    pub last_player: u8,
    names: BTreeMap<u8, String>,
    items: BTreeMap<u8, String>,
    /// The models of weapons as others see them in a player's hand.
    held_weapons: BTreeMap<u8, String>,
    pickup_sounds: BTreeSet<u8>,
    /// The sound of throwing a hand grenade.
    pub throw_sound: Option<u8>,
    /// Each entity as the map began.
    pub baselines: BTreeMap<u16, Entity>,
    /// Newest first.
    pub frames: VecDeque<Frame>,
}

impl Level {
    pub fn new(recorder: i32) -> Self {
        Self { recorder, last_player: u8::MAX, ..Self::default() }
    }

    pub fn configure(&mut self, index: u16, text: &[u8]) {
        // The top bit only colours a letter.
        let letters = text.iter().map(|byte| char::from(byte & 0x7f)).filter(|letter| !letter.is_control());
        let text: String = letters.take(MAX_NAME_BYTES).collect();
        let within = |first: u16| u8::try_from(index.checked_sub(first)?).ok();
        if index == MAX_CLIENTS {
            self.last_player = text.parse().unwrap_or(u8::MAX);
        } else if let Some(model) = within(FIRST_MODEL) {
            if let Some(file) = text.strip_prefix('#') {
                self.held_weapons.insert(model, items::weapon(file));
            } else if let Some(item) = items::item(&text) {
                self.items.insert(model, format!("pickup:{item}"));
            }
        } else if let Some(sound) = within(FIRST_SOUND).filter(|_| items::is_pickup_sound(&text)) {
            self.pickup_sounds.insert(sound);
        } else if let Some(sound) = within(FIRST_SOUND).filter(|_| text == "weapons/hgrent1a.wav") {
            self.throw_sound = Some(sound);
        } else if let Some(entity) = within(FIRST_PLAYER - 1) {
            self.rename(entity, text.split('\\').next().unwrap_or_default().trim());
        }
    }

    fn rename(&mut self, entity: u8, name: &str) {
        self.names.remove(&entity);
        if !name.is_empty() {
            let is_taken = self.names.values().any(|other| other == name);
            self.names.insert(entity, if is_taken { format!("{name} ({entity})") } else { name.to_owned() });
        }
    }

    /// The name of the player who is `entity`; `None` for anything else.
    pub fn player_name(&self, entity: u16) -> Option<String> {
        let entity = u8::try_from(entity).ok().filter(|entity| (1..=self.last_player).contains(entity))?;
        self.names.get(&entity).cloned()
    }

    /// The player whom a spectator follows, if the server hides them from the camera by sending no model, as Q2PRO does.
    pub fn followed(&self, frame: &Frame) -> Option<u16> {
        let is_recorder = |entity: &Entity| i32::from(entity.number) == self.recorder;
        if frame.view.is_flying() || frame.entities.iter().any(|entity| is_recorder(entity) && entity.model != 0) {
            return None;
        }
        let hidden = frame.entities.iter().filter(|entity| entity.model == 0 && !is_recorder(entity));
        let distance = |entity: &Entity| entity.position().distance(frame.view.position());
        let players = hidden.filter(|entity| self.player_name(entity.number).is_some());
        players.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|entity| entity.number)
    }

    /// The event tag for picking `entity` up, if it is an item.
    pub fn pickup(&self, entity: &Entity) -> Option<&str> {
        self.items.get(&entity.model).map(String::as_str)
    }

    pub fn is_pickup_sound(&self, sound: u8) -> bool {
        self.pickup_sounds.contains(&sound)
    }

    /// The weapon in a player's hand; empty if the server does not show it.
    pub fn weapon(&self, player: &Entity) -> &str {
        let place = ((player.skin >> 8) as usize).checked_sub(1);
        place.and_then(|place| self.held_weapons.values().nth(place)).map_or("", String::as_str)
    }

    pub fn read_baseline(&mut self, bytes: &mut &[u8]) -> Result<(), Fault> {
        let change = Change::read(bytes)?;
        self.baselines.insert(change.number, Entity::default().changed(&change, bytes)?);
        Ok(())
    }

    /// False for a frame that is out of order, or builds on one that was not recorded. The game drops those too.
    pub fn read_frame(&mut self, number: i32, base: i32, bytes: &mut &[u8]) -> Result<bool, Fault> {
        let old = self.frames.iter().find(|frame| base > 0 && frame.number == base);
        let is_usable = (base <= 0 || old.is_some()) && self.frames.front().is_none_or(|last| last.number < number);
        let mut frame = Frame { number, ..old.cloned().unwrap_or_default() };
        frame.entities.iter_mut().for_each(|entity| entity.event = 0);
        expect(bytes, PLAYER_STATE)?;
        frame.view = frame.view.changed(bytes)?;
        expect(bytes, ENTITIES)?;
        while let change @ Change { number: 1.., .. } = Change::read(bytes)? {
            match (frame.place(change.number), change.removes()) {
                (Ok(place), true) => _ = frame.entities.remove(place),
                (Err(_), true) => {}
                (Ok(place), false) => frame.entities[place] = frame.entities[place].changed(&change, bytes)?,
                (Err(place), false) => {
                    let baseline = self.baselines.get(&change.number).copied().unwrap_or_default();
                    frame.entities.insert(place, baseline.changed(&change, bytes)?);
                }
            }
        }
        if is_usable {
            self.frames.truncate(FRAMES_KEPT - 1);
            self.frames.push_front(frame);
        }
        Ok(is_usable)
    }
}
