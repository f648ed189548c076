//! Learning under rollback netcode: `cargo run --example rollback`.
//!
//! The tracker learns a fixed number of frames behind the rollback window, so it is never saved or restored.

mod game;
mod lagged;

use game::{Game, WINDOW};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(WINDOW + 1);
    game::sync_test(&mut game, 3600, WINDOW - 1)?;
    println!("SyncTest passed: {} frames, each simulated {WINDOW} times", game.history.len());
    println!("The turret hit with {} of {} shells", game.state.hits, game.state.shots);
    Ok(())
}
