//! An NPC learns a player who strafes to a rhythm, and aims rockets at where they will be.
//!
//! `cargo run --release --example tracker`

use forecase::{DVec3, Projectile, Sighting, Tracker};

const PLAYER: u64 = 1;
const FRAME: f64 = 1.0 / 60.0;
const ROCKET_SPEED: f64 = 900.0;
const HIT_RADIUS: f64 = 40.0;

/// Left for 0.9 s, then right for 0.6 s, 700 units from the NPC.
fn player_at(time: f64) -> DVec3 {
    let beat = time % 1.5;
    DVec3::new(700.0, 270.0 * (beat / 0.9).min((1.5 - beat) / 0.6), 0.0)
}

fn hits(direction: DVec3, fired: f64) -> bool {
    let mut flight = (0..120).map(|frame| f64::from(frame) * FRAME);
    flight.any(|time| (direction * ROCKET_SPEED * time).distance(player_at(fired + time)) < HIT_RADIUS)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut tracker = Tracker::default();
    let rocket = Projectile::new(ROCKET_SPEED).hit_radius(HIT_RADIUS);
    println!("seconds  shots that hit");
    for period in 0..5 {
        let mut landed = 0;
        for frame in period * 120..(period + 1) * 120 {
            let now = f64::from(frame) * FRAME;
            tracker.observe(Sighting::new(now, PLAYER, player_at(now)))?;
            if let Some(Ok(shot)) = tracker.forecast(PLAYER).map(|forecast| forecast.intercept(DVec3::ZERO, rocket)) {
                landed += u32::from(hits(shot.direction, now));
            }
        }
        println!("{:>2} to {:<2} {landed} of 120", 2 * period, 2 * period + 2);
    }
    Ok(())
}
