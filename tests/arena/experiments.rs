use forecase::arena::{Controls, Method, Player, Role, Senses, Style};
use forecase::eval::{Experiment, Matches, Opponent, Sweep};

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads() {
    let matches = Matches {
        opponents: vec![Style::Collector.into(), Style::Dodger.into()],
        roles: Role::ALL.into(),
        contenders: vec![Method::Paper.into(), Method::Tracker.into()],
        seeds: 0..2,
        seconds: 5.0,
        ..Matches::default()
    };
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| matches.run().unwrap().table())
    };
    let table = on(1);
    assert_eq!(table.rows().len(), 20);
    assert_eq!(table, on(5));
}

#[test]
fn a_method_runs_once_for_the_settings_that_it_ignores() {
    let matches = Matches {
        opponents: vec![Style::Walker.into()],
        contenders: vec![Method::Linear.into(), Method::Tracker.into()],
        skills: vec![0.5, 1.0],
        sweep: Sweep { capacity: vec![64, 128, 256], ..Sweep::default() },
        ..Matches::default()
    };
    assert_eq!(matches.pairings().unwrap().len(), 1 + 3 * 2);
}

#[test]
fn every_method_hits_a_player_of_ones_own_who_stands_still() {
    struct Statue;
    impl Player for Statue {
        fn act(&mut self, _: &Senses) -> Controls {
            Controls::default()
        }
    }
    let opponents = vec![Opponent::new("statue", |_| Statue)];
    let map = forecase::arena::Map::built_in("open").unwrap();
    for row in (Matches { opponents, map, seeds: 0..1, seconds: 20.0, ..Matches::default() }).run().unwrap().rows() {
        let whole = row.matches[0].whole();
        assert!(whole.hits >= 5 && whole.hits == whole.shots, "{:?}: {whole:?}", row.pairing.contender);
    }
}

#[test]
fn a_watcher_shows_every_method_the_same_match() {
    let matches = Matches {
        opponents: vec![Style::Dodger.into()],
        roles: vec![Role::Watch],
        seconds: 10.0,
        ..Matches::default()
    };
    let traces: Vec<_> =
        matches.pairings().unwrap().iter().map(|pairing| matches.record(pairing, 3).unwrap()).collect();
    assert!(traces.iter().all(|trace| trace.rows() == traces[0].rows()));
}

#[test]
fn a_malformed_experiment_gets_an_error_that_names_the_line() {
    for (line, expected) in [
        ("players = [\"strafer\", \"camper\"]", "camper"),
        ("agents = \"snipe\"", "cut-off"),
        ("skill = [0.5, 2]", "from 0 to 1"),
        ("seeds = 0", "`seeds` is 0"),
        ("seconds = nan", "`seconds` is NaN"),
        ("map = \"yrad\"", "yard, rooms, open"),
        ("reaction = -1", "from 0 to 2"),
        ("switch_styles = \"switcher\"", "other than the switcher"),
        ("sedes = 3", "unknown field `sedes`"),
    ] {
        let error = format!("[arena]\nfirst_seed = 1\n{line}\n").parse::<Experiment>().unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn the_example_experiments_open() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/experiments")).unwrap();
    let open = |file: std::io::Result<std::fs::DirEntry>| Experiment::open(file.unwrap().path()).unwrap();
    let rows: Vec<_> = files.map(|file| open(file).arena.open().unwrap().pairings().unwrap().len()).collect();
    assert!(rows.len() >= 5 && !rows.contains(&0));
}
