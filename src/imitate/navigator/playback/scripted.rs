//! Karpov's scripted way out: the baseline, and the fallback where no trace serves.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::imitate::navigation::Map;
use crate::imitate::navigator::body::{Body, Command};
use crate::stitch::facing;

/// Seconds for which one move is kept up.
const MOVE_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct ScriptedMove {
    command: Command,
    left: f32,
}

impl ScriptedMove {
    /// Backs away from a contact. With none: dodges half of the time, or else runs on, or runs at the nearest item.
    pub fn choose(map: &Map, body: &Body, random: &mut Pcg32) -> Self {
        let away = body.collision.or(body.bump).and_then(|contact| (body.position - contact).try_normalize());
        let nearest_item = || {
            let items = map.sites.iter().map(|site| site.position);
            let nearest =
                items.min_by(|a, b| a.distance_squared(body.position).total_cmp(&b.distance_squared(body.position)));
            nearest.unwrap_or(map.nodes[body.node])
        };
        let keep_view = |velocity: Vec3| Command { velocity, ..Command::hold(body) };
        let command = match (away, random.random_range(0..4)) {
            (Some(away), _) => keep_view(away),
            (None, 0) => keep_view(facing(body.yaw).extend(0.0)),
            (None, 1) => Command::ahead(body, (nearest_item() - body.position).normalize_or_zero()),
            (None, _) => Command { jump: true, ..keep_view(facing(random.random_range(0.0..360.0)).extend(0.0)) },
        };
        Self { command, left: MOVE_SECONDS }
    }

    /// `None` once the move is over.
    pub fn step(&mut self, body: &Body) -> Option<Command> {
        let command = (self.left > 0.0).then_some(self.command);
        self.left -= body.frame;
        self.command.jump = false;
        command
    }
}
