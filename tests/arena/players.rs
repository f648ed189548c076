use forecase::arena::{Controls, Entrant, Fighter, Map, Player, Scripted, Style, Temperament, World};

/// Every tick of a minute against a rival who stands still: the player, and the rival.
fn minute(style: Style, temperament: &Temperament, map: &str) -> Vec<[Fighter; 2]> {
    let entrants = [Entrant::new("player"), Entrant { immortal: true, ..Entrant::new("post") }];
    let mut world = World::new(Map::built_in(map).unwrap(), entrants, 3);
    let mut player = Scripted::new(style, temperament, 3).unwrap();
    let tick = |_| {
        world.play(&mut [&mut player]);
        [0, 1].map(|id| world.fighters()[id].clone())
    };
    (0..60 * World::RATE).map(tick).collect()
}

fn share(ticks: &[[Fighter; 2]], holds: impl Fn(&Fighter, &Fighter) -> bool) -> f64 {
    ticks.iter().filter(|[player, rival]| holds(player, rival)).count() as f64 / ticks.len() as f64
}

#[test]
fn nobody_gets_stuck_on_any_map() {
    for (style, map) in Style::ALL.into_iter().flat_map(|style| Map::built_in_names().map(move |map| (style, map))) {
        let ticks = minute(style, &Temperament::default(), map);
        for stretch in ticks.chunks(10 * World::RATE as usize) {
            let walked: f64 = stretch.windows(2).map(|pair| pair[0][0].position.distance(pair[1][0].position)).sum();
            assert!(walked > 2.0 * Fighter::SPEED, "the {style} walked {walked} in ten seconds on {map}");
        }
    }
}

#[test]
fn each_style_lives_up_to_its_name() {
    let play = |style| minute(style, &Temperament::default(), "yard");
    assert!(play(Style::Collector).last().unwrap()[0].tally.pickups >= 20);
    assert!(share(&play(Style::Charger), |player, rival| player.position.distance(rival.position) < 160.0) > 0.1);
    assert!(share(&play(Style::Coward), |player, _| player.controls.duck) > 0.1);
    let sideways = |player: &Fighter, rival: &Fighter| {
        player.velocity.perp_dot((rival.position - player.position).normalize()).abs() > Fighter::SPEED / 2.0
    };
    assert!(share(&play(Style::Strafer), sideways) > 0.6);
}

#[test]
fn the_switcher_plays_one_style_and_then_the_next() {
    let switch_styles = vec![Style::Strafer, Style::Coward];
    let temperament = Temperament { switch_styles, switch_every: 30.0, ..Temperament::default() };
    let ticks = minute(Style::Switcher, &temperament, "yard");
    let (first, second) = ticks.split_at(ticks.len() / 2);
    assert_eq!(first, &minute(Style::Strafer, &temperament, "yard")[..first.len()]);
    assert!(share(second, |player, _| player.controls.duck) > 0.1);
}

#[test]
fn the_dodger_reacts_to_a_shot_after_its_reaction_time() {
    let first_difference = |reaction: f64| {
        let moves = |shot_at: Option<usize>| {
            let mut world = World::new(Map::built_in("open").unwrap(), ["dodger", "gun"].map(Entrant::new), 1);
            let temperament = Temperament { reaction, ..Temperament::default() };
            let mut dodger = Scripted::new(Style::Dodger, &temperament, 1).unwrap();
            let tick = move |tick| {
                let controls = dodger.act(&world.senses(0));
                world.step(&[controls, Controls { fire: shot_at == Some(tick), ..Controls::default() }]);
                controls
            };
            (0..140).map(tick)
        };
        moves(None).zip(moves(Some(100))).position(|(calm, shot_at)| calm != shot_at)
    };
    assert_eq!([0.0, 0.2, 0.5].map(first_difference), [101, 105, 111].map(Some));
}

#[test]
fn a_bad_temperament_is_refused() {
    let refused = |temperament| Scripted::new(Style::Switcher, &temperament, 0).err().unwrap().name;
    assert_eq!(refused(Temperament { reaction: f64::NAN, ..Temperament::default() }), "reaction");
    assert_eq!(refused(Temperament { switch_styles: vec![], ..Temperament::default() }), "switch_styles");
    assert_eq!(
        refused(Temperament { switch_styles: vec![Style::Switcher], ..Temperament::default() }),
        "switch_styles"
    );
}
