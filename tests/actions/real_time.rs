//! Play that is seen frame by frame.

use forecase::actions::{ActionPredictor, Moment};
use forecase::index::at_each_simd_level;

use crate::scripts::{best, brawl, play};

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
    let instants = brawl(1, 4000);
    let leaps_foreseen = |has_situation: bool| {
        let mut predictor = ActionPredictor::default();
        let foresees = |window: &&[[Moment; 2]]| {
            let mut now = window[0];
            now.iter_mut().for_each(|moment| moment.situation = moment.situation.filter(|_| has_situation));
            predictor.observe_all(&now).unwrap();
            now[0].action == "walk" && window[5][0].action == "leap" && best(&predictor, 0, 5) == "leap"
        };
        instants.windows(6).filter(foresees).count()
    };
    let leaps =
        instants.windows(6).filter(|window| window[0][0].action == "walk" && window[5][0].action == "leap").count();
    let (with, without) = (leaps_foreseen(true), leaps_foreseen(false));
    assert!(with > leaps * 6 / 10 && without < leaps / 2, "{with} and {without} of {leaps}");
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
