//! The background thread's side of a queue.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam::channel::{Receiver, TryRecvError};
use crossbeam::queue::ArrayQueue;
use parking_lot::Mutex;

use super::counts::Ledger;
use crate::ObserveError;

/// After this many empty polls in a row the game is taken to be paused, and the thread sleeps this many times longer.
const IDLE_POLLS: u32 = 2000;
const IDLE_FACTOR: u32 = 16;

/// What runs on the thread.
pub(super) trait Learner: Send + 'static {
    type Item: Send + 'static;

    /// Learns from the items of one call, posts the answers, and says how many items it skipped.
    fn learn(&mut self, items: &[Self::Item]) -> Result<usize, ObserveError>;
}

pub(super) struct Queued<T> {
    pub item: T,
    /// The number of the game's call that handed it over.
    pub call: u64,
    pub ends_call: bool,
}

/// Work that is never dropped. It runs after the items of every earlier call, and before those of any later one.
pub(super) struct Command<L> {
    pub call: u64,
    pub run: Box<dyn FnOnce(&mut L) + Send>,
}

pub(super) struct Shared<T> {
    pub queue: ArrayQueue<Queued<T>>,
    pub ledger: Arc<Ledger>,
    /// The first refusal that the game has not been told of.
    pub refusal: Mutex<Option<ObserveError>>,
    pub is_abandoned: AtomicBool,
}

pub(super) struct Worker<L: Learner> {
    learner: L,
    shared: Arc<Shared<L::Item>>,
    commands: Receiver<Command<L>>,
    /// The items so far of the call being gathered, and its number.
    batch: Vec<L::Item>,
    call: u64,
}

impl<L: Learner> Worker<L> {
    pub fn new(learner: L, shared: Arc<Shared<L::Item>>, commands: Receiver<Command<L>>) -> Self {
        Self { learner, shared, commands, batch: Vec::new(), call: 0 }
    }

    /// Works until the game hangs up and nothing is left, or until it abandons the work.
    pub fn run(mut self, poll: Duration) -> L {
        let (mut item, mut command, mut idle_polls) = (None, None, 0u32);
        while !self.shared.is_abandoned.load(Ordering::Acquire) {
            // Whatever was sent before one of these is visible once that one is, so look at the other side again.
            item = item.or_else(|| self.shared.queue.pop());
            let next = command.take().map_or_else(|| self.commands.try_recv(), Ok);
            let was_empty = item.is_none();
            item = item.or_else(|| self.shared.queue.pop());
            match (item.take(), next) {
                (later, Ok(next)) if later.as_ref().is_none_or(|later| next.call < later.call) => {
                    item = later;
                    self.learn_batch();
                    (next.run)(&mut self.learner);
                }
                (Some(unchecked), Err(_)) if was_empty => item = Some(unchecked),
                (Some(queued), next) => {
                    (command, idle_polls) = (next.ok(), 0);
                    self.gather(queued);
                }
                (None, Err(TryRecvError::Disconnected)) => break,
                (None, _) => {
                    idle_polls = idle_polls.saturating_add(1);
                    std::thread::park_timeout(if idle_polls > IDLE_POLLS { poll * IDLE_FACTOR } else { poll });
                }
            }
        }
        self.learner
    }

    fn gather(&mut self, queued: Queued<L::Item>) {
        // The end of the call before may have been dropped.
        if queued.call != self.call {
            self.learn_batch();
        }
        self.call = queued.call;
        self.batch.push(queued.item);
        if queued.ends_call {
            self.learn_batch();
        }
    }

    fn learn_batch(&mut self) {
        if self.batch.is_empty() {
            return;
        }
        let ledger = &self.shared.ledger;
        match self.learner.learn(&self.batch) {
            Ok(skipped) => {
                ledger.skipped.add(skipped);
                ledger.observed.add(self.batch.len() - skipped);
            }
            Err(error) => {
                self.shared.refusal.lock().get_or_insert(error);
                ledger.refused.add(self.batch.len());
            }
        }
        self.batch.clear();
    }
}
