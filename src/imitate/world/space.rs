//! The room there is: wherever somebody has been, and the teleporters out of it.

use glam::Vec3;
use rustc_hash::FxHashSet;

use crate::imitate::lookup::index_of;
use crate::imitate::navigation::{Pose, into_teleporter};
use crate::imitate::scale::cell;
use crate::index::{Index, Neighbour};

/// Space is open within this distance of a recorded path: about a body's width, in a shooter.
const REACH: f32 = 0.12;
/// Paths are marked at least this often, and with at most one point in a cube of the finer size.
const MARK_SPACING: f32 = 0.05;
const MARK_CELL: f32 = 0.015;
/// A step longer than this many marks, or checks, is no step that a body could take.
const MAX_PIECES: usize = 256;
const EVEN: [f32; 3] = [1.0; 3];

/// Where a teleporter leaves a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub pose: Pose,
    pub step: Vec3,
}

/// What came of trying a step.
pub(super) enum Passage {
    Open,
    Blocked(Vec3),
    Teleporter(Exit),
}

/// Collects recorded paths.
#[derive(Default)]
pub(super) struct Survey {
    cells: FxHashSet<[i32; 3]>,
    marks: Vec<Vec3>,
    portals: Vec<(Vec3, Exit)>,
}

impl Survey {
    /// Adds an unbroken path, and the teleporter at its end if it has one.
    pub fn add(&mut self, path: impl Iterator<Item = Vec3>, exit: Option<Exit>) {
        let (mut last, mut step) = (None, Vec3::ZERO);
        for point in path {
            step = point - last.replace(point).unwrap_or(point);
            let pieces = ((step.length() / MARK_SPACING) as usize + 1).min(MAX_PIECES);
            for mark in (0..pieces).map(|piece| point - step * (piece as f32 / pieces as f32)) {
                if self.marks.len() < Index::<3>::MAX_CAPACITY / 2 && self.cells.insert(cell(mark, MARK_CELL)) {
                    self.marks.push(mark);
                }
            }
        }
        if let (Some(last), Some(exit)) = (last, exit) {
            self.portals.extend([1.0, 2.0].map(|depth| (last + into_teleporter(step) * depth, exit)));
        }
    }

    pub fn finish(self) -> Space {
        let first_portal = self.marks.len();
        let (entrances, exits): (Vec<Vec3>, Vec<Exit>) =
            self.portals.into_iter().take(Index::<3>::MAX_CAPACITY / 2).unzip();
        let keys: Vec<_> = self.marks.iter().chain(&entrances).map(|point| Some(point.to_array())).collect();
        Space { index: index_of(keys.into_iter(), &EVEN), first_portal, exits }
    }
}

/// A point belongs to whichever is nearest: a recorded path, or the place just past the end of one that teleported.
#[derive(Debug)]
pub(super) struct Space {
    index: Index<3>,
    first_portal: usize,
    exits: Vec<Exit>,
}

impl Space {
    pub fn try_step(&self, from: Vec3, step: Vec3) -> Passage {
        let pieces = ((step.length() / REACH) as usize).saturating_add(1);
        if pieces > MAX_PIECES {
            return Passage::Blocked(from + step.normalize_or_zero() * REACH);
        }
        for point in (1..=pieces).map(|piece| from + step * (piece as f32 / pieces as f32)) {
            let mut found = [Neighbour::default()];
            match self.index.nearest(&point.to_array(), &EVEN, &mut found) {
                [mark] if mark.distance_squared <= REACH * REACH => {
                    if let Some(portal) = (mark.id as usize).checked_sub(self.first_portal) {
                        return Passage::Teleporter(self.exits[portal]);
                    }
                }
                _ => return Passage::Blocked(point),
            }
        }
        Passage::Open
    }
}
