//! The recorded frames as stitching takes them, and the items along them.

use glam::{Vec3, Vec3Swizzles};

use super::context::{Context, FrameContext, trodden};
use super::map::Map;
use super::motion_database::Frame;
use crate::imitate::RunEnd;
use crate::stitch::{Database, End, Ground, Sample, Tail};

/// Exchanges y and z in a game seen from the side, since stitching has z up. It is its own inverse.
pub(super) fn upright(vector: Vec3, is_side_view: bool) -> Vec3 {
    if is_side_view { vector.xzy() } else { vector }
}

#[derive(Clone, Debug)]
pub(crate) struct Segments {
    /// Its frames have the numbers of the recorded ones.
    pub database: Database,
    pub tick: f32,
    is_side_view: bool,
    /// Each frame on which the player came to touch an item, and the item.
    touches: Vec<(u32, u16)>,
}

impl Default for Segments {
    fn default() -> Self {
        Self {
            database: Database::new(0, Ground::new(1), f32::INFINITY),
            tick: 0.0,
            is_side_view: false,
            touches: Vec::new(),
        }
    }
}

impl Segments {
    pub fn new(map: &Map, frames: &[Frame], context: Option<&Context>) -> Self {
        let (tick, is_side_view) = (map.scale.tick as f32, context.is_some_and(|context| context.is_side_view));
        let runs =
            frames.split_inclusive(|frame| frame.end.is_some()).map(|run| run.iter().map(|frame| frame.position));
        let points = context.map_or_else(|| trodden(runs, tick, frames.len()), |context| context.ground.clone());
        let mut ground = Ground::new(points.len());
        ground.set_speed(1.0);
        points.into_iter().for_each(|point| _ = ground.add(point));
        let (mut database, mut tail) = (Database::new(frames.len(), ground, f32::INFINITY), Tail::default());
        for (id, &Frame { position, yaw, pitch, fire, end, .. }) in (0..).zip(frames) {
            let FrameContext { rival, weapon, is_collected, action } =
                context.map(|context| context.frames[id as usize]).unwrap_or_default();
            let (position, target) = (upright(position, is_side_view), rival.map(|it| upright(it, is_side_view)));
            let sample = Sample {
                seconds: tick,
                position,
                yaw,
                pitch,
                target,
                fire,
                weapon,
                is_collected,
                action,
                ..Sample::default()
            };
            database.push(&mut tail, id, sample);
            match end {
                Some(RunEnd::Lost) => database.end(&mut tail, End::Lost),
                Some(RunEnd::Death) => database.end(&mut tail, End::Death),
                Some(RunEnd::Teleport) => database.end(&mut tail, End::Teleport),
                None => {}
            }
        }
        Self { database, tick, is_side_view, touches: touches(map, frames) }
    }

    pub fn is_empty(&self) -> bool {
        self.database.capacity() == 0
    }

    /// Between the axes of the map and those of [`database`](Self::database), either way.
    pub fn upright(&self, vector: Vec3) -> Vec3 {
        upright(vector, self.is_side_view)
    }

    /// The items that the player touched after the frame `after`, up to the frame `until`.
    pub fn touches(&self, after: usize, until: usize) -> impl Iterator<Item = usize> {
        let later = &self.touches[self.touches.partition_point(|&(index, _)| index as usize <= after)..];
        later.iter().take_while(move |&&(index, _)| index as usize <= until).map(|&(_, site)| site.into())
    }
}

fn touches(map: &Map, frames: &[Frame]) -> Vec<(u32, u16)> {
    // Items may be heaped on one spot, and no choice looks at more.
    const AT_ONCE: usize = 4;
    let mut touches = Vec::new();
    for (index, pair) in (1..).zip(frames.windows(2)) {
        let sites = map.sites.iter().zip(0..);
        let reached = sites.filter(|(site, _)| site.touches(pair[1].position) && !site.touches(pair[0].position));
        touches.extend(reached.take(AT_ONCE).map(|(_, site)| (index, site)));
    }
    touches
}
