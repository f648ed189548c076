//! The frame in which every duel looks alike.

use glam::{DVec2, DVec3};

use crate::angles::relative_to;
use crate::imitate::State;
use crate::learn::nets::DelayLine;

/// Ticks of both players' positions that set the frame. The thesis found 10 to 15 best.
const WINDOW: usize = 12;

/// The level plane, centred on two players' recent positions and turned so that their principal axis is x.
///
/// The player is on the negative side. The frame lags the players, so their place in it shows how they circle.
///
/// ```
/// use forecase::DVec3;
/// use forecase::imitate::tactics::CanonicalFrame;
///
/// let frame = CanonicalFrame::new(&[(DVec3::new(5.0, 0.0, 0.0), DVec3::new(5.0, 8.0, 0.0))]);
/// assert!(frame.point(DVec3::new(5.0, 0.0, 0.0)).distance(DVec3::new(-4.0, 0.0, 0.0)) < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CanonicalFrame {
    centre: DVec2,
    /// The principal axis, as a unit vector in the world.
    axis: DVec2,
}

impl CanonicalFrame {
    /// The frame of these pairs of the player's position and the opponent's. Heights are ignored.
    pub fn new(positions: &[(DVec3, DVec3)]) -> Self {
        let points = || positions.iter().flat_map(|(own, theirs)| [own.truncate(), theirs.truncate()]);
        let centre = points().sum::<DVec2>() / points().count().max(1) as f64;
        // Squaring each offset as a complex number doubles its angle, so opposite offsets agree. Half
        // the angle of the sum is the first eigenvector of the 2 × 2 covariance.
        let doubled: DVec2 = points().map(|point| (point - centre).rotate(point - centre)).sum();
        let axis = DVec2::from_angle(doubled.to_angle() / 2.0);
        let apart: DVec2 = positions.iter().map(|&(own, theirs)| (theirs - own).truncate()).sum();
        Self { centre, axis: if axis.dot(apart) < 0.0 { -axis } else { axis } }
    }

    /// A point of the world, in this frame.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.vector(point - self.centre.extend(0.0))
    }

    /// A velocity or direction of the world, in this frame.
    pub fn vector(&self, vector: DVec3) -> DVec3 {
        relative_to(self.axis, vector.truncate()).extend(0.0)
    }

    /// A velocity or direction of this frame, in the world.
    pub fn to_world(&self, vector: DVec3) -> DVec3 {
        self.axis.rotate(vector.truncate()).extend(0.0)
    }
}

/// Both players' last positions. The thesis's window looks ahead; a live agent has only the past.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PositionWindow {
    positions: DelayLine<(DVec3, DVec3), WINDOW>,
    filled: usize,
}

impl PositionWindow {
    /// Adds a tick, and returns its frame if there is an opponent.
    pub fn observe(&mut self, state: &State) -> Option<CanonicalFrame> {
        let Some(rival) = state.rival else {
            self.filled = 0;
            return None;
        };
        // Neither a teleport nor a change of opponent is a manoeuvre.
        let theirs = self.positions.taps()[0].1;
        let is_new_rival = rival.position.distance(theirs) > 0.5 * state.position.distance(theirs);
        self.filled = if state.jumped() || is_new_rival { 1 } else { WINDOW.min(self.filled + 1) };
        self.positions.push((state.position, rival.position));
        Some(CanonicalFrame::new(&self.positions.taps()[..self.filled]))
    }
}
