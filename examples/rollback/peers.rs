//! Two GGRS peers in one process, which check each other's checksums.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, PlayerType, SessionBuilder,
    SessionState,
};

use super::game::WINDOW;

/// How many polls a message takes to arrive.
const DELAY: usize = 3;

/// For each peer, the messages that arrive at each of its next polls.
type Mail = Arc<Mutex<[VecDeque<Vec<(usize, Message)>>; 2]>>;

struct Socket {
    me: usize,
    mail: Mail,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        self.mail.lock().unwrap()[peer][DELAY - 1].push((self.me, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let polls = &mut self.mail.lock().unwrap()[self.me];
        polls.rotate_left(1);
        std::mem::take(&mut polls[DELAY - 1])
    }
}

/// Plays so many `frames`, or until the peers diverge. `input` and `handle` are given the number of a peer.
pub fn play<T: Config<Address = usize>>(
    frames: i32,
    mut input: impl FnMut(usize, usize) -> T::Input,
    mut handle: impl FnMut(usize, Vec<GgrsRequest<T>>) -> Result<(), Box<dyn Error>>,
) -> Result<(), Box<dyn Error>> {
    let mail = Mail::new(Mutex::new([(); 2].map(|()| vec![vec![]; DELAY].into())));
    let join = |me: usize| {
        SessionBuilder::<T>::new()
            .with_max_prediction_window(WINDOW)
            // Off by default, and then GGRS never compares the checksums.
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(Duration::from_secs(600))
            .add_player(PlayerType::Local, me)?
            .add_player(PlayerType::Remote(1 - me), 1 - me)?
            .start_p2p_session(Socket { me, mail: mail.clone() })
    };
    let mut sessions = [join(0)?, join(1)?];
    while sessions.iter().any(|session| session.current_frame() < frames) {
        for (me, session) in sessions.iter_mut().enumerate() {
            if session.current_state() == SessionState::Running {
                session.add_local_input(me, input(me, session.current_frame() as usize))?;
                handle(me, session.advance_frame()?)?;
            } else {
                session.poll_remote_clients();
            }
            for event in session.events() {
                if let GgrsEvent::DesyncDetected { frame, .. } = event {
                    return Err(format!("the peers diverged by frame {frame}").into());
                }
            }
        }
    }
    Ok(())
}
