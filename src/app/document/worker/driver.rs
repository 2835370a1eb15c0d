//! The worker's loop: carry out requests, step for a few milliseconds, publish, and again.
//!
//! A panic stops the run but not the thread, which goes on answering from the history so that the
//! work can still be saved.

use std::collections::VecDeque;
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::{Duration, Instant};

use super::frames::{CellsFrame, FrameMaker};
use super::player::Player;
use super::request::FrameOptions;
use super::snapshot::SpaceDetails;
use super::state_counter::StateCounter;
use super::{
    Answer, Capture, Config, DocumentId, Play, Question, Reply, Request, RequestId, Snapshot, Stamp,
};
use crate::engine::Gpu;
use crate::geometry::Space;
use crate::simulation::{Home, Moment, RecollectionError, Universe};
use crate::text::{self, sentence};

/// Between snapshots of a run: a little less than a frame of a fast display.
const SHORTEST_GAP: Duration = Duration::from_millis(7);
/// For this long, other requests wait for a jump to arrive. After that it is a run like any other.
const JUMP_IS_AWAITED: Duration = Duration::from_secs(1);
/// The same for a pause, a step back or an undo, which would call it off.
const JUMP_DELAYS_STEERING: Duration = Duration::from_millis(100);

/// What the worker has for the window. Replies and the snapshot that shows them arrive together.
#[derive(Default)]
pub struct Mail {
    pub snapshot: Option<Arc<Snapshot>>,
    pub replies: Vec<Reply>,
    /// What happened unasked, such as a change of engine.
    pub notices: Vec<String>,
    /// What stopped the run.
    pub failures: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Mailbox {
    mail: Arc<Mutex<Mail>>,
    waker: Waker,
}

impl Mailbox {
    pub fn new(waker: Waker) -> Self {
        Self {
            mail: Arc::default(),
            waker,
        }
    }

    pub fn take(&self) -> Mail {
        std::mem::take(&mut self.open())
    }

    fn post(&self, new: Mail) {
        let mut mail = self.open();
        if new.snapshot.is_some() {
            mail.snapshot = new.snapshot;
        }
        mail.replies.extend(new.replies);
        mail.notices.extend(new.notices);
        mail.failures.extend(new.failures);
        drop(mail);
        self.waker.wake_by_ref();
    }

