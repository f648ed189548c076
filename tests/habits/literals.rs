//! Which literals a habit is given, and what seeds add.

use forecase::habits::Habits;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::players::{ACTIONS, ATTACKS, PLAYER, Scripted, guess, listed};

/// Teaches 400 events. `script` gets five dice of twelve sides, and gives the literals and any habit, kept 90% of the time.
fn taught(script: impl Fn([usize; 5]) -> (String, Option<&'static str>)) -> Habits {
    let (mut habits, mut random) = (Habits::default(), Pcg32::seed_from_u64(1));
    for _ in 0..400 {
        let (given, usual) = script([(); 5].map(|()| random.random_range(0..12)));
        let action = usual.filter(|_| random.random_bool(0.9)).unwrap_or(ACTIONS[random.random_range(0..5)]);
        habits.observe(PLAYER, &given, action).unwrap();
    }
    habits
}

#[test]
fn a_habit_may_need_two_literals_that_say_nothing_alone() {
    let mut habits = taught(|[a, b, c, d, _]| {
        (format!("d({});c({});b({});a({})", d % 3, c % 2, b % 2, a % 2), Some(ACTIONS[(a + b) % 2]))
    });
    let expected =
        ["a(0);b(0) -> roll_left", "a(0);b(1) -> roll_right", "a(1);b(0) -> roll_right", "a(1);b(1) -> roll_left"];
    assert_eq!(listed(&mut habits, PLAYER), expected);
    assert!(guess(&mut habits, "a(1);b(0)").1 > 0.8);
    assert!((0.4..0.6).contains(&guess(&mut habits, "a(1)").1));
}

#[test]
fn a_habit_may_need_three_literals() {
    let mut habits = taught(|[a, b, c, d, _]| {
        (format!("a({});b({});c({});d({})", a % 2, b % 2, c % 2, d % 2), (a % 2 + b % 2 + c % 2 == 3).then_some("jump"))
    });
    assert_eq!(listed(&mut habits, PLAYER), ["a(1);b(1);c(1) -> jump"]);
}

#[test]
fn a_literal_that_only_goes_with_the_cause_is_left_out() {
    let mut habits = taught(|[attack, slip, ..]| {
        let range = if slip < 10 { attack } else { slip } % 2;
        (format!("range({range});{}", ATTACKS[attack % 2]), Some(ACTIONS[attack % 2]))
    });
    assert_eq!(listed(&mut habits, PLAYER), ["attack(slam) -> roll_right", "attack(sweep) -> roll_left"]);
}

#[test]
fn what_is_done_whatever_holds_has_no_literal() {
    let mut habits = taught(|[a, b, ..]| (format!("a({});b({})", a % 3, b % 2), Some("block")));
    assert_eq!(listed(&mut habits, PLAYER), [" -> block"]);
}

#[test]
fn bare_names_and_repeated_predicates_are_learned() {
    let mut habits = taught(|[attack, hurt, ..]| {
        (format!("move{};{}", attack % 6, ["hurt", ""][hurt % 2]), Some(ACTIONS[attack % 6 % 5]))
    });
    let expected: Vec<_> = (0..6).map(|attack| format!("move{attack} -> {}", ACTIONS[attack % 5])).collect();
    assert_eq!(listed(&mut habits, PLAYER), expected);
    assert!((0..6).all(|attack| guess(&mut habits, &format!("move{attack}")).0 == ACTIONS[attack % 5]));

    let mut habits = taught(|[fast, armed, ..]| {
        let given = format!("{};{}", ["buff(fast)", ""][fast % 2], ["buff(armed)", ""][armed % 2]);
        (given, (armed % 2 == 0).then_some("parry"))
    });
    assert_eq!(listed(&mut habits, PLAYER), ["buff(armed) -> parry"]);
    assert!(guess(&mut habits, "buff(fast)").1 < 0.4);
}

#[test]
fn evidence_is_the_plain_count_and_the_strongest_is_first() {
    let (mut habits, mut player, mut counts) = (Habits::default(), Scripted::habitual(3, 3, 4), [(0, 0); 3]);
    for _ in 0..90 {
        let event = player.event();
        event.teach(&mut habits, PLAYER);
        let (count, total) = &mut counts[event.attack];
        (*count, *total) = (*count + u32::from(event.action == player.usual[event.attack]), *total + 1);
    }
    for (attack, counted) in ATTACKS.into_iter().zip(counts) {
        let guess = habits.predict(PLAYER, &attack.replace('(', " = ").replace(')', "; range(far);")).unwrap().unwrap();
        assert_eq!((guess.count, guess.total), counted);
        assert!(habits.list(PLAYER).any(|habit| (habit.given, (habit.count, habit.total)) == (attack, counted)));
    }
    assert!(habits.list(PLAYER).map(|habit| -habit.chance).is_sorted());

    let chances: Vec<_> = habits.guesses(PLAYER, ATTACKS[0]).unwrap().map(|guess| guess.chance).collect();
    assert!(chances.iter().rev().is_sorted() && (0.99..=1.0).contains(&chances.iter().sum::<f64>()), "{chances:?}");
    let unseen = habits.predict(PLAYER, "attack(new)").unwrap().unwrap();
    assert!(unseen.total == 0 && unseen.chance < 0.5, "{unseen:?}");
}

#[test]
fn a_habit_that_changes_twice_is_counted_from_its_last_change() {
    let mut habits = Habits::default();
    for (action, occasions) in [("roll_left", 30), ("roll_right", 30), ("roll_left", 8)] {
        for _ in 0..occasions {
            habits.observe(PLAYER, "attack(sweep)", action).unwrap();
            habits.observe(PLAYER, "attack(slam)", "jump").unwrap();
        }
        let habit = habits.list(PLAYER).find(|habit| habit.given == "attack(sweep)").unwrap();
        assert_eq!((habit.action, habit.count), (action, occasions));
        assert!(habit.total <= occasions + 1, "{habit}");
    }
}

#[test]
fn a_seed_speaks_first_and_gives_way() {
    let mut habits = Habits::default();
    habits.seed("attack(sweep)", "jump", 1, 2).unwrap();
    habits.seed("attack(sweep)", "jump", 3, 4).unwrap();
    habits.seed("attack(sweep);range(far)", "block", 1, 2).unwrap();
    assert_eq!(guess(&mut habits, "range(close);attack(sweep)"), ("jump".into(), 0.75));
    assert_eq!(guess(&mut habits, "range(far);attack(sweep)"), ("block".into(), 0.5));
    assert_eq!(habits.predict(PLAYER, "attack(slam)"), Ok(None));
    assert_eq!(habits.list(PLAYER).len(), 0);

    let after_each = [(); 4].map(|()| {
        habits.observe(PLAYER, "attack(sweep)", "roll_left").unwrap();
        guess(&mut habits, "attack(sweep)").0
    });
    assert_eq!([&after_each[0], &after_each[3]], ["jump", "roll_left"]);
    assert_eq!(habits.seed("", "jump", 5, 4).unwrap_err().name, "count");
}
