//! Quake 2 demos of protocol 34: blocks of server messages, which become rows.

mod items;
mod level;
mod message;
mod play;
mod state;

use std::io::{BufReader, Read};

use level::Level;
use message::{Fault, Message};
use play::Play;

use super::{Problem, Trace, TraceError};

/// The engine writes at most 1,400 bytes to a block, and later ports 32,768.
const MAX_BLOCK_BYTES: u64 = 1 << 16;
/// Real demos spend dozens of bytes on a row. Far fewer means a file that was made to exhaust memory.
const MAX_ROWS_PER_BYTE: usize = 2;

pub(super) fn read(input: impl Read) -> Result<Trace, TraceError> {
    let mut input = BufReader::new(input);
    let mut demo = Demo::default();
    let mut block = Vec::new();
    loop {
        let start = demo.bytes;
        let at_start = |fault| Problem::Format(format!("Quake 2 demo, byte {start}: {fault}"));
        if !next_block(&mut input, &mut block).map_err(at_start)? {
            return Ok(demo.play.finish().map_err(at_start)?);
        }
        demo.bytes += size_of::<i32>() + block.len();
        demo.block(&block).map_err(at_start)?;
    }
}

/// False at the end marker, or where a recording stopped between blocks without one.
fn next_block(input: &mut impl Read, block: &mut Vec<u8>) -> Result<bool, Fault> {
    let mut fill = |block: &mut Vec<u8>, count| {
        block.clear();
        input.by_ref().take(count).read_to_end(block).map_err(Problem::Io)
    };
    if fill(block, size_of::<i32>() as u64)? == 0 {
        return Ok(false);
    }
    let length = i32::from_le_bytes(block[..].try_into().map_err(|_| Fault::Truncated)?);
    match u64::try_from(length) {
        Ok(count @ ..=MAX_BLOCK_BYTES) if fill(block, count)? as u64 == count => Ok(true),
        Ok(..=MAX_BLOCK_BYTES) => Err(Fault::Truncated),
        _ if length == -1 => Ok(false),
        _ => Err(Fault::Impossible("block length", length)),
    }
}

#[derive(Default)]
struct Demo {
    level: Option<Level>,
    play: Play,
    bytes: usize,
    /// The latest frame awaits the shots and sounds that follow it in its block.
    frame_is_open: bool,
}

impl Demo {
    fn block(&mut self, mut bytes: &[u8]) -> Result<(), Fault> {
        while !bytes.is_empty() {
            if self.level.is_none() && !message::opens_level(bytes) {
                return Err(Fault::NoHeader);
            }
            let message = message::parse(&mut bytes)?;
            if matches!(message, Message::Level { .. } | Message::Frame { .. }) {
                self.close_frame()?;
            }
            match (message, &mut self.level) {
                (Message::Level { recorder }, _) => {
                    self.level = Some(Level::new(recorder));
                    self.play.begin_level()?;
                }
                (Message::Config { index, text }, Some(level)) => level.configure(index, text),
                (Message::Baseline, Some(level)) => level.read_baseline(&mut bytes)?,
                (Message::Frame { number, base }, Some(level)) => {
                    self.frame_is_open = level.read_frame(number, base, &mut bytes)?;
                }
                (Message::Shot { entity }, _) => _ = self.play.shots.insert(entity),
                (Message::Sound { entity, sound }, Some(level)) if level.is_pickup_sound(sound) => {
                    self.play.takers.insert(entity);
                }
                // A hand grenade has no muzzle flash.
                (Message::Sound { entity, sound }, Some(level)) if level.throw_sound == Some(sound) => {
                    self.play.shots.insert(entity);
                }
                _ => {}
            }
        }
        self.close_frame()
    }

    fn close_frame(&mut self) -> Result<(), Fault> {
        if let Some(level) = self.level.as_ref().filter(|_| std::mem::take(&mut self.frame_is_open)) {
            self.play.frame(level)?;
        }
        if self.play.rows() > MAX_ROWS_PER_BYTE * self.bytes { Err(Fault::TooManyRows) } else { Ok(()) }
    }
}
