//! The server's messages: the few that matter to a trace, and the sizes of the rest.

use bytes::{Buf, TryGetError};

use crate::trace::Problem;

const PROTOCOL: i32 = 34;

const MUZZLE_FLASH: u8 = 1;
const MONSTER_FLASH: u8 = 2;
const TEMPORARY_ENTITY: u8 = 3;
const LAYOUT: u8 = 4;
const INVENTORY: u8 = 5;
const NOP: u8 = 6;
const DISCONNECT: u8 = 7;
const RECONNECT: u8 = 8;
const SOUND: u8 = 9;
const PRINT: u8 = 10;
const STUFF_TEXT: u8 = 11;
const SERVER_DATA: u8 = 12;
const CONFIG_STRING: u8 = 13;
const BASELINE: u8 = 14;
const CENTER_PRINT: u8 = 15;
const DOWNLOAD: u8 = 16;
pub(super) const PLAYER_STATE: u8 = 17;
pub(super) const ENTITIES: u8 = 18;
const FRAME: u8 = 20;

const INVENTORY_BYTES: usize = 512;
pub(super) const POINT_BYTES: usize = 6;

/// Why a demo cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the file does not open with the server's data, so it is no DM2 demo")]
    NoHeader,
    #[error("this is protocol {0}{game}; only protocol {PROTOCOL} can be read", game = game_of(*.0))]
    Protocol(i32),
    #[error("a server recorded this demo; only a player's or spectator's can be read")]
    ServerDemo,
    #[error("the file is truncated within this block; the bytes before it make a readable demo")]
    Truncated,
    #[error("a message runs past the end of its block")]
    Overrun,
    #[error("the file is damaged: {1} is not a valid {0}")]
    Impossible(&'static str, i32),
    #[error("the file holds more rows than any real demo of its size")]
    TooManyRows,
    #[error(transparent)]
    Other(#[from] Problem),
}

impl From<TryGetError> for Fault {
    fn from(_: TryGetError) -> Self {
        Self::Overrun
    }
}

fn game_of(protocol: i32) -> &'static str {
    match protocol {
        25..=33 => " (an early Quake 2)",
        35 => " (R1Q2)",
        36 => " (Q2PRO)",
        2023 => " (the Quake 2 remaster)",
        3434..=3436 => " (Q2PRO with extended limits)",
        _ => "",
    }
}

pub(super) enum Message<'a> {
    /// A map begins; `recorder` is the entity whose view the demo shows.
    Level {
        recorder: i32,
    },
    Config {
        index: u16,
        text: &'a [u8],
    },
    /// An entity follows.
    Baseline,
    /// A player state and entities follow, as changes from frame `base`.
    Frame {
        number: i32,
        base: i32,
    },
    Shot {
        entity: u16,
    },
    Sound {
        entity: u16,
        sound: u8,
    },
    Other,
}

pub(super) fn opens_level(bytes: &[u8]) -> bool {
    bytes.first() == Some(&SERVER_DATA)
}

pub(super) fn parse<'a>(bytes: &mut &'a [u8]) -> Result<Message<'a>, Fault> {
    let unread = match bytes.try_get_u8()? {
        SERVER_DATA => return server_data(bytes),
        CONFIG_STRING => return Ok(Message::Config { index: bytes.try_get_u16_le()?, text: string(bytes)? }),
        BASELINE => return Ok(Message::Baseline),
        FRAME => return frame(bytes),
        MUZZLE_FLASH => return muzzle_flash(bytes),
        SOUND => return sound(bytes),
        TEMPORARY_ENTITY => temporary_entity_bytes(bytes)?,
        MONSTER_FLASH => 3,
        INVENTORY => INVENTORY_BYTES,
        NOP | DISCONNECT | RECONNECT => 0,
        LAYOUT | STUFF_TEXT | CENTER_PRINT => string(bytes).map(|_| 0)?,
        PRINT => skip(bytes, 1).and_then(|()| string(bytes)).map(|_| 0)?,
        DOWNLOAD => 1 + usize::try_from(bytes.try_get_i16_le()?).unwrap_or(0),
        other => return Err(Fault::Impossible("message type", other.into())),
    };
    skip(bytes, unread).map(|()| Message::Other)
}

pub(super) fn skip(bytes: &mut &[u8], count: usize) -> Result<(), Fault> {
    bytes.split_off(..count).map(drop).ok_or(Fault::Overrun)
}

