//! Plays recorded segments, and changes to another pass wherever one fits and leads somewhere better.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use super::Guide;
use super::seams::body_key;
use crate::imitate::body::{Body, Motor, facing, turn};
use crate::imitate::pace::Pace;
use crate::imitate::strategy::Planner;
use crate::imitate::{Navigation, RunEnd};
use crate::index::Neighbour;

const CANDIDATES: usize = 24;
const LOOK_AHEAD: [f32; 3] = [0.5, 1.1, 1.8];

#[derive(Clone, Copy, Debug)]
struct Cursor {
    place: usize,
    /// Ticks past `place`: under one, but for past the end of a run.
    fraction: f32,
    /// Seconds since the segment began.
    age: f32,
    /// Where the segment before this one would have got to by now.
    rival: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stitcher {
    cursor: Option<Cursor>,
    wear: Vec<f32>,
    mending: usize,
    teleports: Pace,
    next_search: f64,
    carried: Vec3,
    carried_turn: f32,
}

impl Stitcher {
    pub fn new(navigation: &Navigation) -> Self {
        let frames = &navigation.footage.frames;
        let teleports = frames.iter().filter(|frame| frame.end == Some(RunEnd::Teleport)).count();
        Self {
            cursor: None,
            wear: vec![0.0; frames.len()],
            mending: 0,
            teleports: Pace::new(teleports as f64 / navigation.seconds()),
            next_search: 0.0,
            carried: Vec3::ZERO,
            carried_turn: 0.0,
        }
    }

    pub fn interrupt(&mut self) {
        self.cursor = None;
    }

    pub fn count_teleport(&mut self, body: &Body) {
        self.teleports.count(body.time);
    }

    pub fn step(
        &mut self,
        navigation: &Navigation,
        planner: &Planner,
        body: &Body,
        guide: Guide,
        random: &mut Pcg32,
    ) -> Motor {
        self.advance(navigation, body);
        let is_due = self.cursor.is_none_or(|cursor| {
            body.time >= self.next_search
                && (cursor.age >= 0.5 || navigation.seams.runway(cursor.place) < navigation.map.scale.ticks(0.3))
        });
        if is_due {
            self.next_search = body.time + f64::from(0.09);
            self.search(navigation, planner, body, guide, random);
        }
        self.cursor.map_or(Motor::hold(body), |cursor| self.follow(navigation, cursor, body))
    }

    fn advance(&mut self, navigation: &Navigation, body: &Body) {
        let Navigation { footage, map, .. } = navigation;
        let Some(mut cursor) = self.cursor.take().filter(|_| !body.jumped) else { return };
        cursor.age += body.elapsed;
        let blocked = body.collision.is_some() && body.velocity.length() < 0.1;
        if !blocked {
            cursor.fraction += body.elapsed / map.scale.tick as f32;
        }
        while cursor.fraction > 0.999 && footage.left(cursor.place) > 0 {
            self.wear[cursor.place] += 1.0;
            self.mending = (self.mending + 1) % self.wear.len();
            self.wear[self.mending] = (self.wear[self.mending] * 0.7).max(1e-6);
            cursor.place += 1;
            cursor.rival = cursor.rival.map(|place| place + 1);
            cursor.fraction -= 1.0;
        }
        if cursor.fraction.abs() < 0.001 {
            cursor.fraction = 0.0;
        }
        let overrun = if footage.ends_in_teleporter(cursor.place) { map.scale.ticks(0.3) as f32 } else { 0.0 };
        let is_over = footage.left(cursor.place) == 0 && cursor.fraction >= overrun;
        let strayed = footage.pose(cursor.place, cursor.fraction).position.distance(body.position) > 0.5;
        self.cursor = (!is_over && !strayed).then_some(cursor);
    }

    fn search(&mut self, navigation: &Navigation, planner: &Planner, body: &Body, guide: Guide, random: &mut Pcg32) {
        let Navigation { footage, seams, map, .. } = navigation;
        let mut found = [Neighbour::default(); CANDIDATES];
        let found = seams.nearest(&body_key(body), &mut found);
        let prospects = |place: usize| self.prospects(navigation, planner, body, guide, place);
        let mut best = (
            None,
            self.cursor.map_or(f32::INFINITY, |cursor| {
                let bored = (cursor.age / 0.8_f32).min(3.0);
                prospects(cursor.place) + bored * bored
            }),
        );
        for (rank, &Neighbour { id, distance_squared }) in found.iter().enumerate() {
            let place = id as usize;
            let is_current = self.cursor.is_some_and(|cursor| {
                seams.is_same_pass(cursor.place, place)
                    || cursor.rival.is_some_and(|rival| seams.is_same_pass(rival, place))
            });
            if is_current || found[..rank].iter().any(|other| other.id.abs_diff(id) as usize <= map.scale.ticks(0.2)) {
                continue;
            }
            let offset = footage.frames[place].position.distance(body.position);
            let risk = 100.0 * (offset - 0.1).max(0.0);
            let cost = distance_squared + risk + prospects(place) + 0.5 * random.random::<f32>();
            if cost < best.1 {
                best = (Some(place), cost);
            }
        }
        if let Some(place) = best.0 {
            let tick = map.scale.tick as f32;
            let joined = !body.jumped && body.collision.is_none();
            self.carried =
                if joined { (body.velocity - footage.step_to(place) / tick).with_z(0.0) } else { Vec3::ZERO };
            self.carried_turn = if joined { body.turn_rate - footage.turn_to(place) / tick } else { 0.0 };
            self.cursor =
                Some(Cursor { place, fraction: 0.0, age: 0.0, rival: self.cursor.map(|cursor| cursor.place) });
        }
    }

