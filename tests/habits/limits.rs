//! Bad input, full tables and allocation.

use forecase::habits::{Habits, HabitsConfig};

use crate::players::{ACTIONS, ATTACKS, PLAYER, Scripted, guess, listed};

#[test]
fn bad_input_is_named_and_teaches_nothing() {
    let mut habits = Habits::default();
    let crowd: String = (0..17).map(|at| format!("a{at};")).collect();
    for (given, action, name) in
        [("attack(sweep", "jump", "literal"), (&crowd, "jump", "literal"), ("a", " ", "action")]
    {
        assert_eq!(habits.observe(PLAYER, given, action).unwrap_err().name, name);
    }
    assert!(habits.predict(PLAYER, "(x)").is_err());
    assert_eq!(habits.players().len(), 0);
    assert_eq!(habits.set_half_life(f64::NAN).unwrap_err().name, "half_life");
    assert_eq!(Habits::new(HabitsConfig { players: 2000, ..HabitsConfig::default() }).unwrap_err().name, "players");
}

#[test]
fn known_names_and_players_need_no_allocation() {
    let (mut habits, mut player) = (Habits::default(), Scripted::habitual(1, 4, 5));
    habits.seed(ATTACKS[0], "jump", 1, 2).unwrap();
    [1, 2].into_iter().for_each(|number| player.play(&mut habits, number, 50));
    let (mut habits, events) = (habits.clone(), [(); 2500].map(|()| player.event()));
    let counted = allocation_counter::measure(|| {
        for (at, event) in (0..).zip(&events) {
            event.teach(&mut habits, 1 + at % 2);
            if at % 25 == 0 {
                assert!(habits.predict(1, &event.given).unwrap().is_some() && habits.list(2).len() > 0);
            }
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn endless_new_names_cost_neither_old_habits_nor_new_ones() {
    let (mut habits, mut player) = (Habits::default(), Scripted::habitual(1, 3, 4));
    habits.seed("phase(last)", "pray", 3, 4).unwrap();
    player.play(&mut habits, 2, 100);
    let before = listed(&mut habits, 2);
    for at in 0..6000 {
        let event = player.event();
        let ids: String = (0..6).map(|kind| format!(";id{kind}(n{kind}_{at});flag{kind}_{at}")).collect();
        habits.observe(PLAYER, &(event.given + &ids), ACTIONS[event.action]).unwrap();
        habits.observe(3 + at % 8, "", &format!("action{at}")).unwrap();
        habits.predict(0, &format!("asked({at})")).unwrap();
    }
    assert_eq!((before.len(), &listed(&mut habits, 2), &listed(&mut habits, PLAYER)), (3, &before, &before));
    assert_eq!(guess(&mut habits, "phase(last)").0, "pray");
    (0..12).for_each(|_| habits.observe(PLAYER, "attack(new)", "flee").unwrap());
    assert!(listed(&mut habits, PLAYER).contains(&"attack(new) -> flee".into()));
}

#[test]
fn the_longest_unseen_player_makes_room() {
    let mut habits = Habits::new(HabitsConfig { players: 2, capacity: 16, ..HabitsConfig::default() }).unwrap();
    for player in [1, 2].repeat(20).into_iter().chain([1, 3]) {
        habits.observe(player, "", "jump").unwrap();
    }
    assert_eq!(habits.players().collect::<Vec<_>>(), [(1, None), (3, None)]);
    assert_eq!(habits.predict(1, "").unwrap().unwrap().total, 16);
    assert_eq!(habits.predict(2, ""), Ok(None));
}

#[test]
#[ignore = "prints timings"]
fn timings() {
    for (events, extra) in [(100, 0), (1024, 0), (1024, 12)] {
        let (mut habits, mut player) = (Habits::default(), Scripted::habitual(1, 3, 4));
        let mut times = [(); 3].map(|()| Vec::new());
        for _ in 0..events {
            let mut event = player.event();
            (0..extra).for_each(|at| event.given += &format!(";extra{at}({})", player.event().attack));
            for (call, times) in times.iter_mut().enumerate() {
                let start = std::time::Instant::now();
                match call {
                    0 => event.teach(&mut habits, PLAYER),
                    _ => assert!(habits.predict(PLAYER, &event.given).unwrap().is_some()),
                }
                times.push(start.elapsed());
            }
        }
        let medians = times.map(|mut times| *times[events - 21..].select_nth_unstable(10).1);
        println!("{events} events of {} literals: observing, the first question, the next {medians:?}", 4 + extra);
    }
}
