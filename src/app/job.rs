//! Work that is done off the window's thread.
//!
//! Whoever wants the outcome owns the [`Job`], and dropping it calls the work off. So an answer
//! cannot outlive the thing that it is about.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::task::Waker;
use std::time::Duration;

use crate::cancel::CancelToken;
use crate::text;

/// A piece of work on a thread of its own.
pub struct Job<T> {
    handle: JobHandle,
    outcome: Receiver<Result<T, JobError>>,
}

/// Why a job gave no outcome.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("it was cancelled")]
    Cancelled,
    #[error("a task in the background did not finish: {0}")]
    Failed(String),
}

/// What a job and the window tell each other while it runs.
#[derive(Clone, Default)]
pub struct JobHandle {
    /// The bits of an `f32`.
    progress: Arc<AtomicU32>,
    pub token: CancelToken,
}

/// A job that the user sees, with a button to cancel it.
pub struct ShownJob {
    pub name: String,
    pub handle: JobHandle,
}

impl JobHandle {
    /// Notes the part that is done, and says whether to go on.
    pub fn report(&self, done: f32) -> ControlFlow<()> {
        self.progress.store(done.to_bits(), Ordering::Relaxed);
        if self.token.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }
}

impl<T: Send + 'static> Job<T> {
    /// `waker` is woken when the outcome is there.
    pub fn start(waker: &Waker, work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> Self {
        let (sender, outcome) = mpsc::channel();
        let handle = JobHandle::default();
        let run = {
            let sender = sender.clone();
            let handle = handle.clone();
            let waker = waker.clone();
            move || {
                let result = catch_unwind(AssertUnwindSafe(|| work(&handle)))
                    .map_err(|panic| JobError::Failed(text::of_panic(panic.as_ref()).to_owned()));
                // Nobody listens if the job was dropped.
                sender.send(result).ok();
                waker.wake();
            }
        };
        if let Err(error) = std::thread::Builder::new()
            .name("job".to_owned())
            .spawn(run)
        {
            sender.send(Err(JobError::Failed(error.to_string()))).ok();
            waker.wake_by_ref();
        }
        Self { handle, outcome }
    }
}

impl<T> Job<T> {
    /// The outcome, once the work has ended.
    pub fn poll(&self) -> Option<Result<T, JobError>> {
        self.poll_for(Duration::ZERO)
    }

    /// The same, if it ends within some time. Never for the window's thread.
    pub fn poll_for(&self, patience: Duration) -> Option<Result<T, JobError>> {
        let outcome = self.outcome.recv_timeout(patience).ok()?;
        if self.handle.token.is_cancelled() {
            Some(Err(JobError::Cancelled))
        } else {
            Some(outcome)
        }
    }

    /// Empties a slot whose job has ended, and returns the outcome.
    pub fn take_outcome(slot: &mut Option<Self>) -> Option<Result<T, JobError>> {
        let outcome = slot.as_ref()?.poll()?;
        *slot = None;
        Some(outcome)
    }

    /// Blocks until the work has ended. Only for a window that is closing.
    pub fn wait(self) -> Result<T, JobError> {
        self.outcome.recv().unwrap_or(Err(JobError::Cancelled))
    }

    /// Cancels the work, and gives it a moment to clean up. Only for a window that is closing.
    pub fn abort(self) {
        const GRACE: Duration = Duration::from_millis(50);
        self.handle.token.cancel();
        self.outcome.recv_timeout(GRACE).ok();
    }

    pub fn progress(&self) -> f32 {
        self.handle.progress()
    }

    /// `None` once it has been cancelled, even if the work has not noticed yet.
    pub fn shown_as(&self, name: &str) -> Option<ShownJob> {
        if self.handle.token.is_cancelled() {
            return None;
        }
        Some(ShownJob {
            name: name.to_owned(),
            handle: self.handle.clone(),
        })
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.handle.token.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_job_is_an_error_with_its_reason() {
        let job: Job<()> = Job::start(Waker::noop(), |_| panic!("on purpose"));
        assert!(matches!(job.wait(), Err(JobError::Failed(reason)) if reason == "on purpose"));
    }

    #[test]
    fn dropping_a_job_calls_its_work_off() {
        let (sender, ended) = mpsc::channel();
        drop(Job::start(Waker::noop(), move |job| {
            while job.report(0.5).is_continue() {
                std::thread::yield_now();
            }
            sender.send(()).unwrap();
        }));
        assert_eq!(ended.recv(), Ok(()));
    }
}
