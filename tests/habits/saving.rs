//! Saving, merging and forgetting.

use forecase::habits::{Habits, HabitsConfig};
use forecase::model::{Envelope, Model};

use crate::players::{PLAYER, Scripted, guess, listed};

#[test]
fn a_loaded_model_continues_identically() {
    let config = HabitsConfig { capacity: 64, half_life: 20.0, players: 3 };
    let (mut original, mut player) = (Habits::new(config).unwrap(), Scripted::habitual(1, 3, 4));
    original.predict(PLAYER, "side(right);never(seen)").unwrap();
    original.seed("range(far)", "taunt", 1, 3).unwrap();
    player.play(&mut original, PLAYER, 150);
    let mut loaded = Habits::from_bytes(&original.to_bytes().unwrap()).unwrap();
    for event in [(); 100].map(|()| player.event()) {
        assert!(original.guesses(PLAYER, &event.given).unwrap().eq(loaded.guesses(PLAYER, &event.given).unwrap()));
        assert!(original.list(PLAYER).eq(loaded.list(PLAYER)));
        event.teach(&mut original, PLAYER);
        event.teach(&mut loaded, PLAYER);
    }
    assert_eq!(original.to_bytes().unwrap(), loaded.to_bytes().unwrap());
}

#[test]
fn forgetting_leaves_the_bytes_of_a_model_that_never_met_the_player() {
    let [mut met, mut never] = [(); 2].map(|()| Habits::default());
    let ada = met.player_named("ada");
    for event in [(); 40].map({
        let mut player = Scripted::habitual(1, 3, 4);
        move |()| player.event()
    }) {
        met.observe(ada, "secret(word)", "secret_move").unwrap();
        event.teach(&mut met, PLAYER);
        event.teach(&mut never, PLAYER);
    }
    assert_eq!(met.list(ada).len(), 1);
    met.forget(ada);
    assert_eq!(met.list(ada).len(), 0);
    assert_eq!(met.to_bytes().unwrap(), never.to_bytes().unwrap());
}

#[test]
fn merging_adds_players_seeds_and_evidence() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Habits::default());
    let ada = theirs.player_named("ada");
    Scripted::habitual(2, 3, 4).play(&mut theirs, ada, 100);
    theirs.seed("phase(last)", "pray", 90, 100).unwrap();
    for habits in [&mut ours, &mut theirs] {
        for (given, action) in [("a(1)", "duck"), ("a(2)", "hop")].repeat(3) {
            habits.observe(PLAYER, given, action).unwrap();
        }
        assert_eq!(habits.list(PLAYER).len(), 0);
    }
    ours.merge(&theirs).unwrap();
    assert_eq!(listed(&mut ours, PLAYER), ["a(1) -> duck", "a(2) -> hop"]);
    assert!(ours.list(PLAYER).all(|habit| (habit.count, habit.total) == (6, 6)));
    assert!(ours.list(ada).eq(theirs.list(ada)) && ours.players().any(|player| player == (ada, Some("ada"))));
    assert_eq!(guess(&mut ours, "phase(last)").0, "pray");

    let described = ours.describe();
    assert!(described.contains(&("player ada".into(), "events: 100, habits: 3".into())), "{described:?}");
    assert!(described.iter().any(|(_, value)| value.starts_with("duck given a(1): 6 of 6, chance 0.")));
}

#[test]
fn loading_keeps_within_the_memory_limit() {
    for capacity in [16, 1024] {
        let mut habits = Habits::new(HabitsConfig { capacity, ..HabitsConfig::default() }).unwrap();
        (0..100).for_each(|player| habits.observe(player, "a", "jump").unwrap());
        let envelope = Envelope::read(&habits.to_bytes().unwrap()[..]).unwrap();
        let used = allocation_counter::measure(|| drop(envelope.open::<Habits>().unwrap())).bytes_max as usize;
        assert!(
            envelope.open_within::<Habits>(used).is_err() && envelope.open_within::<Habits>(4 * used).is_ok(),
            "{used}"
        );
    }
}

#[test]
fn altered_contents_are_refused_or_work() {
    let mut habits = Habits::new(HabitsConfig { capacity: 16, players: 2, ..HabitsConfig::default() }).unwrap();
    habits.seed("range(far)", "taunt", 1, 3).unwrap();
    Scripted::habitual(1, 3, 4).play(&mut habits, PLAYER, 16);
    let payload = Envelope::read(&habits.to_bytes().unwrap()[..]).unwrap().payload().to_vec();
    let mut opened = 0;
    for (at, flip) in (0..payload.len()).flat_map(|at| [(at, 1), (at, 0x40), (at, 0xff)]) {
        let mut altered = payload.clone();
        altered[at] ^= flip;
        if let Ok(mut habits) = Habits::from_bytes(&Envelope::seal(Habits::KIND, altered).unwrap()) {
            assert!(habits.guesses(PLAYER, "range(far)").unwrap().all(|guess| (0.0..=1.0).contains(&guess.chance)));
            opened += usize::from(!habits.describe().is_empty());
        }
    }
    assert!((1..3 * payload.len()).contains(&opened));
}