    fn prospects(&self, navigation: &Navigation, planner: &Planner, body: &Body, guide: Guide, place: usize) -> f32 {
        let Navigation { footage, seams, map, .. } = navigation;
        let scale = &map.scale;
        let mut cost = 0.0;
        let mut top = f32::MIN;
        for seconds in LOOK_AHEAD {
            let ahead = footage.ahead(place, scale.ticks(seconds));
            let frame = &footage.frames[ahead];
            cost += 2.0 * self.wear[footage.ahead(place, scale.ticks(seconds * 0.6))] / 3.0;
            if guide.velocity.is_none() {
                let utility = planner.utility(navigation, frame.node.into(), frame.edge.map(|edge| edge as usize));
                cost -= 2.0 * utility / 3.0;
                top = top.max(utility);
            }
        }
        if guide.velocity.is_none() {
            cost -= 0.0 * top;
        }
        let runway = seams.runway(place) as f32 * scale.tick as f32;
        cost += 12.0 * (1.0 - runway / 0.7).max(0.0);
        if footage.ends_in_teleporter(place) && footage.left(place) < scale.ticks(2.5) {
            cost += 1.0 * self.teleports.lead(body.time).max(-1.0);
        }
        let soon = footage.pose(place, scale.ticks(0.5) as f32);
        if let Some(velocity) = guide.velocity.filter(|velocity| velocity.is_finite()) {
            let course = (soon.position - footage.frames[place].position) / 0.5;
            cost += 2.0 * (course - scale.vector(velocity)).truncate().length_squared().min(4.0);
        }
        if let Some(target) = guide.look_at.filter(|target| target.is_finite()) {
            let wanted = (scale.point(target) - soon.position).with_z(0.0).normalize_or_zero();
            cost += 2.0 * (1.0 - facing(soon.yaw).dot(wanted));
        }
        cost
    }

    fn follow(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Motor {
        let Navigation { footage, map, .. } = navigation;
        let ticks = body.frame / map.scale.tick as f32;
        let ticks = if (ticks - 1.0).abs() < 0.001 { 1.0 } else { ticks };
        let (from, to) =
            (footage.pose(cursor.place, cursor.fraction), footage.pose(cursor.place, cursor.fraction + ticks));
        let (step, offset) = (to.position - from.position, body.position - from.position);
        self.carried *= libm::expf(-body.frame / 0.001);
        self.carried_turn *= libm::expf(-body.frame / 0.001);
        let level = step.truncate();
        let urgency = if body.collision.is_some() { 6.0 } else { 1.0 + offset.length_squared() / (0.1 * 0.1) };
        let pull = (urgency * level.length() / 0.8).min(1.0);
        let steered = level - offset.truncate() * pull + self.carried.truncate() * body.frame;
        let length = level.length() + (0.3 * urgency).min(1.0) * (steered.length() - level.length());
        let level = steered.normalize_or_zero() * length;
        let limit = 0.2 * step.z.abs() * urgency;
        let rise = step.z
            - if body.collision.is_some() {
                offset.z
            } else {
                (offset.z * (body.frame / 0.2).min(1.0)).clamp(-limit, limit)
            };
        let fade =
            |change: f32, offset: f32, share: f32| change - offset.clamp(-share * change.abs(), share * change.abs());
        let turned = turn(from.yaw, to.yaw);
        let next = cursor.place + footage.left(cursor.place).min(1);
        let crosses = cursor.fraction + ticks > 0.999;
        Motor {
            velocity: level.extend(rise) / body.frame,
            yaw: body.yaw + fade(turned, turn(from.yaw, body.yaw), 0.25) + self.carried_turn * body.frame,
            pitch: (body.pitch + fade(to.pitch - from.pitch, body.pitch - from.pitch, 0.3)).clamp(-90.0, 90.0),
            jump: footage.takes_off(cursor.place, &map.scale),
            fire: crosses && footage.frames[next].fire,
        }
    }
}
