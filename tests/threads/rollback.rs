use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use forecase::Tracker;
use ggrs::{Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState};

use crate::scenario::{crowd, duel};

#[path = "../../examples/rollback/game.rs"]
mod game;
#[path = "../../examples/rollback/lagged.rs"]
mod lagged;

use game::{Game, Netcode, State, WINDOW};

#[test]
fn the_example_passes_sync_test_and_learns() {
    let [mut rolled_back, mut straight] = [(); 2].map(|()| Game::new(WINDOW + 1));
    game::sync_test(&mut rolled_back, 1800, WINDOW - 1).unwrap();
    game::sync_test(&mut straight, 1800, 0).unwrap();
    assert!(rolled_back.history == straight.history);
    assert!(straight.state.hits * 3 > straight.state.shots, "{:?}", straight.state);
}

/// One end of an in-memory link, on which a message takes several polls to arrive.
struct SlowLink {
    peer: usize,
    outgoing: Sender<Message>,
    incoming: Mutex<Receiver<Message>>,
    in_flight: VecDeque<Vec<(usize, Message)>>,
}

impl NonBlockingSocket<usize> for SlowLink {
    fn send_to(&mut self, message: &Message, _: &usize) {
        self.outgoing.send(message.clone()).unwrap();
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let sent = self.incoming.get_mut().unwrap().try_iter();
        self.in_flight.push_back(sent.map(|message| (self.peer, message)).collect());
        self.in_flight.pop_front().unwrap()
    }
}

/// The final frames of two peers, one of which keeps mispredicting the runner's input.
fn histories_of_two_peers(lag: usize) -> [Vec<State>; 2] {
    const FRAMES: usize = 600;
    let ((to_first, at_first), (to_second, at_second)) = (channel(), channel());
    let mut peers = [(0, to_second, at_first), (1, to_first, at_second)].map(|(me, outgoing, incoming)| {
        let link = SlowLink { peer: 1 - me, outgoing, incoming: incoming.into(), in_flight: vec![vec![]; 5].into() };
        let builder = SessionBuilder::<Netcode>::new().with_max_prediction_window(WINDOW);
        let builder = builder.with_disconnect_timeout(std::time::Duration::from_secs(600));
        let builder = builder.add_player(PlayerType::Local, me).unwrap();
        let builder = builder.add_player(PlayerType::Remote(1 - me), 1 - me).unwrap();
        (builder.start_p2p_session(link).unwrap(), Game::new(lag))
    });
    while peers.iter().any(|(_, game)| game.state.frame < FRAMES + 2 * WINDOW) {
        for (me, (session, game)) in peers.iter_mut().enumerate() {
            if session.current_state() == SessionState::Running {
                session.add_local_input(me, game::input_at(game.state.frame)).unwrap();
                game.handle(session.advance_frame().unwrap()).unwrap();
            } else {
                session.poll_remote_clients();
            }
        }
    }
    peers.map(|(_, game)| game.history[..FRAMES].to_vec())
}

#[test]
fn peers_agree_only_when_learning_lags_behind_the_window() {
    let [first, second] = histories_of_two_peers(WINDOW + 1);
    assert!(first == second);
    let [first, second] = histories_of_two_peers(0);
    assert!(first != second);
}

#[test]
fn a_clone_continues_identically_and_the_checksum_notices_divergence() {
    let trace = duel();
    let frames = crowd(&trace, 2, 20.0, 600);
    let play = |mut tracker: Tracker, frames: &[Vec<_>]| {
        for frame in frames {
            tracker.observe_all(frame).unwrap();
        }
        tracker
    };
    let original = play(Tracker::default(), &frames[..300]);
    let (restored, mut nudged) = (original.clone(), frames[300..].to_vec());
    nudged[0][0].position = nudged[0][0].position.map(|position| position + 1e-3);
    let diverged = play(original.clone(), &nudged);
    let [original, restored] = [original, restored].map(|tracker| play(tracker, &frames[300..]));

    assert_eq!(restored.checksum(), original.checksum());
    assert!(postcard::to_stdvec(&restored).unwrap() == postcard::to_stdvec(&original).unwrap());
    assert_ne!(diverged.checksum(), original.checksum());
}
