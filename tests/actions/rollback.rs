//! The rollback example, between two GGRS peers.

#[expect(dead_code, reason = "the tests of threads use the rest")]
#[path = "../../examples/rollback/game.rs"]
mod game;
#[path = "../../examples/rollback/inputs.rs"]
mod inputs;
#[path = "../../examples/rollback/lagged.rs"]
mod lagged;
#[path = "../../examples/rollback/peers.rs"]
mod peers;

use game::{Game, Netcode, WINDOW};

#[test]
fn peers_notice_when_their_trackers_diverge() {
    let play = |lag| {
        let mut games = [(); 2].map(|()| Game::new(lag));
        peers::play::<Netcode>(600, |_, frame| game::input_at(frame), |me, requests| games[me].handle(requests))
    };
    play(WINDOW + 1).unwrap();
    assert!(play(0).unwrap_err().to_string().contains("diverged"));
}

#[test]
fn the_learned_input_predictor_shows_fewer_wrong_frames_than_repeating() {
    let repeated = inputs::frames_shown_wrong::<ggrs::PredictRepeatLast>(1200).unwrap();
    let learned = inputs::frames_shown_wrong::<inputs::PredictLearned>(1200).unwrap();
    assert!(learned * 4 < repeated * 3, "{learned} and {repeated}");
}
