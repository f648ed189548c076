//! Bad input.

use forecase::shadow::{Order, Shadow, ShadowConfig};
use forecase::{DVec3, Observed, Sighting};

use crate::scenes::*;

#[test]
fn each_mistake_is_named() {
    let mut shadow = watching(ShadowConfig { bodies: 1, ..Default::default() });
    let (sighting, many) = (Sighting::new(0.0, PLAYER, DVec3::ZERO), Vec::from_iter((0..33).map(|it| it.to_string())));
    let too_many: Vec<(&str, f32)> = many.iter().map(|name| (name.as_str(), 0.0)).collect();
    shadow.play(BODY).unwrap();
    let refusals = [
        (Shadow::new(ShadowConfig { capacity: 1, ..Default::default() }).unwrap_err().to_string(), "`capacity`"),
        (shadow.observe(Sighting::unplaced(0.0, PLAYER)).unwrap_err().to_string(), "`position`"),
        (shadow.observe(sighting.facing(DVec3::NAN)).unwrap_err().to_string(), "`facing`"),
        (shadow.observe(sighting.context(&many.join(";"))).unwrap_err().to_string(), "`context`"),
        (shadow.observe_with(sighting, &[("dash", f32::NAN)]).unwrap_err().to_string(), "`inputs`"),
        (shadow.observe_with(sighting, &too_many).unwrap_err().to_string(), "32"),
        (shadow.play(PLAYER).unwrap_err().to_string(), "does not watch"),
        (shadow.watch(BODY).unwrap_err().to_string(), "does not play"),
        (shadow.play(OTHER).unwrap_err().to_string(), "`bodies`"),
        (shadow.set_skill(BODY, 3.0).unwrap_err().to_string(), "`skill`"),
        (shadow.steer(BODY, Order { place: Some(DVec3::NAN), target: None }).unwrap_err().to_string(), "`place`"),
    ];
    refusals.iter().for_each(|(message, cause)| assert!(message.contains(cause), "{message}"));
    let observed = [0.0, 0.0, -0.1, 0.1].map(|time| shadow.observe(Sighting::new(time, PLAYER, DVec3::ZERO)).unwrap());
    assert_eq!(observed, [Observed::Started, Observed::Repeated, Observed::Late, Observed::Continued]);
}

#[test]
fn wild_sightings_give_finite_controls_and_do_no_lasting_harm() {
    let mut shadow = taught(30.0);
    for (frame, far) in (0..200).zip([1e15, -1e15, 1e-300, 0.0, 1e7].into_iter().cycle()) {
        let time = f64::from(frame) * if frame < 100 { TICK } else { 1e-9 };
        shadow.observe(Sighting::new(time, PLAYER, DVec3::splat(far))).unwrap();
        shadow.observe(Sighting::new(time, BODY, DVec3::splat(-far)).facing(DVec3::splat(far))).unwrap();
        assert!(shadow.play(BODY).unwrap().is_none_or(|controls| (controls.velocity + controls.facing).is_finite()));
    }
    shadow.end_match();
    let speed = Puppet::at(DVec3::ZERO).mean_speed(&mut shadow, 30.0);
    assert!((4.0..6.0).contains(&speed), "{speed}");
}
