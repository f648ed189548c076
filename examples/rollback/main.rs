//! Learning under rollback netcode: `cargo run --example rollback`.
//!
//! The tracker learns a fixed number of frames behind the rollback window, so it is never saved or restored.

mod game;
mod inputs;
mod lagged;
mod peers;

use game::{Game, Netcode, WINDOW};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(WINDOW + 1);
    game::sync_test(&mut game, 3600, WINDOW - 1)?;
    println!("SyncTest passed: {} frames, each simulated {WINDOW} times", game.history.len());
    println!("The turret hit with {} of {} shells", game.state.hits, game.state.shots);

    let mut games = [(); 2].map(|()| Game::new(WINDOW + 1));
    peers::play::<Netcode>(3600, |_, frame| game::input_at(frame), |me, requests| games[me].handle(requests))?;
    println!("Two peers agreed on every checksum");

    let repeated = inputs::frames_shown_wrong::<ggrs::PredictRepeatLast>(3600)?;
    let learned = inputs::frames_shown_wrong::<inputs::PredictLearned>(3600)?;
    println!("Frames shown with a wrong input: {repeated} by repeating the last, {learned} by the forecast");
    Ok(())
}
