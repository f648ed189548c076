//! Saved shadows.

use forecase::DVec3;
use forecase::model::{Envelope, Model};
use forecase::shadow::{Shadow, ShadowConfig};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::*;

fn small() -> Shadow {
    let (mut shadow, mut player) =
        (watching(ShadowConfig { capacity: 512, ..Default::default() }), Roamer::new(5.0, 1));
    (0..400).for_each(|_| _ = shadow.observe_with(player.step(PLAYER).action("run"), &[("throttle", 0.5)]).unwrap());
    shadow.end_match();
    shadow
}

#[test]
fn a_loaded_shadow_keeps_all_that_it_saw_and_plays() {
    let bytes = small().to_bytes().unwrap();
    let (mut loaded, mut body) = (Shadow::from_bytes(&bytes).unwrap(), Puppet::at(DVec3::ZERO));
    assert!(loaded.to_bytes().unwrap() == bytes);
    let controls = body.step(&mut loaded);
    assert_eq!((controls.action, controls.input("throttle")), (Some("run"), 0.5));
    assert!((4.5..5.5).contains(&body.mean_speed(&mut loaded, 20.0)));
}

#[test]
fn an_altered_shadow_is_refused_or_plays_without_panicking() {
    let (envelope, mut random) = (Envelope::read(&small().to_bytes().unwrap()[..]).unwrap(), Pcg32::seed_from_u64(1));
    for _ in 0..300 {
        let mut payload = envelope.payload().to_vec();
        let at = random.random_range(0..payload.len());
        payload[at] = random.random();
        let Ok(mut shadow) = Shadow::from_bytes(&Envelope::seal(Shadow::KIND, payload).unwrap()) else { continue };
        shadow.steer(BODY, forecase::shadow::Order { place: Some(DVec3::X), target: None }).unwrap();
        for frame in 0..20 {
            shadow.observe(Puppet { time: f64::from(frame) * TICK, ..Puppet::at(DVec3::ZERO) }.sighting()).unwrap();
            assert!(shadow.play(BODY).unwrap().is_none_or(|controls| controls.velocity.is_finite()));
        }
    }
}
