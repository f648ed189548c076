//! Stitching, with the strategy's say in which segment comes next.

use glam::DVec3;
use rand_pcg::Pcg32;

use super::body::{Body, Command};
use super::event_rate::EventRate;
use super::motion::Guide;
use super::planner::Planner;
use crate::Label;
use crate::imitate::navigation::Navigation;
use crate::imitate::{RunEnd, State};
use crate::stitch::{End, Preview, Sample, Senses, Step, Stitcher, Wishes};

/// The seconds ahead at which the strategy is asked, and the points of a preview that are then.
const LATER: [(f32, usize); 3] = [(0.5, 2), (1.1, 5), (1.8, 7)];
const UTILITY: f32 = 5.0;
/// The gain for each wanted item that a segment passes over within this many seconds, and the most items counted.
const ITEM: f32 = 8.0;
const ITEM_SECONDS: f32 = 1.8;
const MAX_ITEMS: usize = 4;
/// The strategy's items and teleporters lie on the player's own paths, so leaving them costs much.
const OFF_PATH: f32 = 25.0;
/// The cost of heading for a teleporter, for each teleport more than the player would have made.
const TELEPORT: f32 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct Stitched {
    pub fights: bool,
    pub last: Option<Step>,
    stitcher: Stitcher,
    teleports: EventRate,
    action: Option<Label>,
}

impl Stitched {
    pub fn new(navigation: &Navigation) -> Self {
        let teleports = navigation.database.frames.iter().filter(|frame| frame.end == Some(RunEnd::Teleport)).count();
        Self {
            fights: false,
            last: None,
            stitcher: Stitcher::new(&navigation.database.segments.database),
            teleports: EventRate::new(teleports as f64 / navigation.seconds()),
            action: None,
        }
    }

    /// Notes a frame on which another layer moves the body, and returns the action to stay in.
    pub fn stand_by(&mut self, navigation: &Navigation, body: &Body, state: &State) -> Option<Label> {
        let senses = self.sense(navigation, body, state);
        self.stitcher.stand_by(&navigation.database.segments.database, &senses);
        self.last = None;
        self.action
    }

    pub fn step(
        &mut self,
        navigation: &Navigation,
        planner: &Planner,
        (body, state): (&Body, &State),
        guide: Guide,
        random: &mut Pcg32,
    ) -> Command {
        let (segments, scale) = (&navigation.database.segments, &navigation.map.scale);
        let senses = self.sense(navigation, body, state);
        let course = guide.velocity.filter(|it| it.is_finite()).map(|it| segments.upright(scale.vector(it)));
        let (teleports, is_lost) = (self.teleports.surplus(body.time).max(-1.0), self.stitcher.is_lost());
        let strategy = |preview: &Preview| {
            let utility = if course.is_some() || is_lost { 0.0 } else { utility(navigation, planner, preview) };
            let is_teleporting = !preview.segment.is_moved() && matches!(preview.end, Some((_, End::Teleport)));
            TELEPORT * teleports * f32::from(is_teleporting)
                - UTILITY * utility
                - ITEM * items(navigation, planner, preview)
        };
        let wishes = Wishes {
            course,
            is_order: false,
            look_at: guide.look_at.filter(|it| it.is_finite()).map(|it| segments.upright(scale.point(it))),
            choice: None,
            aims: self.fights,
            skill: 1.0,
            off_path: OFF_PATH,
            strategy: Some(&strategy),
        };
        self.last = self.stitcher.step(&segments.database, &senses, &wishes, random);
        let command = self.last.map_or(Command { action: self.action, ..Command::hold(body) }, |step| step.command);
        self.action = command.action;
        Command { velocity: segments.upright(command.velocity), ..command }
    }

    fn sense(&mut self, navigation: &Navigation, body: &Body, state: &State) -> Senses<'static> {
        let segments = &navigation.database.segments;
        if body.teleported {
            self.teleports.count(body.time);
        }
        self.stitcher.gunner.collected.observe(state.spawned, state.pickups.iter());
        let rival =
            state.rival.map(|rival| rival.position).filter(|it: &DVec3| it.is_finite() && navigation.has_context());
        let sample = Sample {
            seconds: if body.jumped { 0.0 } else { body.elapsed.max(f32::EPSILON) },
            position: segments.upright(body.position),
            yaw: body.yaw,
            pitch: body.pitch,
            target: rival.map(|position| segments.upright(navigation.map.scale.point(position))),
            fire: state.fire,
            weapon: state.weapon,
            action: state.action.or(self.action),
            ..Sample::default()
        };
        let velocity = Some(segments.upright(body.velocity));
        Senses { sample, velocity, frame: body.frame, has_collided: body.collision.is_some(), mesh: None }
    }
}

fn utility(navigation: &Navigation, planner: &Planner, preview: &Preview) -> f32 {
    let Navigation { database, map, .. } = navigation;
    let points = preview.points();
    let at = |(seconds, point): (f32, usize)| {
        if preview.segment.is_moved() {
            return planner.utility(navigation, map.nearest(database.segments.upright(points[point])), None);
        }
        let frame = &database.frames[database.ahead(preview.segment.id as usize, map.scale.ticks(seconds))];
        planner.utility(navigation, frame.node.into(), frame.edge.map(|edge| edge as usize))
    };
    LATER.into_iter().map(at).sum::<f32>() / LATER.len() as f32
}

/// Utilities lead to an item's waypoint; this prefers the passes that really touch it.
fn items(navigation: &Navigation, planner: &Planner, preview: &Preview) -> f32 {
    if preview.segment.is_moved() {
        return 0.0;
    }
    let (Navigation { database, map, .. }, index) = (navigation, preview.segment.id as usize);
    let touches = database.segments.touches(index, database.ahead(index, map.scale.ticks(ITEM_SECONDS)));
    touches.take(MAX_ITEMS).map(|site| planner.item_value(navigation, site)).sum()
}
