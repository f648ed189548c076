//! The room there is: wherever somebody has been, and the teleporters out of it.

use glam::Vec3;
use rustc_hash::FxHashSet;

use crate::imitate::lookup::Points;
use crate::imitate::navigation::into_teleporter;
use crate::imitate::scale::cell;
use crate::index::Index;
use crate::stitch::Pose;

/// Space is open within this distance of a recorded path: about a body's width, in a shooter.
const REACH: f32 = 0.12;
/// Paths are sampled at least this often, and with at most one point in a cube of the finer size.
const POINT_SPACING: f32 = 0.05;
const POINT_CELL: f32 = 0.015;
/// A step longer than this many samples is no step that a body could take.
const MAX_PIECES: usize = 256;

/// Where a teleporter leaves a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub pose: Pose,
    pub step: Vec3,
}

/// What came of trying a step.
pub(super) enum StepResult {
    Open,
    Blocked(Vec3),
    Teleporter(Exit),
}

/// Collects recorded paths.
#[derive(Default)]
pub(super) struct SpaceBuilder {
    cells: FxHashSet<[i32; 3]>,
    points: Vec<Vec3>,
    teleporters: Vec<(Vec3, Exit)>,
}

impl SpaceBuilder {
    /// Adds an unbroken path, and the teleporter at its end if it has one.
    pub fn add(&mut self, path: impl Iterator<Item = Vec3>, exit: Option<Exit>) {
        let (mut last, mut step) = (None, Vec3::ZERO);
        for point in path {
            step = point - last.replace(point).unwrap_or(point);
            let pieces = ((step.length() / POINT_SPACING) as usize + 1).min(MAX_PIECES);
            for sample in (0..pieces).map(|piece| point - step * (piece as f32 / pieces as f32)) {
                if self.points.len() < Index::<3>::MAX_CAPACITY / 2 && self.cells.insert(cell(sample, POINT_CELL)) {
                    self.points.push(sample);
                }
            }
        }
        if let (Some(last), Some(exit)) = (last, exit) {
            self.teleporters.extend([1.0, 2.0].map(|depth| (last + into_teleporter(step) * depth, exit)));
        }
    }

    pub fn finish(self) -> Space {
        let first_teleporter = self.points.len();
        let (entrances, exits): (Vec<Vec3>, Vec<Exit>) =
            self.teleporters.into_iter().take(Index::<3>::MAX_CAPACITY / 2).unzip();
        Space { points: Points::new(&[self.points, entrances].concat(), Vec3::ONE), first_teleporter, exits }
    }
}

/// A point belongs to whichever is nearest: a recorded path, or the place just past the end of one that teleported.
#[derive(Debug)]
pub(super) struct Space {
    points: Points,
    first_teleporter: usize,
    exits: Vec<Exit>,
}

impl Space {
    pub fn try_step(&self, from: Vec3, step: Vec3) -> StepResult {
        let pieces = ((step.length() / REACH) as usize).saturating_add(1);
        if pieces > MAX_PIECES {
            return StepResult::Blocked(from + step.normalize_or_zero() * REACH);
        }
        for point in (1..=pieces).map(|piece| from + step * (piece as f32 / pieces as f32)) {
            match self.points.nearest(point) {
                Some(sample) if sample.distance_squared <= REACH * REACH => {
                    if let Some(teleporter) = (sample.id as usize).checked_sub(self.first_teleporter) {
                        return StepResult::Teleporter(self.exits[teleporter]);
                    }
                }
                _ => return StepResult::Blocked(point),
            }
        }
        StepResult::Open
    }
}
