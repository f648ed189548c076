//! Play that is seen frame by frame.

use forecase::actions::{ActionPredictor, Moment, Situation};
use forecase::index::at_each_simd_level;
use forecase::{Sighting, Tracker, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scripts::{Pose, best, brawl, moment, play, poses};

#[test]
fn no_one_frame_action_is_lost_at_any_rate() {
    for rate in [10, 20, 30, 60, 144, 240] {
        // Each second: half of it winding up, one frame of parry, and rest.
        let action = |frame: u32| ["wind", "parry", "rest"][((frame % rate).cmp(&(rate / 2)) as i8 + 1) as usize];
        let mut predictor = ActionPredictor::default();
        let (last, wait) = (40 * rate + rate / 2 - rate / 5, rate / 5);
        for frame in 0..=last {
            predictor.observe(Moment::new(f64::from(frame) / f64::from(rate), 1, action(frame))).unwrap();
        }
        let next = predictor.forecast(1).unwrap().next_change().best().unwrap();
        assert!(next.action == "parry" && next.probability > 0.8, "{rate} Hz: {next:?}");
        assert!((next.starts_in.unwrap() * f64::from(rate) - f64::from(wait)).abs() < 0.5, "{rate} Hz: {next:?}");
        assert_eq!(best(&predictor, 1, 1), "wind", "{rate} Hz");
        assert_eq!(
            predictor.forecast(1).unwrap().in_seconds(0.25).best().unwrap().action,
            if rate == 10 { "rest" } else { action(last + rate / 4 + 1) }
        );
    }
}

#[test]
fn the_situation_foretells_what_the_history_cannot() {
    let instants = poses(1, 4000);
    let leads_to_leap = |frame: usize| instants[frame][0].0 == "walk" && instants[frame + 5][0].0 == "leap";
    let frames = 0..instants.len() - 5;
    let leaps_foreseen = |has_situation: bool| {
        let mut predictor = ActionPredictor::default();
        let foresees = |&frame: &usize| {
            let now = [0, 1].map(|player| {
                let (action, situation) = instants[frame][player];
                let unplaced = moment(frame, player, action);
                if has_situation { unplaced.situation(situation) } else { unplaced }
            });
            predictor.observe_all(&now).unwrap();
            leads_to_leap(frame) && best(&predictor, 0, 5) == "leap"
        };
        frames.clone().filter(foresees).count()
    };
    let leaps = frames.clone().filter(|&frame| leads_to_leap(frame)).count();
    let (with, without) = (leaps_foreseen(true), leaps_foreseen(false));
    assert!(with > leaps * 6 / 10 && without < leaps / 2, "{with} and {without} of {leaps}");
}

/// Player 0 falls from `start` to the height `ground`, and walks on for a second.
fn fall_and_walk(start: Vec3, ground: f32) -> Vec<Pose> {
    let pose = |action, position, step: Vec3| {
        (action, Situation { position, velocity: step * 20.0, facing: Vec3::X, pace: 40.0, ..Situation::default() })
    };
    let (mut position, mut fall, mut poses) = (start, 0.0, Vec::new());
    while position.y > ground {
        let step = Vec3::NEG_Y * f32::min(fall, position.y - ground);
        (position, fall) = (position + step, fall + 0.5);
        poses.push(pose(if position.y > ground { "fall" } else { "walk" }, position, step));
    }
    poses.extend((1..=20u8).map(|steps| pose("walk", position + Vec3::X * 2.0 * f32::from(steps), Vec3::X * 2.0)));
    poses
}

#[test]
fn a_landing_is_likelier_above_a_ledge_that_has_only_been_walked_on() {
    let chance_of_landing = |ledge_start: f32| {
        let (mut predictor, mut random, mut frame) = (ActionPredictor::default(), Pcg32::seed_from_u64(1), 0);
        let mut start = || Vec3::new(random.random_range(-80.0..80.0), random.random_range(30.0..90.0), 0.0);
        let mut lives: Vec<_> = (0..40).map(|_| fall_and_walk(start(), 0.0)).collect();
        lives.push(fall_and_walk(Vec3::new(ledge_start, 30.0, 0.0), 30.0));
        // This one is cut off three frames before it would land.
        lives.push(fall_and_walk(Vec3::new(20.0, 70.0, 0.0), 30.0)[..11].to_vec());
        for (age, (action, situation)) in lives.into_iter().flat_map(|life| life.into_iter().enumerate()) {
            let now = moment(frame, 0, action).situation(situation);
            predictor.observe(if age == 0 { now.restarted() } else { now }).unwrap();
            frame += 1;
        }
        predictor.forecast(0).unwrap().in_steps(5).probability("walk")
    };
    let (below, elsewhere) = (chance_of_landing(0.0), chance_of_landing(-60.0));
    assert!(below > 5.0 * elsewhere, "{below} and {elsewhere}");
}

#[test]
fn the_order_of_a_batch_changes_no_forecast() {
    let (first, second) = (poses(8, 400), poses(9, 400));
    let forecasts = |order: fn(usize) -> [usize; 4]| {
        let (mut predictor, mut tracker) = (ActionPredictor::default(), Tracker::default());
        // A level's origin is the first position seen.
        tracker.observe(Sighting::new(-1.0, 0, [0.0, 0.0])).unwrap();
        let observe = |frame: usize| {
            let all = [first[frame], second[frame]].concat();
            let moments = order(frame).map(|player| moment(frame, player, all[player].0).situation(all[player].1));
            let sightings = order(frame).map(|player| {
                let (action, Situation { position, .. }) = all[player];
                Sighting::new(frame as f64 / 20.0, player as u64, position.as_dvec3()).action(action)
            });
            predictor.observe_all(&moments).unwrap();
            tracker.observe_all(&sightings).unwrap();
            let everyone = (0..4).flat_map(|player| [predictor.forecast(player), tracker.action(player)]);
            let answers = everyone.map(Option::unwrap).map(|forecast| [forecast.in_steps(5), forecast.next_change()]);
            format!("{:?}", answers.collect::<Vec<_>>())
        };
        (0..400).map(observe).collect::<Vec<_>>()
    };
    let shuffled = forecasts(|frame| [[3, 2, 1, 0], [1, 3, 0, 2], [0, 1, 3, 2]][frame % 3]);
    assert!(forecasts(|_| [0, 1, 2, 3]) == shuffled);
}

#[test]
fn nothing_is_learned_across_a_restart_or_a_gap() {
    let mut predictor = ActionPredictor::default();
    for life in 0..40 {
        let start = f64::from(life) * 4.0;
        for frame in 0..60u8 {
            let time = start + f64::from(frame) / 20.0;
            let moment = Moment::new(time, 1, ["spawn", "fall", "walk"][usize::from(frame) / 20]);
            predictor.observe(if frame == 20 { moment.restarted() } else { moment }).unwrap();
            let change = predictor.forecast(1).unwrap().next_change();
            let (next, is_learned) = [("fall", false), ("walk", true), ("spawn", false)][usize::from(frame) / 20];
            assert!(life < 30 || (change.probability(next) > 0.6) == is_learned, "{frame}: {change:?}");
        }
    }
}

#[test]
fn an_idle_hour_does_not_flush_the_cases() {
    let mut predictor = ActionPredictor::default();
    for frame in 0..72_000 {
        predictor.observe(Moment::new(f64::from(frame) / 20.0, 1, "idle")).unwrap();
    }
    assert!((100..600).contains(&predictor.len()), "{}", predictor.len());
}

#[test]
fn every_simd_level_gives_the_same_forecasts() {
    let results = at_each_simd_level(|| play(&mut ActionPredictor::default(), &brawl(2, 1000)));
    assert!(results.iter().all(|result| *result == results[0]));
}
