//! Made-up games, so that the prior has met more kinds of movement than the recorded ones.

use std::f64::consts::TAU;

use forecase::{DVec3, Sighting};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::routine::Routine;

/// Movement is worked out in this many parts of each frame.
const SUBSTEPS: u32 = 4;
const FRAMES: u32 = 1200;

#[derive(Clone, Copy, PartialEq)]
enum Controls {
    /// Eight directions, or four, with some inertia.
    Keys(u32),
    /// Thrust along a facing that turns.
    Ship,
    /// Speed along a facing that turns, with grip.
    Car,
    /// Heads for one point after another.
    Waypoints,
    /// Runs along x and jumps along y.
    Platformer,
    Weave,
    /// Nobody steers it, and it bounces.
    Ball,
    /// Follows the rules' routine.
    Patrol,
}

/// One game's rules. Speeds are about 1.
struct Rules {
    controls: Controls,
    /// Seconds that a choice is held for, and how far that varies.
    hold: f64,
    irregularity: f64,
    /// Seconds that velocity takes to follow a choice.
    inertia: f64,
    turn_rate: f64,
    idleness: f64,
    gravity: f64,
    airtime: f64,
    /// Whether they move freely in height.
    flies: bool,
    half_width: f64,
    routine: Routine,
}

#[derive(Default)]
struct Body {
    position: DVec3,
    velocity: DVec3,
    yaw: f64,
    wish: DVec3,
    steering: f64,
    throttle: f64,
    until: f64,
    /// Seconds since it landed.
    grounded: f64,
    /// The legs of the routine that it has begun.
    legs: usize,
}

pub fn log_uniform(random: &mut Pcg32, low: f64, high: f64) -> f64 {
    low * libm::pow(high / low, random.random())
}

pub fn direction(angle: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(angle);
    DVec3::new(cos, sin, 0.0)
}

/// A few players of one game with random rules, seen at a rate that suits `horizon`.
pub fn rows(horizon: f64, random: &mut Pcg32) -> Vec<Sighting<'static>> {
    use Controls::{Ball, Car, Keys, Patrol, Platformer, Ship, Waypoints, Weave};
    let free = [Keys(8), Keys(4), Keys(360), Ship, Car, Car, Waypoints, Waypoints, Platformer, Weave, Ball];
    let controls = free.get(random.random_range(0..16_u32) as usize).copied().unwrap_or(Patrol);
    let flies = matches!(controls, Ship | Car | Waypoints | Weave) && random.random_bool(0.25);
    let jumps = controls == Platformer || (!flies && matches!(controls, Keys(_) | Ball) && random.random_bool(0.35));
    let rules = Rules {
        controls,
        hold: log_uniform(random, 0.25, 5.0),
        irregularity: random.random_range(0.0..1.5_f64).min(1.0),
        inertia: if controls == Patrol {
            random.random_range(-0.3..0.2_f64).max(0.0) * horizon
        } else {
            log_uniform(random, 0.01, 2.0)
        },
        turn_rate: log_uniform(random, 0.2, 5.0),
        idleness: random.random_range(0.0..0.4),
        gravity: if jumps { log_uniform(random, 1.5, 10.0) } else { 0.0 },
        airtime: random.random_range(0.4..1.4),
        flies,
        half_width: if controls == Patrol { f64::MAX } else { log_uniform(random, 1.5, 60.0) },
        routine: Routine::new(horizon, random),
    };
    let rates = [2.5, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0].map(|rate: f64| rate.max(1.0 / horizon).min(60.0 / horizon));
    let (rate, has_facing) =
        (rates[random.random_range(0..7_u32) as usize], controls != Ball && random.random_bool(0.5));
    let mut bodies: Vec<Body> = (0..random.random_range(1..4_u32)).map(|_| Body::default()).collect();
    let mut rows = Vec::new();
    for frame in 0..FRAMES {
        for (player, body) in (0..).zip(&mut bodies) {
            for part in 0..SUBSTEPS {
                let seconds = 1.0 / (rate * f64::from(SUBSTEPS));
                body.step(&rules, f64::from(frame * SUBSTEPS + part) * seconds, seconds, random);
            }
            let sighting = Sighting::new(f64::from(frame) / rate, player, body.position);
            rows.push(if has_facing { sighting.facing(direction(body.yaw)) } else { sighting });
        }
    }
    rows
}

