//! The game's side of a queue.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{self, Receiver, Sender, TryRecvError};
use crossbeam::queue::ArrayQueue;

use super::counts::Ledger;
use super::worker::{Command, Learner, Queued, Shared, Worker};
use super::{BackgroundConfig, BackgroundError};

/// The result of work that was sent to a background thread. The work is done even if this is dropped.
#[derive(Debug)]
pub struct Receipt<T>(Receiver<T>);

impl<T> Receipt<T> {
    /// Blocks until the work is done.
    pub fn wait(self) -> Result<T, BackgroundError> {
        self.0.recv().map_err(|_| BackgroundError::Stopped)
    }

    /// The result if the work is done, which is given once.
    pub fn try_take(&self) -> Result<Option<T>, BackgroundError> {
        match self.0.try_recv() {
            Ok(result) => Ok(Some(result)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(BackgroundError::Stopped),
        }
    }
}

/// One learner on one thread, and the queue that feeds it.
pub(super) struct Lane<L: Learner> {
    shared: Arc<Shared<L::Item>>,
    /// `None` once the thread has been joined.
    link: Option<(Sender<Command<L>>, JoinHandle<L>)>,
    calls: u64,
}

impl<L: Learner> Lane<L> {
    pub fn start(name: &str, learner: L, config: BackgroundConfig) -> Result<Self, BackgroundError> {
        config.check()?;
        let shared = Arc::new(Shared {
            queue: ArrayQueue::new(config.queue),
            ledger: Arc::default(),
            refusal: None.into(),
            is_abandoned: false.into(),
        });
        let (sender, commands) = channel::unbounded();
        let worker = Worker::new(learner, shared.clone(), commands);
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || worker.run(config.poll))?;
        Ok(Self { shared, link: Some((sender, thread)), calls: 0 })
    }

    pub fn ledger(&self) -> &Arc<Ledger> {
        &self.shared.ledger
    }

    /// Queues the items of one call, and returns how many older ones made way. Takes no lock and makes no system call.
    pub fn hand_over(&mut self, items: impl ExactSizeIterator<Item = L::Item>) -> Result<usize, BackgroundError> {
        if self.link.as_ref().is_none_or(|(_, thread)| thread.is_finished()) {
            self.stop();
            return Err(BackgroundError::Stopped);
        }
        self.calls += 1;
        let (call, count, Shared { queue, ledger, .. }) = (self.calls, items.len(), &*self.shared);
        ledger.handed.add(count);
        let queued = items.enumerate().map(|(index, item)| Queued { item, call, ends_call: index + 1 == count });
        let dropped = queued.filter_map(|queued| queue.force_push(queued)).count();
        ledger.dropped.add(dropped);
        Ok(dropped)
    }

    pub fn run<T: Send + 'static>(&mut self, work: impl FnOnce(&mut L) -> T + Send + 'static) -> Receipt<T> {
        let (reply, receipt) = channel::bounded(1);
        self.calls += 1;
        if let Some((commands, thread)) = &self.link {
            // Nobody need be waiting for the reply; and if the thread is gone, the receipt says so.
            let run = Box::new(move |learner: &mut L| drop(reply.send(work(learner))));
            drop(commands.send(Command { call: self.calls, run }));
            thread.thread().unpark();
        }
        Receipt(receipt)
    }

    /// Waits for everything handed over so far.
    pub fn flush(&mut self) -> Result<(), BackgroundError> {
        if let Err(error) = self.run(|_| ()).wait() {
            self.stop();
            return Err(error);
        }
        self.shared.refusal.lock().take().map_or(Ok(()), |error| Err(BackgroundError::Refused(error)))
    }

    pub fn finish(mut self) -> Result<L, BackgroundError> {
        self.stop().ok_or(BackgroundError::Stopped)
    }

    /// Hangs up and joins the thread, and counts whatever it left undone as dropped.
    fn stop(&mut self) -> Option<L> {
        let (commands, thread) = self.link.take()?;
        drop(commands);
        thread.thread().unpark();
        let learner = thread.join().ok();
        let ledger = self.ledger();
        ledger.dropped.add(ledger.counts().waiting() as usize);
        learner
    }
}

impl<L: Learner> Drop for Lane<L> {
    fn drop(&mut self) {
        self.shared.is_abandoned.store(true, Ordering::Release);
        self.stop();
    }
}

impl<L: Learner> fmt::Debug for Lane<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.ledger().counts().fmt(formatter)
    }
}
