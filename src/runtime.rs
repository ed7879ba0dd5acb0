//! Everything that touches the operating system while the screen is up: the terminal, the event
//! loop, signals, background jobs and sound. Also the memory of the searches, and child processes.

mod audio;
mod child;
mod input;
mod job;
pub mod listen;
pub mod memory;
mod paste;
mod reader;
mod sound;
mod task;
mod terminal;
#[cfg(unix)]
mod unix;

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use crate::prefetch::PrefetchTask;
pub use audio::Audio;
pub use child::{ChildProcess, PipeError};
pub use input::{Click, Input, Key, Mouse};
pub use job::{Job, Reporter, Worker, run_prefetch_tasks};
pub use sound::{Beep, Sound, Wave};
pub use task::{PROGRESS_DELAY, Task, TaskPool};
use terminal::Terminal;
pub use terminal::window_size;

/// The longest that a burst of events may hold back a frame.
const DRAIN_LIMIT: Duration = Duration::from_millis(30);

/// What wakes the loop.
#[derive(Debug)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
enum Event {
    Input(Input),
    FocusLost,
    /// The window changed, or a job has something to report.
    Wake,
    Suspend,
    /// The process was stopped and continued from outside, so the screen is unknown.
    Continued,
    Quit,
}

/// What a program wants after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Suspend,
    Quit,
}

/// What the loop drives.
pub trait Program {
    fn input(&mut self, input: Input, now: Instant) -> Flow;
    /// The terminal has lost the focus, or the process is being suspended.
    fn pause(&mut self);
    /// Catches up with the clock, the window and background jobs. Called before every frame.
    fn update(&mut self, now: Instant, window: Size) -> Flow;
    /// Paints a frame and says where the text cursor is, if it shows.
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position>;
    /// Work for the time until the next event. It starts after a frame, so as not to slow that.
    fn prefetch_tasks(&self) -> Vec<PrefetchTask>;
    /// Text for the clipboard, once.
    fn take_copied(&mut self) -> Option<String>;
    /// When the next frame is due if nothing happens first.
    fn deadline(&self) -> Option<Instant>;
}

/// Lets another thread wake the loop.
#[derive(Clone, Debug)]
pub struct Waker {
    events: Sender<Event>,
    flag: Option<WakeFlag>,
}

/// Tells whether one [`Waker`], or a clone of it, has been used.
#[derive(Clone, Debug, Default)]
pub struct WakeFlag(Arc<AtomicBool>);

impl WakeFlag {
    /// Whether it was set. It is then clear.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::AcqRel)
    }
}

impl Waker {
    pub fn wake(&self) {
        self.send(Event::Wake);
    }

    /// A waker of the same loop, whose wake-ups can be told from the others.
    pub fn with_flag(&self) -> (Self, WakeFlag) {
        let flag = WakeFlag::default();
        (Self { events: self.events.clone(), flag: Some(flag.clone()) }, flag)
    }

    fn send(&self, event: Event) -> bool {
        if let Some(WakeFlag(flag)) = &self.flag {
            flag.store(true, Ordering::Release);
        }
        self.events.send(event).is_ok()
    }
}

/// One channel that every source of events feeds.
pub struct EventLoop {
    waker: Waker,
    events: Receiver<Event>,
}

impl EventLoop {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { waker: Waker { events: sender, flag: None }, events }
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Takes over the terminal and runs `program` until it quits or the terminal goes.
    pub fn run(&self, program: &mut impl Program) -> io::Result<()> {
        #[cfg(unix)]
        unix::watch(&self.waker)?;
        let mut terminal = Terminal::enter()?;
        reader::watch(self.waker());
        loop {
            if program.update(Instant::now(), window_size()) == Flow::Quit {
                return Ok(());
            }
            terminal.draw(|buffer| program.draw(buffer));
            if let Some(text) = program.take_copied() {
                terminal.copy(&text);
            }
            run_prefetch_tasks(program.prefetch_tasks());

            let first = self.wait_until(program.deadline());
            let woken = Instant::now();
            let waiting = std::iter::from_fn(|| {
                (woken.elapsed() < DRAIN_LIMIT).then(|| self.events.try_recv().ok()).flatten()
            });
            for event in first.into_iter().chain(waiting) {
                match Self::deliver(event, program, &mut terminal) {
                    Flow::Continue => {}
                    Flow::Quit => return Ok(()),
                    Flow::Suspend => {
                        program.pause();
                        program.update(Instant::now(), window_size());
                        terminal.suspend();
                    }
                }
            }
        }
    }

    /// Has a request to terminate end [`EventLoop::run_without_terminal`], and not the process.
    pub fn catch_termination(&self) -> io::Result<()> {
        #[cfg(unix)]
        unix::watch_termination(&self.waker)?;
        Ok(())
    }

    /// Calls `update` after every wake-up, and at the deadline that it returns, until it breaks.
    pub fn run_without_terminal(
        &self,
        mut update: impl FnMut(Instant) -> ControlFlow<(), Option<Instant>>,
    ) {
        while let ControlFlow::Continue(deadline) = update(Instant::now()) {
            let mut events = self.wait_until(deadline).into_iter().chain(self.events.try_iter());
            if events.any(|event| matches!(event, Event::Quit)) {
                return;
            }
        }
    }

    /// Blocks until there is an event, or until `deadline`. Says whether there was one.
    pub fn wait(&self, deadline: Option<Instant>) -> bool {
        self.wait_until(deadline).is_some()
    }

    fn wait_until(&self, deadline: Option<Instant>) -> Option<Event> {
        match deadline {
            Some(due) => {
                self.events.recv_timeout(due.saturating_duration_since(Instant::now())).ok()
            }
            None => self.events.recv().ok(),
        }
    }

    fn deliver(event: Event, program: &mut impl Program, terminal: &mut Terminal) -> Flow {
        match event {
            Event::Input(input) => return program.input(input, Instant::now()),
            Event::Suspend => return Flow::Suspend,
            Event::Quit => return Flow::Quit,
            Event::FocusLost => program.pause(),
            Event::Continued => {
                program.pause();
                terminal.resume();
            }
            Event::Wake => {}
        }
        Flow::Continue
    }
}
