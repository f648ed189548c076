//! Fights as the player did in the segment that is playing, but against the present target.
//!
//! The view keeps its recorded turns. What it misses the target by is brought to what the player missed theirs by.

use glam::Vec2;
use smallvec::SmallVec;

use super::Database;
use super::frame::{AIMED, Frame};
use super::pose::{turn, view_along};
use super::segment::Preview;
use crate::Label;

/// The cost of a fight that was aimed a right angle away from the present target, and of one with no target.
const OTHER_BEARING: f32 = 8.0;
/// The cost of a fight with a weapon that the body has not collected.
const UNARMED: f32 = 3.0;
/// Further than this many degrees from the recorded view, the target is not turned to.
const REACH: f32 = 60.0;
/// A shot that the player aimed is held back if the view is this many times further off than an aimed one.
const SPRAY: f32 = 2.5;
/// Seconds for which the trigger stays pulled until a shot leaves.
const TRIGGER_SECONDS: f32 = 0.25;
/// Shots that are at most this many reloads apart came of holding the trigger.
const HELD: f32 = 1.15;
/// A weapon is drawn this many seconds before it is fired.
const DRAWING: f32 = 0.4;
/// The most switches that can be saved up or owed.
const SAVED_SWITCHES: f32 = 6.0;
/// At a skill of 0, misses are this many times the player's.
const CLUMSY: f32 = 10.0;
/// The share of a recorded miss that is the player's own error. The rest came of a dodge, as the present target's will.
const OWN_ERROR: f32 = 0.35;
/// The cost of a fight that had a clear line, where there is none.
const HIDDEN: f32 = 8.0;

/// The weapons that a body has picked up in this life.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collected(SmallVec<[Label; 32]>);

impl Collected {
    pub fn observe(&mut self, has_spawned: bool, pickups: impl Iterator<Item = Label>) {
        if has_spawned {
            self.0.clear();
        }
        for label in pickups {
            if !self.0.contains(&label) && self.0.len() < self.0.inline_size() {
                self.0.push(label);
            }
        }
    }

    pub fn has(&self, weapon: Option<Label>) -> bool {
        weapon.is_some_and(|weapon| self.0.contains(&weapon))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gunner {
    pub collected: Collected,
    /// Switches earned and not yet made.
    credit: f32,
    /// Seconds left for a shot that is due.
    trigger: f32,
}

impl Gunner {
    pub(super) fn cost(&self, body: &Frame, preview: &Preview) -> f32 {
        let fights = || preview.frames[..6].iter().filter(|frame| frame.is_engaged);
        let Some(first) = fights().next() else { return 0.0 };
        let off = body.target.map_or(90.0, |_| turn(preview.start.miss.x, body.miss.x).abs().min(90.0)) / 90.0;
        (OTHER_BEARING * off
            + HIDDEN * f32::from(first.has_sight && !body.has_sight)
            + UNARMED * f32::from(!self.can_hold(body, first)))
            * fights().count() as f32
            / 6.0
    }

    fn can_hold(&self, body: &Frame, frame: &Frame) -> bool {
        !frame.is_collected || frame.weapon == body.weapon || self.collected.has(frame.weapon)
    }

    /// The yaw and pitch to have in `seconds`, when the recording reaches `frame`; `None` if that is no fight with the target.
    pub(super) fn aim(database: &Database, body: &Frame, frame: &Frame, seconds: f32, skill: f32) -> Option<Vec2> {
        let line = body.target.filter(|_| frame.is_engaged)? - body.position;
        let bearing = view_along(line + (body.target_velocity - body.velocity) * seconds);
        let [lead, recorded_lead] = [body, frame].map(|it| database.profile.weapons.lead(it, database.speed));
        let error = OWN_ERROR * (frame.miss - Vec2::X * recorded_lead);
        let view = bearing + Vec2::X * lead + error * (CLUMSY + (1.0 - CLUMSY) * skill);
        (turn(view.x, body.yaw).abs() < REACH + error.x.abs()).then_some(view)
    }

    /// The weapon to hold on the way from the recorded frame `id`.
    pub(super) fn weapon(&mut self, database: &Database, body: &Frame, id: u32) -> Option<Label> {
        let start = database.frame(id);
        self.credit = (self.credit + database.profile.switch_rate * body.seconds).min(SAVED_SWITCHES);
        let mut soon = database.after(id).map(|(_, frame)| frame).take_while(|frame| frame.is_within(start, DRAWING));
        let shot = soon.find(|frame| frame.fire).filter(|_| self.credit > -SAVED_SWITCHES);
        let wanted = shot.or((self.credit >= -0.5 * SAVED_SWITCHES || body.weapon.is_none()).then_some(start));
        let switch = wanted.filter(|frame| self.can_hold(body, frame)).and_then(|frame| frame.weapon);
        self.credit -= f32::from(switch.is_some() && switch != body.weapon);
        switch.or(body.weapon)
    }

    /// Whether to pull the trigger over the coming `seconds`, in which the recording passes `shot`, if any, and reaches `id`.
    pub(super) fn fires(
        &mut self,
        database: &Database,
        body: &Frame,
        shot: Option<&Frame>,
        id: u32,
        seconds: f32,
    ) -> bool {
        self.trigger = if body.fire { 0.0 } else { self.trigger - body.seconds };
        let is_meant = |shot: &Frame| !shot.is_engaged || body.miss.length() <= SPRAY * AIMED;
        if shot.is_some_and(is_meant) {
            self.trigger = TRIGGER_SECONDS;
        }
        // After a transition the gun is out of step with the recording's, and would otherwise lose a shot each time.
        let is_held = || next_of_burst(database, id).is_some_and(is_meant);
        body.since_shot + 1.01 * seconds >= database.profile.weapons.reload(body.weapon)
            && (self.trigger > 0.0 || is_held())
    }
}

/// The shot for which the player was holding the trigger at the frame `id`.
fn next_of_burst(database: &Database, id: u32) -> Option<&Frame> {
    let start = database.frame(id);
    let left = HELD * database.profile.weapons.reload(start.weapon) - start.since_shot;
    database.after(id).map(|(_, it)| it).take_while(|frame| frame.is_within(start, left)).find(|frame| frame.fire)
}
