//! Weapon, aim and trigger, on an archer who uses neither Quake's units nor its weapons.

use std::sync::{Arc, LazyLock};

use forecase::DVec3;
use forecase::imitate::combat::{Combat, CombatConfig, Fighter};
use forecase::imitate::reactive::Perception;
use forecase::imitate::{Controller, ImitateError, Rival, State};
use forecase::trace::{Column, Record};

use crate::scenes::{ahead_of, altered_duel, archer, bearing, mean, shoot, split, wrap_degrees};

static ARCHER: LazyLock<Arc<Combat>> =
    LazyLock::new(|| Arc::new(Combat::learn(&archer(), &CombatConfig::default()).unwrap()));

/// The RMS angle between the view and `point`, once the target has been found.
fn miss(states: &[State], point: impl Fn(&Rival) -> DVec3) -> f64 {
    let angle = |state: &State| wrap_degrees(state.yaw - bearing(point(&state.rival.unwrap()) - state.position));
    mean(states.iter().filter(|state| state.time > 3.0).map(|state| angle(state) * angle(state))).sqrt()
}

#[test]
fn the_agent_leads_and_misses_as_the_player_does() {
    let states = shoot(&mut Fighter::new(ARCHER.clone(), 1), 20);
    let own: Vec<State> = archer().states().copied().collect();
    let (agent, player) = (miss(&states, ahead_of), miss(&own, ahead_of));
    assert!((0.6..2.0).contains(&(agent / player)), "{agent}° against {player}°");
    assert!(miss(&states, |rival| rival.position) > 2.0 * agent, "it aims ahead of the target, not at it");
}

#[test]
fn it_aims_and_shoots_alike_at_any_frame_rate() {
    for rate in [20, 30, 60, 144] {
        let states = shoot(&mut Fighter::new(ARCHER.clone(), 1), rate);
        assert!(miss(&states, ahead_of) < 5.0, "{rate} Hz: {}", miss(&states, ahead_of));
        let pulls = states.windows(2).filter(|pair| pair[1].fire && !pair[0].fire).count();
        assert!((95..=125).contains(&pulls), "{rate} Hz: {pulls} shots");
    }
}

#[test]
fn inaccuracy_from_the_intercept_does_not_lead_twice() {
    let config = CombatConfig { shot_speeds: vec![("bow".into(), 33.0), ("sling".into(), 17.0)], ..Default::default() };
    let combat = Arc::new(Combat::learn(&archer(), &config).unwrap());
    let states = shoot(&mut Fighter::new(combat.clone(), 1), 20);
    let leads = states[100..].iter().map(|state| {
        let rival = state.rival.unwrap();
        let direct = bearing(rival.position - state.position);
        (wrap_degrees(state.yaw - direct), wrap_degrees(bearing(ahead_of(&rival) - state.position) - direct))
    });
    let share = mean(leads.clone().map(|(given, own)| given * own)) / mean(leads.map(|(_, own)| own * own));
    assert!((0.6..1.4).contains(&share), "it gives {share} of the player's lead");
    let mut fighter = Fighter::new(combat, 1);
    states[..10].iter().for_each(|state| _ = fighter.step(state));
    let steps = || states[10..].iter().for_each(|state| _ = fighter.step(state));
    assert_eq!(allocation_counter::measure(steps).count_total, 0);
}

#[test]
fn the_weapon_suits_the_range_and_does_not_flicker() {
    let states = shoot(&mut Fighter::new(ARCHER.clone(), 1), 20);
    let suits = |state: &State| {
        let wanted = if state.rival.unwrap().position.length() < 8.0 { "sling" } else { "bow" };
        f64::from(state.weapon == ARCHER.names().get(wanted))
    };
    // Switches are rationed, so some come late.
    assert!(mean(states.iter().map(suits)) > 0.75, "{}", mean(states.iter().map(suits)));
    // The target crosses 8 m six times in the minute.
    assert!(states[1..].windows(2).filter(|pair| pair[0].weapon != pair[1].weapon).count() <= 6);
}

#[test]
fn only_the_history_of_firing_reveals_a_steady_beat() {
    let (learned, held_out) = split(&archer());
    let score = |firing_history| {
        let combat = Combat::learn(&learned, &CombatConfig { firing_history, ..Default::default() }).unwrap();
        combat.score(&learned, &held_out).unwrap()
    };
    let (with, without) = (score(true), score(false));
    assert!(with.fire_auc.unwrap() > 0.99 && without.fire_auc.unwrap() < 0.65, "{with:?} {without:?}");
    assert!(with.aim < with.aim_least_squares && with.aim_least_squares < with.aim_repeated, "{with:?}");
}

#[test]
fn elevation_weights_parallel_and_vertical_motion() {
    let velocity = DVec3::new(10.0, 20.0, 30.0);
    let seen = Perception::new(
        &State::default(),
        &Rival { position: DVec3::new(4.0, 0.0, 3.0), velocity, ..Rival::default() },
    );
    let found = [seen.range, seen.parallel, seen.perpendicular, seen.vertical, seen.pitch_inaccuracy];
    for (found, wanted) in found.into_iter().zip([5.0, 6.0, 20.0, 24.0, seen.elevation]) {
        assert!((found - wanted).abs() < 1e-9, "{seen:?}");
    }
}

#[test]
fn what_cannot_be_learned_is_named() {
    let learn = |recording, config| Combat::learn(&recording, &config).unwrap_err();
    let unarmed = learn(altered_duel(|row| Some(Record { fire: None, ..row })), CombatConfig::default());
    assert!(matches!(unarmed, ImitateError::MissingColumn { column: Column::Fire, .. }));
    let alone = learn(altered_duel(|row| (row.entity == "p1").then_some(row)), CombatConfig::default());
    assert!(matches!(alone, ImitateError::NoRival(_)));
    assert!(matches!(learn(archer().slice(0..20), CombatConfig::default()), ImitateError::TooShort { .. }));
    let misspelt = learn(archer(), CombatConfig { shot_speeds: vec![("bwo".into(), 1.0)], ..Default::default() });
    assert!(misspelt.to_string().contains("bwo"), "{misspelt}");
}