pub(super) fn expect(bytes: &mut &[u8], opcode: u8) -> Result<(), Fault> {
    let found = bytes.try_get_u8()?;
    if found == opcode { Ok(()) } else { Err(Fault::Impossible("part of a frame", found.into())) }
}

fn string<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Fault> {
    let text = std::ffi::CStr::from_bytes_until_nul(bytes).map_err(|_| Fault::Overrun)?.to_bytes();
    skip(bytes, text.len() + 1).map(|()| text)
}

fn server_data<'a>(bytes: &mut &[u8]) -> Result<Message<'a>, Fault> {
    const RECORDED_BY_SERVER: u8 = 2;
    let protocol = bytes.try_get_i32_le()?;
    if protocol != PROTOCOL {
        return Err(Fault::Protocol(protocol));
    }
    let (_server_count, kind, _mod) = (bytes.try_get_i32_le()?, bytes.try_get_u8()?, string(bytes)?);
    let (slot, _map) = (bytes.try_get_i16_le()?, string(bytes)?);
    if kind == RECORDED_BY_SERVER {
        Err(Fault::ServerDemo)
    } else {
        Ok(Message::Level { recorder: i32::from(slot) + 1 })
    }
}

fn frame<'a>(bytes: &mut &[u8]) -> Result<Message<'a>, Fault> {
    let (number, base, _dropped) = (bytes.try_get_i32_le()?, bytes.try_get_i32_le()?, bytes.try_get_u8()?);
    let area_bytes = bytes.try_get_u8()?;
    skip(bytes, area_bytes.into()).map(|()| Message::Frame { number, base })
}

fn muzzle_flash<'a>(bytes: &mut &[u8]) -> Result<Message<'a>, Fault> {
    const SILENCED: u8 = 0x80;
    // Logging in, logging out, and the return of a player or an item flash too.
    const NOT_SHOTS: [u8; 4] = [9, 10, 11, 15];
    let (entity, kind) = (bytes.try_get_u16_le()?, bytes.try_get_u8()? & !SILENCED);
    Ok(if NOT_SHOTS.contains(&kind) { Message::Other } else { Message::Shot { entity } })
}

fn sound<'a>(bytes: &mut &[u8]) -> Result<Message<'a>, Fault> {
    const VOLUME_RANGE_AND_DELAY: u8 = 0b1_0011;
    const POSITION: u8 = 1 << 2;
    const ENTITY: u8 = 1 << 3;
    const CHANNEL_BITS: u16 = 3;
    let (flags, sound) = (bytes.try_get_u8()?, bytes.try_get_u8()?);
    skip(bytes, (flags & VOLUME_RANGE_AND_DELAY).count_ones() as usize)?;
    let source = if flags & ENTITY != 0 { bytes.try_get_u16_le()? } else { 0 };
    skip(bytes, if flags & POSITION != 0 { POINT_BYTES } else { 0 })?;
    Ok(Message::Sound { entity: source >> CHANNEL_BITS, sound })
}

/// An effect's size depends on its type. A direction, count or colour takes one byte, and an entity two.
fn temporary_entity_bytes(bytes: &mut &[u8]) -> Result<usize, Fault> {
    Ok(match bytes.try_get_u8()? {
        // Explosions.
        5..=8 | 17 | 18 | 20..=22 | 28 | 35 | 45 | 47..=49 | 51..=54 => POINT_BYTES,
        // Impacts, with a direction.
        0..=2 | 4 | 9 | 12..=14 | 26 | 30 | 42..=44 | 46 | 55 => POINT_BYTES + 1,
        // A flashlight and the widow's beam, with an entity.
        36 | 50 => POINT_BYTES + 2,
        // Splashes, with a count, a direction and a colour.
        10 | 15 | 25 | 29 => POINT_BYTES + 3,
        // Trails.
        3 | 11 | 23 | 27 | 31 | 34 | 41 => 2 * POINT_BYTES,
        // A force wall, with a colour.
        37 => 2 * POINT_BYTES + 1,
        // Beams from an entity, lightning between two, and the grapple's cable.
        16 | 19 | 38 | 39 => 2 * POINT_BYTES + 2,
        33 => 2 * POINT_BYTES + 4,
        24 => 3 * POINT_BYTES + 2,
        // Steam is a splash with a strength; a duration follows unless its id is -1.
        40 => POINT_BYTES + 5 + if bytes.try_get_i16_le()? == -1 { 0 } else { 4 },
        other => return Err(Fault::Impossible("effect", other.into())),
    })
}
