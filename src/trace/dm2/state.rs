//! An entity and the recorder's own state, each sent as the fields that changed.

use bytes::Buf;
use glam::DVec3;

use super::message::{Fault, POINT_BYTES, skip};

pub(super) const MAX_ENTITIES: usize = 1024;

// The bits that say which of an entity's fields follow.
const ORIGIN: [u32; 3] = [1 << 0, 1 << 1, 1 << 9];
const PITCH: u32 = 1 << 10;
const YAW: u32 = 1 << 2;
const ROLL: u32 = 1 << 3;
const EVENT: u32 = 1 << 5;
const REMOVE: u32 = 1 << 6;
const WIDE_NUMBER: u32 = 1 << 8;
const MODEL: u32 = 1 << 11;
const OTHER_MODELS: u32 = 0b111 << 20;
const OLD_ORIGIN: u32 = 1 << 24;
const SOUND: u32 = 1 << 26;
const SOLID: u32 = 1 << 27;
// These have one bit for a byte and one for two bytes; both together mean four.
const POSE: [u32; 2] = [1 << 4, 1 << 17];
const SKIN: [u32; 2] = [1 << 16, 1 << 25];
const EFFECTS: [u32; 2] = [1 << 14, 1 << 19];
const RENDERING: [u32; 2] = [1 << 12, 1 << 18];

/// Which entity changes, and in which fields.
pub(super) struct Change {
    /// 0 ends a frame's list.
    pub number: u16,
    fields: u32,
}

impl Change {
    pub fn read(bytes: &mut &[u8]) -> Result<Self, Fault> {
        let mut fields = 0;
        for shift in [0, 8, 16, 24] {
            let byte = bytes.try_get_u8()?;
            fields |= u32::from(byte) << shift;
            if byte & 0x80 == 0 {
                break;
            }
        }
        let number = if fields & WIDE_NUMBER != 0 { bytes.try_get_u16_le()? } else { bytes.try_get_u8()?.into() };
        if usize::from(number) >= MAX_ENTITIES {
            return Err(Fault::Impossible("entity number", number.into()));
        }
        Ok(Self { number, fields })
    }

    pub fn removes(&self) -> bool {
        self.fields & REMOVE != 0
    }

    fn has(&self, field: u32) -> bool {
        self.fields & field != 0
    }

    fn width(&self, [byte, short]: [u32; 2]) -> usize {
        match (self.has(byte), self.has(short)) {
            (true, true) => 4,
            (byte, short) => usize::from(byte) + 2 * usize::from(short),
        }
    }
}

/// Coordinates are sent in eighths of a unit.
fn point(eighths: [i16; 3]) -> DVec3 {
    DVec3::from(eighths.map(f64::from)) / 8.0
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entity {
    pub number: u16,
    pub model: u8,
    /// The frame of its animation.
    pub pose: u16,
    pub skin: u32,
    origin: [i16; 3],
    pub pitch: i8,
    pub yaw: i8,
    /// Lasts for one frame.
    pub event: u8,
}

impl Entity {
    pub fn position(&self) -> DVec3 {
        point(self.origin)
    }

    pub fn changed(mut self, change: &Change, bytes: &mut &[u8]) -> Result<Self, Fault> {
        let present = |fields: u32| (change.fields & fields).count_ones() as usize;
        self.number = change.number;
        if change.has(MODEL) {
            self.model = bytes.try_get_u8()?;
        }
        skip(bytes, present(OTHER_MODELS))?;
        if change.has(POSE[0]) {
            self.pose = bytes.try_get_u8()?.into();
        }
        if change.has(POSE[1]) {
            self.pose = bytes.try_get_u16_le()?;
        }
        if let width @ 1.. = change.width(SKIN) {
            self.skin = bytes.try_get_uint_le(width)? as u32;
        }
        skip(bytes, change.width(EFFECTS) + change.width(RENDERING))?;
        for (axis, _) in self.origin.iter_mut().zip(ORIGIN).filter(|(_, field)| change.has(*field)) {
            *axis = bytes.try_get_i16_le()?;
        }
        if change.has(PITCH) {
            self.pitch = bytes.try_get_i8()?;
        }
        if change.has(YAW) {
            self.yaw = bytes.try_get_i8()?;
        }
        skip(bytes, present(ROLL) + POINT_BYTES * present(OLD_ORIGIN) + present(SOUND))?;
        self.event = if change.has(EVENT) { bytes.try_get_u8()? } else { 0 };
        skip(bytes, 2 * present(SOLID))?;
        Ok(self)
    }
}

/// What the recorder's screen shows.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    movement: u8,
    movement_flags: u8,
    origin: [i16; 3],
    pub pitch: i16,
    pub yaw: i16,
    pub health: i16,
    pub armor: i16,
}

impl View {
    pub fn position(&self) -> DVec3 {
        point(self.origin)
    }

    /// A spectator who follows nobody.
    pub fn is_flying(&self) -> bool {
        const SPECTATOR: u8 = 1;
        self.movement == SPECTATOR
    }

    /// A pause or the intermission. A spectator who follows a player is frozen too, but marked as unpredicted.
    pub fn is_paused(&self) -> bool {
        const FROZEN: u8 = 4;
        const UNPREDICTED: u8 = 1 << 6;
        self.movement == FROZEN && self.movement_flags & UNPREDICTED == 0
    }

    pub fn changed(mut self, bytes: &mut &[u8]) -> Result<Self, Fault> {
        const MOVEMENT: u16 = 0;
        const POSITION: u16 = 1;
        const MOVEMENT_FLAGS: u16 = 4;
        const ANGLES: u16 = 8;
        // Each field's bit and size, in the order in which they are sent.
        const FIELDS: [(u16, usize); 15] = [
            (MOVEMENT, 1),
            (POSITION, 6),
            (2, 6), // velocity
            (3, 1), // timer
            (MOVEMENT_FLAGS, 1),
            (5, 2), // gravity
            (6, 6), // angle offsets
            (7, 3), // eye offset
            (ANGLES, 6),
            (9, 3),  // recoil
            (12, 1), // gun model
            (13, 7), // gun pose
            (10, 4), // tint
            (11, 1), // field of view
            (14, 1), // rendering
        ];
        const HEALTH: u32 = 1;
        const ARMOR: u32 = 5;

        let fields = bytes.try_get_u16_le()?;
        for (bit, size) in FIELDS.into_iter().filter(|(bit, _)| fields >> bit & 1 == 1) {
            let mut field = bytes.split_off(..size).ok_or(Fault::Overrun)?;
            match bit {
                MOVEMENT => self.movement = field.try_get_u8()?,
                POSITION => self.origin = [field.try_get_i16_le()?, field.try_get_i16_le()?, field.try_get_i16_le()?],
                MOVEMENT_FLAGS => self.movement_flags = field.try_get_u8()?,
                ANGLES => (self.pitch, self.yaw) = (field.try_get_i16_le()?, field.try_get_i16_le()?),
                _ => {}
            }
        }
        let stats = bytes.try_get_u32_le()?;
        for stat in (0..u32::BITS).filter(|stat| stats >> stat & 1 == 1) {
            match (stat, bytes.try_get_i16_le()?) {
                (HEALTH, health) => self.health = health,
                (ARMOR, armor) => self.armor = armor,
                _ => {}
            }
        }
        Ok(self)
    }
}