impl Body {
    fn choose(&mut self, rules: &Rules, time: f64, random: &mut Pcg32) {
        let wait = 1.0 - rules.irregularity * (1.0 + libm::log(1.0 - random.random::<f64>()));
        self.until = time + rules.hold * wait * if rules.controls == Controls::Ball { 4.0 } else { 1.0 };
        self.throttle = if random.random_bool(rules.idleness) { 0.0 } else { 1.0 };
        self.steering = rules.turn_rate * if random.random_bool(0.4) { 0.0 } else { random.random_range(-1.0..1.0) };
        let climb = if rules.flies { DVec3::Z * random.random_range(-0.5..0.5) } else { DVec3::ZERO };
        let anywhere = direction(random.random_range(0.0..TAU));
        self.wish = match rules.controls {
            Controls::Keys(ways) => direction(TAU * f64::from(random.random_range(0..ways)) / f64::from(ways)),
            Controls::Platformer => DVec3::X * 1_f64.copysign(anywhere.x),
            Controls::Waypoints => (anywhere + climb) * rules.half_width * random.random::<f64>(),
            Controls::Ship | Controls::Car => climb,
            Controls::Weave | Controls::Ball => anywhere + climb,
            Controls::Patrol => {
                let (end, seconds) = rules.routine.leg(self.legs, random);
                let way = end - self.position - self.velocity * rules.inertia;
                (self.legs, self.until) = (self.legs + 1, time + seconds);
                // A pause is exact, though the leg before it overshot.
                if way.length() < 0.1 * seconds { DVec3::ZERO } else { way / seconds }
            }
        };
        if rules.controls == Controls::Ball {
            self.velocity = self.wish * random.random_range(0.3..2.0);
        }
    }

    fn step(&mut self, rules: &Rules, time: f64, seconds: f64, random: &mut Pcg32) {
        let has_arrived = rules.controls == Controls::Waypoints && self.position.distance(self.wish) < 0.3;
        if time >= self.until || has_arrived {
            self.choose(rules, time, random);
        }
        let up = if rules.controls == Controls::Platformer { DVec3::Y } else { DVec3::Z };
        let (follow, climb) = (seconds / (seconds + rules.inertia), self.velocity.dot(up));
        let wanted = match rules.controls {
            Controls::Keys(_) | Controls::Platformer => self.wish * self.throttle,
            Controls::Ship | Controls::Car => (direction(self.yaw) + self.wish) * (0.3 + 0.7 * self.throttle),
            Controls::Waypoints => (self.wish - self.position).normalize_or_zero() * self.throttle,
            Controls::Weave => self.wish * 0.5 + self.wish.cross(DVec3::Z) * libm::sin(time * 1.5 * rules.turn_rate),
            Controls::Patrol => self.wish,
            Controls::Ball => self.velocity * (1.0 - 0.1 * rules.idleness * rules.inertia),
        };
        self.velocity += (wanted - self.velocity)
            * if rules.controls == Controls::Ship { seconds / (seconds + 2.0) } else { follow };
        if matches!(rules.controls, Controls::Ship | Controls::Car) {
            self.yaw += self.steering * seconds;
        } else if wanted.x != 0.0 || wanted.y != 0.0 {
            self.yaw = libm::atan2(wanted.y, wanted.x);
        }
        if rules.gravity > 0.0 {
            let is_grounded = self.position.dot(up) <= 0.0;
            self.grounded = if is_grounded { self.grounded + seconds } else { 0.0 };
            let is_due = if rules.irregularity < 0.4 {
                self.grounded > 0.4 * rules.hold
            } else {
                random.random_bool((seconds / rules.hold).min(1.0))
            };
            let leap = if is_due { rules.airtime * 0.5 * rules.gravity } else { 0.0 };
            let bounce = if rules.controls == Controls::Ball { -0.7 * climb } else { 0.0 };
            let climb = if is_grounded { leap.max(bounce) } else { climb - rules.gravity * seconds };
            self.velocity += up * (climb - self.velocity.dot(up));
        }
        let (free, edge) = (self.position + self.velocity * seconds, DVec3::splat(rules.half_width));
        self.position = free.clamp(if rules.gravity > 0.0 { -edge * (1.0 - up) } else { -edge }, edge);
        let at_wall = self.position.cmpne(free) & up.cmpeq(DVec3::ZERO);
        let rebound = if matches!(rules.controls, Controls::Keys(_) | Controls::Platformer) { 0.0 } else { -0.8 };
        self.velocity = DVec3::select(at_wall, self.velocity * rebound, self.velocity);
        if at_wall.any() && rules.controls == Controls::Car {
            self.yaw = libm::atan2(-self.position.y, -self.position.x);
        }
    }
}
