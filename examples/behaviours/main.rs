//! Declares three behaviours in TOML, and learns to name each before it is complete.
//!
//! Run it with `cargo run --example behaviours`.

mod yard;

use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};

const PLAYER: u64 = 1;
/// One second, in ticks.
const NOTICE: usize = 10;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut recogniser = Recogniser::new(BehaviourConfig::default())?;
    recogniser.declare(&Behaviour::from_toml(include_str!("behaviours.toml"))?)?;

    println!("{:15} guessed a second earlier", "completed");
    let mut now = 0.0;
    for errand in yard::errands(1).take(30) {
        for (tick, literals) in errand.ticks.iter().enumerate() {
            now += yard::TICK;
            let view = recogniser.vocabulary_mut().view(literals)?;
            recogniser.observe(PLAYER, now, &view, ())?;
            if tick + NOTICE + 1 == errand.ticks.len() {
                let recognition = recogniser.behaviour(PLAYER);
                let guesses = recognition.ranked().map(|guess| format!("{} {:.2}, ", guess.name, guess.probability));
                println!("{:15} {}unknown {:.2}", errand.name, guesses.collect::<String>(), recognition.unknown());
            }
        }
        recogniser.leave(PLAYER);
    }
    Ok(())
}
