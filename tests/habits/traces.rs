//! Habits from recorded play.

use std::path::Path;

use forecase::Tracker;
use forecase::habits::Habits;
use forecase::trace::{ReadOptions, Row, Trace, TraceBuilder};

use crate::players::listed;

fn learned(csv: &str) -> Habits {
    let mut habits = Habits::default();
    habits.set_half_life(f64::INFINITY).unwrap();
    habits.observe_trace(&Trace::read(csv.as_bytes(), &ReadOptions::default()).unwrap()).unwrap();
    habits
}

fn events(habits: &mut Habits, name: &str) -> u32 {
    habits.guesses(Tracker::player_number(name), "").unwrap().map(|guess| guess.count).sum()
}

/// A sequence of 0, 1 and 2 in which each is as likely after any other.
fn turn(at: usize) -> usize {
    [0, 0, 1, 0, 2, 1, 1, 2, 2][at % 9]
}

#[test]
fn without_context_the_nearest_rivals_last_action_is_given() {
    let mut csv = String::from("time,entity,team,x,y,action\n");
    for at in 1..=90 {
        csv += &format!("{at},far,b,90,0,wait\n{at},boss,b,5,0,attack{}\n{at},friend,a,1,0,cheer\n", turn(at));
        csv += &format!("{at},ada,a,0,0,dodge{}\n", turn(at - 1));
    }
    let expected = [0, 1, 2].map(|at| format!("rival(attack{at}) -> dodge{at}"));
    assert_eq!(listed(&mut learned(&csv), Tracker::player_number("ada")), expected);
}

#[test]
fn a_held_action_is_one_choice_and_a_repeated_turn_is_another() {
    for (step, choices) in [(0.05, 10), (1.0, 50)] {
        let rows: String = (0..50).map(|at| format!("{},ada,move{}\n", f64::from(at) * step, at / 5)).collect();
        assert_eq!(events(&mut learned(&format!("time,entity,action\n{rows}")), "ada"), choices);
    }
}

#[test]
fn a_new_context_is_a_new_choice() {
    let mut csv = String::from("time,entity,action,context\n");
    for at in 0..45 {
        let (time, attack) = (f64::from(at) * 0.1, at % 3);
        let action = ["jump", "jump", "duck"][attack as usize];
        csv += &format!("{time},ada,{action},attack({attack});range({})\n{},ada,{action},\n", at % 2, time + 0.05);
    }
    let mut habits = learned(&csv);
    assert_eq!(events(&mut habits, "ada"), 45);
    let expected = ["attack(0) -> jump", "attack(1) -> jump", "attack(2) -> duck"];
    assert_eq!(listed(&mut habits, Tracker::player_number("ada")), expected);
}

/// For each habit of a match's first half: its chance, and its count and total in the second.
fn second_half(trace: &Trace) -> Vec<(f64, u32, u32)> {
    let frames: Vec<&[Row]> = trace.frames().collect();
    let (first, second) = frames.split_at(frames.len() / 2);
    let (mut builder, mut habits) = (TraceBuilder::default(), Habits::default());
    first.concat().iter().for_each(|row| builder.push(trace.record(row)).unwrap());
    habits.observe_trace(&builder.finish()).unwrap();

    let mut found = Vec::new();
    for entity in trace.entities() {
        let action = |frame: &[Row], is_own: bool| {
            frame.iter().find(|row| (row.entity == entity) == is_own).map(|row| trace.record(row).action)
        };
        let choice = |pair: &[&[Row]]| {
            let (last, next, rival) = (action(pair[0], true)?, action(pair[1], true)?, action(pair[0], false));
            (last != next).then(|| ([format!("last({last})"), format!("rival({})", rival.unwrap_or(""))], next))
        };
        let choices: Vec<_> = second.windows(2).filter_map(choice).collect();
        for habit in habits.list(Tracker::player_number(trace.entity_name(entity))) {
            let holds =
                |held: &[String]| habit.given.split_terminator(';').all(|part| held.iter().any(|it| it == part));
            let actions: Vec<_> = choices.iter().filter(|(held, _)| holds(held)).map(|choice| choice.1).collect();
            let count = actions.iter().filter(|&&action| action == habit.action).count();
            found.push((habit.chance, count as u32, actions.len() as u32));
        }
    }
    found
}

#[test]
#[ignore = "needs recorded matches"]
fn fighters_keep_their_habits_in_the_second_half() {
    let root = std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `traces`");
    for (name, games) in [("fit", [1, 4, 6]), ("check", [2, 5, 7])] {
        let open = |game| Trace::open(Path::new(&root).join(format!("traces/fighter/melee_{game}.csv"))).unwrap();
        let games = games.map(|game| second_half(&open(game)));
        let held = |found: &[(f64, u32, u32)]| found.iter().filter(|(_, count, total)| 2 * count > *total).count();
        let (each, all) = (games.each_ref().map(|found| (held(found), found.len())), games.concat());
        let sum = |of: fn(&(f64, u32, u32)) -> f64| all.iter().map(of).sum::<f64>();
        let occasions = sum(|found| found.2.into());
        let claimed = sum(|found| found.0 * f64::from(found.2)) / occasions;
        let (right, unseen) = (sum(|found| found.1.into()) / occasions, sum(|found| f64::from(found.2 == 0)));
        println!("{name}: held {each:?}, never came up {unseen}; claimed {claimed:.3}, right {right:.3}");
        assert!(all.len() >= 30 && held(&all) * 5 >= all.len() * 4 && (claimed - right).abs() <= 0.05);
    }
}
