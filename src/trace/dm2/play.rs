//! Works out from the frames what the players did.

use std::collections::BTreeSet;

use glam::DVec3;

use super::level::{Frame, Level};
use super::message::Fault;
use super::state::{Entity, View};
use crate::trace::names::NameSet;
use crate::trace::{Column, Problem, Record, Trace, TraceBuilder};

const FRAMES_PER_SECOND: f64 = 10.0;
const PLAYER_MODEL: u8 = 255;
const DYING_POSES: std::ops::RangeInclusive<u16> = 173..=197;
const TELEPORT_EVENT: u8 = 6;
/// How far from an item its taker can be by the next frame: touching distance, and a tenth of a second's run.
const REACH: f64 = 100.0;

/// A row, held back for a frame, because a death is told on the last living one.
struct Seen {
    entity: u16,
    name: String,
    weapon: String,
    position: DVec3,
    tags: Vec<String>,
    numbers: Record<'static>,
}

#[derive(Default)]
pub(super) struct Play {
    /// Who has fired since the last frame.
    pub shots: BTreeSet<u16>,
    /// Who has made a pickup's sound since the last frame.
    pub takers: BTreeSet<u16>,
    builder: TraceBuilder,
    held: Vec<Seen>,
    /// Those who were dead when last seen.
    dead: BTreeSet<u16>,
    /// Frames of play on this map; pauses do not count.
    clock: Option<i64>,
    levels: usize,
}

impl Play {
    pub fn rows(&self) -> usize {
        self.builder.trace.rows.len()
    }

    pub fn begin_level(&mut self) -> Result<(), Fault> {
        self.release()?;
        *self = Self { builder: std::mem::take(&mut self.builder), levels: self.levels + 1, ..Self::default() };
        Ok(())
    }

    /// Takes the level's newest frame.
    pub fn frame(&mut self, level: &Level) -> Result<(), Fault> {
        let (frame, before) = (&level.frames[0], level.frames.get(1));
        let (shots, takers) = (std::mem::take(&mut self.shots), std::mem::take(&mut self.takers));
        if frame.view.is_paused() {
            return Ok(());
        }
        let elapsed = before.map_or(0, |before| i64::from(frame.number) - i64::from(before.number));
        let clock = *self.clock.insert(self.clock.map_or(0, |clock| clock + elapsed));

        let followed = level.followed(frame);
        let mut living = Vec::new();
        for entity in frame.entities.iter().filter(|entity| entity.model != 0 || Some(entity.number) == followed) {
            let Some(name) = level.player_name(entity.number) else { continue };
            if is_dead(entity, &frame.view) {
                self.dead.insert(entity.number);
                if let Some(last_row) = self.held.iter_mut().find(|seen| seen.entity == entity.number) {
                    last_row.tags.push("death".into());
                    last_row.numbers.fire = last_row.numbers.fire.max(Some(shots.contains(&entity.number)));
                }
                continue;
            }
            let was_dead = self.dead.remove(&entity.number);
            let just_dead = was_dead && before.and_then(|before| before.entity(entity.number)).is_some();
            let tag = match entity.event == TELEPORT_EVENT {
                // The start of a match, or a death out of sight, shows only in the loss of all weapons.
                true if was_dead || level.weapon(entity) == "blaster" => Some("spawn"),
                true => Some("teleport"),
                false => just_dead.then_some("spawn"),
            };
            let is_viewer = i32::from(entity.number) == level.recorder || Some(entity.number) == followed;
            let numbers = Record {
                time: clock as f64 / FRAMES_PER_SECOND,
                fire: Some(shots.contains(&entity.number)),
                ..condition(entity, is_viewer.then_some(frame.view))
            };
            let (weapon, tags) = (level.weapon(entity).to_owned(), tag.into_iter().map(String::from).collect());
            living.push(Seen { entity: entity.number, name, weapon, position: entity.position(), tags, numbers });
        }
        if let Some(before) = before {
            tag_pickups(&mut living, &takers, before, frame, level);
        }
        self.release()?;
        self.held = living;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Trace, Fault> {
        self.release()?;
        if self.levels == 0 {
            return Err(Fault::NoHeader);
        }
        let mut trace = self.builder.finish();
        let several = trace.matches.len() > 1;
        let mut names = NameSet::default();
        for number in 1..=trace.matches.len() {
            names.intern(Column::Match, &if several { number.to_string() } else { String::new() })?;
        }
        trace.matches = names;
        trace.columns = Default::default();
        let unknown = [Column::Vx, Column::Vy, Column::Vz, Column::Action, Column::Context];
        let is_known = |column: &Column| !unknown.contains(column) && (several || *column != Column::Match);
        trace.columns.extend(Column::ALL.into_iter().filter(is_known));
        Ok(trace)
    }

    fn release(&mut self) -> Result<(), Problem> {
        let match_name = &self.levels.to_string();
        self.held.drain(..).try_for_each(|seen| {
            let (entity, weapon, event) = (&seen.name, &seen.weapon, &seen.tags.join(";"));
            self.builder.push(Record {
                match_name,
                entity,
                weapon,
                event,
                position: Some(seen.position),
                ..seen.numbers
            })
        })
    }
}

/// A player who is blown apart takes the model of a head. A followed player has no model, but the view has their health.
fn is_dead(player: &Entity, view: &View) -> bool {
    DYING_POSES.contains(&player.pose)
        || if player.model == 0 { view.health <= 0 } else { player.model != PLAYER_MODEL }
}

/// The `view` has angles of 16 bits. Others' have 8, with a third of the pitch, and their health is not sent.
fn condition(player: &Entity, view: Option<View>) -> Record<'static> {
    let coarse = (f64::from(player.yaw) * 256.0, f64::from(player.pitch) * 256.0 * 3.0);
    let (yaw, pitch) = view.map_or(coarse, |view| (view.yaw.into(), view.pitch.into()));
    // Thousandths of a degree keep all 16 bits apart.
    let degrees = |angle: f64| Some((angle * 360_000.0 / 65536.0).round() / 1000.0);
    let (health, armor) = view.map(|view| (view.health.into(), view.armor.into())).unzip();
    Record { yaw: degrees(yaw), pitch: degrees(pitch), health, armor, ..Record::default() }
}

/// The sound says who took something. It is what vanished beside them, or else what the map keeps there.
fn tag_pickups(players: &mut [Seen], takers: &BTreeSet<u16>, before: &Frame, frame: &Frame, level: &Level) {
    for player in players.iter_mut().filter(|player| takers.contains(&player.entity)) {
        let distance = |item: &Entity| player.position.distance(item.position());
        let is_near = |item: &&Entity| distance(item) < REACH && level.pickup(item).is_some();
        let mut taken: Vec<&Entity> =
            before.entities.iter().filter(is_near).filter(|item| frame.entity(item.number).is_none()).collect();
        if taken.is_empty() {
            taken.extend(level.baselines.values().filter(is_near).min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        for tag in taken.into_iter().filter_map(|item| level.pickup(item)) {
            if !player.tags.iter().any(|other| other == tag) {
                player.tags.push(tag.to_owned());
            }
        }
    }
}
