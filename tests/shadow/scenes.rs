//! Small games, and players with known ways.

use forecase::shadow::{Controls, Shadow, ShadowConfig};
use forecase::{DVec3, Sighting};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const PLAYER: u64 = 1;
pub const BODY: u64 = 2;
pub const OTHER: u64 = 3;
pub const TICK: f64 = 0.05;

pub fn polar(radius: f64, angle: f64) -> DVec3 {
    DVec3::new(libm::cos(angle), libm::sin(angle), 0.0) * radius
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn watching(config: ShadowConfig) -> Shadow {
    let mut shadow = Shadow::new(config).unwrap();
    shadow.watch(PLAYER).unwrap();
    shadow
}

/// Runs from one random point of a square 20 m wide to the next, and turns at a limited rate.
pub struct Roamer {
    pub time: f64,
    pub position: DVec3,
    pub speed: f64,
    heading: f64,
    goal: DVec3,
    random: Pcg32,
}

impl Roamer {
    pub fn new(speed: f64, seed: u64) -> Self {
        Self {
            time: 0.0,
            position: DVec3::ZERO,
            speed,
            heading: 0.0,
            goal: DVec3::ZERO,
            random: Pcg32::seed_from_u64(seed),
        }
    }

    pub fn step(&mut self, player: u64) -> Sighting<'static> {
        if self.position.distance(self.goal) < 2.0 {
            self.goal = DVec3::new(self.random.random_range(-10.0..10.0), self.random.random_range(-10.0..10.0), 0.0);
        }
        self.chase(player, self.goal)
    }

    pub fn chase(&mut self, player: u64, goal: DVec3) -> Sighting<'static> {
        let turn = polar(1.0, self.heading).truncate().angle_to((goal - self.position).truncate());
        self.heading += turn.clamp(-0.3, 0.3) + self.random.random_range(-0.02..0.02);
        self.position += polar(self.speed * TICK, self.heading);
        self.time += TICK;
        Sighting::new(self.time, player, self.position).facing(polar(1.0, self.heading))
    }

    pub fn show(&mut self, shadow: &mut Shadow, seconds: f64) {
        (0..(seconds / TICK) as usize).for_each(|_| _ = shadow.observe(self.step(PLAYER)).unwrap());
    }
}

/// A shadow that has watched a roamer at 5 m/s.
pub fn taught(seconds: f64) -> Shadow {
    let mut shadow = watching(ShadowConfig::default());
    Roamer::new(5.0, 1).show(&mut shadow, seconds);
    shadow.end_match();
    shadow
}

/// A body that does just as it is told.
pub struct Puppet {
    pub time: f64,
    pub tick: f64,
    pub position: DVec3,
    pub facing: DVec3,
}

impl Puppet {
    pub fn at(position: DVec3) -> Self {
        Self { time: 0.0, tick: TICK, position, facing: DVec3::X }
    }

    pub fn sighting(&self) -> Sighting<'static> {
        Sighting::new(self.time, BODY, self.position).facing(self.facing)
    }

    pub fn obey<'a>(&mut self, shadow: &'a mut Shadow, sighting: Sighting) -> Controls<'a> {
        shadow.observe(sighting).unwrap();
        let controls = shadow.play(BODY).unwrap().expect("the shadow is ready");
        (self.time, self.facing) = (self.time + self.tick, controls.facing);
        self.position += controls.velocity * self.tick;
        controls
    }

    pub fn step<'a>(&mut self, shadow: &'a mut Shadow) -> Controls<'a> {
        self.obey(shadow, self.sighting())
    }

    /// Where it is after each frame.
    pub fn path(&mut self, shadow: &mut Shadow, seconds: f64) -> Vec<DVec3> {
        let frames = (seconds / self.tick) as usize;
        let step = |_| {
            self.step(shadow);
            self.position
        };
        (0..frames).map(step).collect()
    }

    pub fn mean_speed(&mut self, shadow: &mut Shadow, seconds: f64) -> f64 {
        mean(self.path(shadow, seconds).windows(2).map(|pair| pair[0].distance(pair[1]))) / self.tick
    }
}
