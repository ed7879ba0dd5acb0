//! A connected guest: an application of their own with one tab, run only inside the sandbox.

use std::time::{Duration, Instant};

use crate::app::App;
use crate::plugin::GameEntry;
use crate::runtime::{Flow, Program, WakeFlag, run_prefetch_tasks};
use crate::screen::{Appearance, Attention, Context};
use crate::ssh::Link;
use crate::table::{Member, Version};
use crate::text::sandbox;

/// The least time between two rings.
const BELL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Guest {
    /// Their place in the table's roster.
    pub person: usize,
    member: Member,
    app: App,
    link: Link,
    /// Set when one of their own background jobs has reported.
    woken: WakeFlag,
    /// The table as their screen last saw it.
    seen: Option<Version>,
    has_input: bool,
    needs_frame: bool,
    has_quit: bool,
    attention: Attention,
    last_bell: Option<Instant>,
}

impl Guest {
    pub fn new(
        entry: &'static GameEntry,
        person: usize,
        member: Member,
        link: Link,
        appearance: Option<&Appearance>,
        host: &mut Context,
    ) -> Self {
        let (waker, woken) = host.waker.with_flag();
        let (seed, now) = (host.seed(), host.now);
        let app = sandbox::run(|| {
            let mut cx = Context::for_guest(link.overrides, seed, waker);
            cx.now = now;
            if let Some(appearance) = appearance {
                cx.set_appearance(appearance);
            }
            App::for_guest(cx, entry, member.clone(), link.window())
        });
        Self {
            person,
            attention: member.attention(),
            member,
            app,
            link,
            woken,
            seen: None,
            has_input: false,
            needs_frame: false,
            has_quit: false,
            last_bell: None,
        }
    }

    pub fn set_farewell(&mut self, farewell: &str) {
        farewell.clone_into(&mut self.link.farewell);
    }

    pub fn appearance(&mut self) -> Appearance {
        Appearance::load(&mut self.app.cx.settings)
    }

    pub fn has_left(&self) -> bool {
        self.has_quit || self.link.is_gone()
    }

    pub fn awaits_answer(&self) -> bool {
        self.has_input
    }

    pub fn has_unread_inputs(&self) -> bool {
        self.link.has_inputs()
    }

    pub fn read_inputs(&mut self, now: Instant) {
        for input in self.link.take_inputs() {
            self.has_input = true;
            if sandbox::run(|| self.app.input(input, now)) == Flow::Quit {
                return self.quit();
            }
        }
    }

    /// Brings their screen up to date if anything has changed for it, and sends the frame.
    pub fn show(&mut self, version: Version, now: Instant) {
        let changes = [
            std::mem::take(&mut self.has_input),
            self.link.take_resize(),
            self.woken.take(),
            self.seen.replace(version) != Some(version),
            self.app.deadline().is_some_and(|due| due <= now),
        ];
        let window = self.link.window();
        sandbox::run(|| {
            if changes.contains(&true) {
                self.needs_frame = true;
                if self.app.update(now, window) == Flow::Quit {
                    self.quit();
                }
            }
            if self.needs_frame && self.link.is_ready() {
                self.needs_frame = false;
                let rings = self.rings(now);
                self.link.draw(window, rings, |buffer| self.app.draw(buffer));
                run_prefetch_tasks(self.app.prefetch_tasks());
            }
        });
    }

    pub fn deadline(&self) -> Option<Instant> {
        if self.has_quit { Some(self.app.cx.now) } else { self.app.deadline() }
    }

    /// Ends the visit. They are told `why`, unless there is a result to tell.
    pub fn send_away(&mut self, why: &str) {
        self.has_quit = true;
        self.link.farewell = match self.member.result() {
            Some(result) => format!("The game is over: {}.", result.trim_end_matches('.')),
            None => why.to_owned(),
        };
    }

    fn quit(&mut self) {
        self.send_away("You have left the table. The same command brings you back.");
    }

    /// Whether their turn has come, or someone has spoken, since the last frame.
    fn rings(&mut self, now: Instant) -> bool {
        let before = std::mem::replace(&mut self.attention, self.member.attention());
        let is_new_turn = self.attention.is_your_turn && !before.is_your_turn;
        let is_new_message = self.attention.messages > before.messages
            && self.last_bell.is_none_or(|last| now >= last + BELL_INTERVAL);
        if is_new_message {
            self.last_bell = Some(now);
        }
        is_new_turn || is_new_message
    }
}
