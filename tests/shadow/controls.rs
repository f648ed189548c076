//! The game's own buttons, moves and facings.

use forecase::shadow::{Shadow, ShadowConfig};
use forecase::{DVec3, Sighting, Up};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::*;

/// The boss's attack on a frame: one every four seconds, for half a second.
fn attack(frame: usize) -> Option<&'static str> {
    (frame % 80 < 10).then_some(["attack(sweep)", "attack(slam)"][frame / 80 % 2])
}

#[test]
fn a_button_is_pressed_on_the_cue_that_the_player_pressed_it_on() {
    let (mut shadow, mut player) = (watching(ShadowConfig::default()), Roamer::new(5.0, 1));
    for frame in 0..2400 {
        let mut sighting = player.step(PLAYER);
        sighting.context = attack(frame);
        shadow.observe_with(sighting, &[("dash", f32::from(frame % 160 == 4)), ("throttle", 0.25)]).unwrap();
    }
    assert!(shadow.habits().any(|habit| habit.given == "attack(sweep)" && habit.action == "dash"));

    let (mut body, mut dashes) = (Puppet::at(DVec3::ZERO), [0; 2]);
    for frame in 37..3237 {
        let mut sighting = body.sighting();
        sighting.context = attack(frame);
        let controls = body.obey(&mut shadow, sighting);
        assert_eq!((controls.input("throttle"), controls.input("brake")), (0.25, 0.0));
        dashes[usize::from(frame % 160 < 10)] += controls.input("dash") as u32;
    }
    assert!(dashes[0] <= 2 && dashes[1] >= 17, "{dashes:?} off and on the cue, of 20");
}

/// Seen from the side, with y up: runs to and fro on the floor at 0, and jumps.
fn platformer() -> Shadow {
    let (mut shadow, mut random) =
        (watching(ShadowConfig { up: Up::Y, ..Default::default() }), Pcg32::seed_from_u64(3));
    let (mut position, mut velocity) = (DVec3::ZERO, DVec3::X * 6.0);
    for frame in 0..2400 {
        if position.y == 0.0 && (position.x * velocity.x > 60.0 || random.random_bool(0.04)) {
            velocity.x = -velocity.x;
        } else if position.y == 0.0 && random.random_bool(0.05) {
            velocity.y = random.random_range(6.0..12.0);
        }
        velocity.y -= 25.0 * TICK;
        position = (position + velocity * TICK).max(DVec3::new(f64::MIN, 0.0, 0.0));
        velocity.y *= f64::from(position.y > 0.0);
        let sighting = Sighting::new(f64::from(frame) * TICK, PLAYER, position).facing(velocity.with_y(0.0));
        shadow.observe(sighting.action(if position.y > 0.0 { "jump" } else { "run" })).unwrap();
    }
    shadow
}

#[test]
fn from_the_side_it_faces_left_or_right_and_stands_on_the_floor_even_far_away() {
    for start in [DVec3::ZERO, DVec3::new(500.0, 7.0, 0.0)] {
        let (mut shadow, mut body) = (platformer(), Puppet::at(start));
        let (mut misplaced, mut jumps) = (0, 0);
        for _ in 0..2000 {
            let controls = body.step(&mut shadow);
            let height = body.position.y - start.y;
            assert!(controls.facing.abs() == DVec3::X && body.position.z == 0.0, "{controls:?}");
            misplaced += usize::from(height < -0.05 || controls.action == Some("run") && height > 0.05);
            jumps += usize::from(controls.jump);
        }
        assert!(misplaced < 20 && jumps > 20, "{misplaced} frames off the floor, and {jumps} jumps from {start}");
    }
}