    fn open(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Driver {
    document: DocumentId,
    player: Player,
    waiting: VecDeque<(RequestId, Request)>,
    mailbox: Mailbox,
    /// What goes out with the next snapshot.
    outbox: Mail,
    frames: FrameMaker,
    frame: Arc<CellsFrame>,
    state_counter: StateCounter,
    is_snapshot_stale: bool,
    is_frame_stale: bool,
    next_snapshot: Instant,
    /// After a panic, what every command is answered with.
    breakdown: Option<String>,
}

impl Driver {
    pub fn new(
        document: DocumentId,
        universe: Universe,
        gpu: Option<Gpu>,
        config: Config,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            document,
            frame: Arc::new(CellsFrame::blank(universe.space())),
            player: Player::new(universe, config),
            waiting: VecDeque::new(),
            mailbox,
            outbox: Mail::default(),
            frames: FrameMaker::new(gpu),
            state_counter: StateCounter::default(),
            is_snapshot_stale: true,
            is_frame_stale: true,
            next_snapshot: Instant::now(),
            breakdown: None,
        }
    }

    /// Returns when the window has gone.
    pub fn serve(mut self, requests: &Receiver<(RequestId, Request)>) {
        loop {
            match requests.recv_timeout(self.idle_time()) {
                Ok(request) => self.waiting.push_back(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.player
                .universe
                .interrupt()
                .store(false, Ordering::Relaxed);
            self.waiting.extend(requests.try_iter());
            while let Some((id, request)) = self.next_request() {
                self.reply_to(id, request);
            }
            if self.breakdown.is_none() {
                self.guarded(Self::work);
            }
            self.is_snapshot_stale |= self.state_counter.wait().is_zero();
            if self.frames.has_new_ages() {
                self.is_frame_stale = true;
                self.is_snapshot_stale = true;
            }
            self.publish();
        }
    }

    /// `None` if `work` panicked.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let panic = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(value) => return Some(value),
            Err(panic) => panic,
        };
        let message = format!(
            "The simulation has stopped after an internal error: {}. Save your work, and start \
             Torus Life again.",
            text::of_panic(panic.as_ref())
        );
        self.player.pause();
        self.is_snapshot_stale = true;
        self.outbox.failures.push(message.clone());
        self.breakdown = Some(message);
        None
    }

    /// How long there is nothing to do, unless a request comes.
    fn idle_time(&self) -> Duration {
        let player = &self.player;
        if self.breakdown.is_some() {
            Duration::MAX
        } else if player.progress().is_some()
            || player.universe.is_tidying()
            || !self.waiting.is_empty()
        {
            Duration::ZERO
        } else if player.play.is_some() {
            let next_step = player.wait();
            if self.is_snapshot_stale {
                next_step.min(SHORTEST_GAP)
            } else {
                next_step
            }
        } else if self.frame.awaits_ages {
            SHORTEST_GAP
        } else {
            self.state_counter.wait()
        }
    }

    /// Requests keep their order, except that one which ends a long wait does not wait.
    fn next_request(&mut self) -> Option<(RequestId, Request)> {
        let (_, first) = self.waiting.front()?;
        if !self.must_wait(first) {
            return self.waiting.pop_front();
        }
        let urgent = self
            .waiting
            .iter()
            .position(|(_, request)| matches!(request, Request::Cancel | Request::Configure(_)))?;
        self.waiting.remove(urgent)
    }

    fn must_wait(&self, request: &Request) -> bool {
        use Request::{Cancel, Configure, GoTo, Visit};
        // These mean the same wherever the run has got to.
        if self.breakdown.is_some() || matches!(request, Cancel | Configure(_) | GoTo(_) | Visit(_))
        {
            return false;
        }
        let has_pause = self
            .waiting
            .iter()
            .any(|(_, request)| matches!(request, Request::Toggle(_)));
        let patience = if has_pause || request.only_steers() {
            JUMP_DELAYS_STEERING
        } else {
            JUMP_IS_AWAITED
        };
        let awaits_jump = self
            .player
            .jump
            .as_ref()
            .is_some_and(|jump| jump.started.elapsed() < patience);
        // A question can be answered from the history.
        let needs_cells = request.is_command() && !request.only_steers();
        awaits_jump || needs_cells && self.player.is_replaying()
    }

    fn stamp(&self) -> Stamp {
        Stamp::of(self.document, &self.player.universe)
    }

    fn reply_to(&mut self, id: RequestId, request: Request) {
        self.is_snapshot_stale = true;
        self.is_frame_stale |= request.is_command();
        if request.is_command() {
            self.state_counter.note_command();
        }
        let before = self.stamp();
        let mut earlier_work = None;
        let outcome = self.guarded(|driver| {
            if driver.may_change_chapter(&request) {
                earlier_work = Some(driver.recall(driver.player.universe.latest_work())?);
            }
            driver.carry_out(request)
        });
        let answer = match outcome {
            Some(Ok(answer)) => answer,
            Some(Err(failure)) => Answer::Failed(sentence(&failure)),
            None => Answer::Failed(self.breakdown.clone().unwrap_or_default()),
        };
        let stamp = self.stamp();
        if stamp.chapter == before.chapter {
            earlier_work = None;
        }
        self.outbox.replies.push(Reply {
            request: id,
            stamp,
            answer,
            earlier_work,
        });
    }

    fn carry_out(&mut self, request: Request) -> Result<Answer, Box<dyn Error>> {
        let player = &mut self.player;
        match request {
            Request::Ask(question) => return self.answer(question),
            Request::Configure(_) | Request::Cancel if self.breakdown.is_some() => {}
            _ if let Some(message) = &self.breakdown => return Ok(Answer::Failed(message.clone())),
            Request::Configure(config) => {
                self.is_frame_stale |= config.frame != player.config.frame
                    || config.windows != player.config.windows
                    || config.ship != player.config.ship;
                player.configure(config)?;
            }
            Request::Toggle(play) => player.toggle(play),
            Request::Run => player.play(Play::Forward),
            Request::Cancel => player.cancel()?,
            Request::Step(steps) => player.pause_or_step(&steps)?,
            Request::StepBack => player.step_back()?,
            Request::GoTo(generation) => player.go_to(generation)?,
            Request::KeepUp(generation) => player.keep_up(generation)?,
            Request::Visit(moment) if player.universe.chapter_of(&moment).is_none() => {
                return Ok(Answer::Forgotten);
            }
            Request::Visit(moment) => player.visit(Some(moment))?,
            Request::Undo => player.visit(player.universe.undo_target())?,
            Request::Redo => player.visit(player.universe.redo_target())?,
            Request::Reset => player.visit(player.universe.reset_target())?,
            Request::Edit(edit) => player.edit(&edit, None)?,
            Request::Advance(side, rect) => {
                player.pause();
                let edit = player.universe.advance_of(side, &rect)?;
                player.edit(&edit, None)?;
            }
            Request::Draw {
                origin,
                runs,
                tip,
                stroke,
            } => player.draw(origin, runs, tip, stroke)?,
            Request::SetRule(rule, stroke) => player.set_rule(rule, stroke)?,
            Request::SetSeed(seed) => player.set_seed(seed)?,
            Request::Open { start, label } => player.open(start, &label)?,
            Request::New(new) => player.new_field(new)?,
            Request::Resize(space) => player.resize(space)?,
            Request::ChooseEngine(choice) => player.universe.choose_engine(choice)?,
            #[cfg(test)]
            Request::Panic => panic!("on purpose"),
        }
        Ok(Answer::Done)
    }

    /// Whether a request may replace the cells, or go to a time when there were others.
    fn may_change_chapter(&self, request: &Request) -> bool {
        let universe = &self.player.universe;
        let target = match request {
            Request::Open { .. } | Request::New(_) | Request::Resize(_) => return true,
            // Only a replay on a field can have begun in another chapter.
            Request::Cancel => return !universe.space().is_endless(),
            Request::Visit(moment) => Some(moment.clone()),
            Request::Undo => universe.undo_target(),
            Request::Redo => universe.redo_target(),
            Request::Reset => universe.reset_target(),
            _ => None,
        };
        target.is_some_and(|target| universe.chapter_of(&target) != Some(universe.chapter()))
    }

    fn answer(&mut self, question: Question) -> Result<Answer, Box<dyn Error>> {
        let universe = &self.player.universe;
        Ok(match (question, universe.home()) {
            (Question::Ready, _) => Answer::Done,
            (Question::Footage(past), _) => Answer::Footage(universe.footage(past)?),
            (Question::Capture, _) => Answer::Capture(self.capture(universe.moment())?),
            (Question::LatestWork, _) => Answer::Capture(self.capture(universe.latest_work())?),
            (Question::Trace(range), Home::Field(field)) => {
                Answer::Trace(Box::new(field.trace(range.unwrap_or(field.span()))))
            }
            (Question::Trace(_), Home::Plane(plane)) => Answer::Samples(plane.samples()),
        })
    }

    /// `moment` is of the present chapter.
    fn capture(&mut self, moment: Moment) -> Result<Capture, RecollectionError> {
        let now = self.stamp();
        if moment != now.moment || !self.engine_has_cells() {
            return self.recall(moment);
        }
        let cells = self.player.universe.recollect_present()?;
        Ok(Capture::new(now, cells, &self.player.universe))
    }

    /// Needs nothing of the engine: whoever wants the cells replays them.
    fn recall(&self, moment: Moment) -> Result<Capture, RecollectionError> {
        let universe = &self.player.universe;
        let cells = universe.recollect(&moment)?;
        Ok(Capture::new(
            Stamp {
                moment,
                ..self.stamp()
            },
            cells,
            universe,
        ))
    }

    fn engine_has_cells(&self) -> bool {
        self.breakdown.is_none() && !self.player.is_replaying()
    }

    fn work(&mut self) {
        let before = self.stamp();
        match self.player.work() {
            Ok(has_worked) => self.is_snapshot_stale |= has_worked,
            Err(failure) => {
                self.player.pause();
                self.is_snapshot_stale = true;
                self.outbox.failures.push(sentence(&failure));
            }
        }
        self.is_frame_stale |= self.stamp() != before;
    }

    /// While there is more to come and nobody waits for an answer, a snapshot is only made once the
    /// window has taken the last, and takes only a small part of the time.
    fn publish(&mut self) {
        let started = Instant::now();
        let is_awaited = self
            .outbox
            .replies
            .iter()
            .any(|reply| !matches!(reply.answer, Answer::Done));
        let more_to_come = self.breakdown.is_none()
            && (self.player.play.is_some() || self.player.progress().is_some());
        let is_early = started < self.next_snapshot || self.mailbox.open().snapshot.is_some();
        if !self.is_snapshot_stale || more_to_come && is_early && !is_awaited {
            return;
        }
        self.outbox.snapshot = self.guarded(Self::snapshot);
        self.outbox.notices = self.player.universe.take_notices();
        self.mailbox.post(std::mem::take(&mut self.outbox));
        self.is_snapshot_stale = false;
        self.next_snapshot =
            started + SHORTEST_GAP.max(self.run_to_snapshot_ratio() * started.elapsed());
    }

    /// Ages make a snapshot dearer, which a run at full speed must not pay for.
    fn run_to_snapshot_ratio(&self) -> u32 {
        let config = &self.player.config;
        match self.player.play {
            Some(Play::Forward)
                if config.speed.per_second().is_none() && config.frame.tint.is_some() =>
            {
                12
            }
            Some(Play::Backward) => 2,
            _ => 5,
        }
    }

    fn refresh_frame(&mut self) {
        let is_paused = self.player.play.is_none();
        let space = self.player.universe.space();
        let (lacks_cells, can_draw) = match space {
            Space::Field(_) => (
                is_paused && self.frame.cells.is_none(),
                self.engine_has_cells(),
            ),
            // During a replay the plane still has the cells from before it.
            Space::Plane(_) => (false, self.breakdown.is_none()),
        };
        if space != self.frame.space && !can_draw {
            self.frame = Arc::new(CellsFrame::blank(space));
        }
        if !(self.is_frame_stale || lacks_cells) || !can_draw {
            return;
        }
        self.is_frame_stale = self.player.is_replaying();
        let is_in_motion = self.player.play == Some(Play::Forward) || self.player.jump.is_some();
        if !self.is_frame_stale && std::mem::take(&mut self.player.has_leapt) {
            self.frames.forget_ages();
        }
        let config = &self.player.config;
        let has_own_colours = self.player.universe.rule().colours().is_some();
        let options = FrameOptions {
            changes: config.frame.changes && !has_own_colours,
            cells: config.frame.cells || is_paused,
            ..config.frame
        };
        self.frame = Arc::new(
            match self.frames.make(
                &mut self.player.universe,
                options,
                &config.windows,
                config.ship.as_deref(),
                is_in_motion,
            ) {
                Ok(frame) => frame,
                Err(failure) => {
                    self.outbox
                        .failures
                        .push(format!("The field cannot be drawn: {failure}"));
                    CellsFrame::blank(space)
                }
            },
        );
    }

    fn count_states(&mut self) {
        let should_count = self.player.config.counts_by_state && self.engine_has_cells();
        if let Err(failure) = self
            .state_counter
            .update(&mut self.player.universe, should_count)
        {
            self.outbox
                .failures
                .push(format!("The states cannot be counted: {failure}"));
        }
    }

    pub fn snapshot(&mut self) -> Arc<Snapshot> {
        self.refresh_frame();
        self.count_states();
        let player = &self.player;
        let universe = &player.universe;
        Arc::new(Snapshot {
            moment: universe.moment(),
            chapter: universe.chapter(),
            latest_work: universe.latest_work(),
            frame: self.frame.clone(),
            counts: universe.counts(),
            state_counts: self.state_counter.latest.clone(),
            state_samples: self.state_counter.samples.clone(),
            rule: universe.rule().clone(),
            seed: universe.seed(),
            engine_choice: universe.engine_choice(),
            play: player.play,
            step: player.step_size(),
            rate: player.meter.rate(),
            progress: if self.breakdown.is_none() {
                player.progress()
            } else {
                None
            },
            is_jumping: player.jump.is_some() && !player.is_replaying(),
            span: universe.span(),
            can_undo: universe.undo_target().is_some(),
            can_redo: universe.redo_target().is_some(),
            can_reset: universe.reset_target().is_some(),
            memory: universe.memory(),
            entries: universe.entries(),
            marks: universe.marks(),
            details: SpaceDetails::of(universe, &player.config.chart),
        })
    }
}
