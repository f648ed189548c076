//! Puts a run's rows exactly one tick apart.

use crate::angles::wrap_degrees;
use crate::imitate::{Pickups, Rival, State};

/// A row within this share of a tick of its place is kept as it is, since blending would smooth the motion.
const ON_TIME: f64 = 0.05;

/// `rows` is in order of time and not empty. Fills in velocities, and loses no event.
pub(super) fn resample(rows: &[State], tick: f64) -> Vec<State> {
    let mut states = vec![rows[0]];
    let mut unread = 1;
    while unread < rows.len() {
        let previous = states[states.len() - 1];
        let time = previous.time + tick;
        let passed = rows[unread..].iter().take_while(|row| row.time <= time + ON_TIME * tick).count();
        let (mut pickups, mut fire) = (Pickups::default(), false);
        for row in &rows[unread..unread + passed] {
            pickups.extend(row.pickups.iter());
            fire |= row.fire;
        }
        unread += passed;
        let before = &rows[unread - 1];
        let pose = match rows.get(unread) {
            // Far from zero, a clock may be too coarse for a tick to advance it.
            Some(after) if time == previous.time => {
                unread += 1;
                *after
            }
            Some(after) if time - before.time > ON_TIME * tick => between(before, after, time),
            _ => *before,
        };
        let velocity = (pose.position - previous.position) / tick;
        states.push(State { velocity, pickups, fire, spawned: false, teleported: false, ..pose });
    }
    states[0].velocity = states.get(1).map(|second| second.velocity).unwrap_or_default();
    states
}

fn between(before: &State, after: &State, time: f64) -> State {
    let share = (time - before.time) / (after.time - before.time);
    let advance = |rival: Rival| Rival { position: rival.position + rival.velocity * (time - before.time), ..rival };
    State {
        time,
        position: before.position.lerp(after.position, share),
        yaw: wrap_degrees(before.yaw + share * wrap_degrees(after.yaw - before.yaw)),
        pitch: before.pitch + share * (after.pitch - before.pitch),
        rival: before.rival.map(advance),
        ..*before
    }
}
