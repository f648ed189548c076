#[path = "../../data/synthetic_duel.rs"]
mod generator;

use forecase::trace::Trace;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv");

#[test]
fn the_committed_duel_is_what_its_generator_makes() {
    let duel = generator::generate();
    if std::env::var_os("FORECASE_REGENERATE").is_some() {
        duel.write_csv(std::fs::File::create(PATH).unwrap()).unwrap();
    }
    assert!(Trace::open(PATH).unwrap() == duel, "data/README.md says how to regenerate the file");
}
