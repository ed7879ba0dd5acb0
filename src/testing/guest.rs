//! A guest at the table of a [`Harness`], without the network between them.

use std::num::NonZeroU16;
use std::task::{self, Poll};

use ratatui::layout::Size;

use super::{Harness, parse_keys};
use crate::runtime::Input;
use crate::screen::{Route, TablePlan};
use crate::ssh::{Arrival, Code, Link, Remote};
use crate::ui::Overrides;

/// A guest's terminal. It shows what it had been sent when it was last used.
pub struct Guest {
    pub remote: Remote,
    terminal: vt100::Parser,
    /// Everything that it has been sent.
    pub received: String,
    pub is_closed: bool,
}

impl Harness {
    /// The application in `tab`, hosting `plan` on loopback as Ann.
    pub fn hosting(tab: &str, plan: TablePlan) -> Self {
        let mut app = Self::new(tab);
        app.app.screen().1.navigate(Route::Invite(plan));
        app.frame().keys("Ann<Enter>").shows("ssh -p").keys("<Esc>");
        app
    }

    /// The guests' codes at the table in view, in the order of the plan.
    pub fn codes(&mut self) -> Vec<Code> {
        let people = self.app.host().0.table().people();
        people.iter().filter_map(|person| person.code).collect()
    }

    /// Connects a guest, counted from 0, in a window of 80x24. The first time, their name is asked.
    pub fn connect(&mut self, guest: usize) -> Guest {
        let (code, window) = (self.codes()[guest], Size::new(80, 24));
        let (link, remote) = Link::new(window, Overrides::default(), self.events.waker());
        let (host, cx) = self.app.host();
        host.seat(Arrival { code, link }, cx);
        let terminal = vt100::Parser::new(side(window.height), side(window.width), 0);
        let mut guest = Guest { remote, terminal, received: String::new(), is_closed: false };
        guest.read(self);
        guest
    }
}

impl Guest {
    /// Types as [`Harness::keys`] does.
    pub fn keys(&mut self, host: &mut Harness, keys: &str) -> &mut Self {
        for key in parse_keys(keys) {
            self.remote.push(Input::Key(key));
            self.read(host);
        }
        self
    }

    #[cfg(feature = "ssh")]
    pub fn resize(&mut self, host: &mut Harness, width: u16, height: u16) -> &mut Self {
        self.read(host).terminal.screen_mut().set_size(side(height), side(width));
        self.remote.resize(Size::new(width, height));
        self.read(host)
    }

    /// Takes what has been sent, and the frame that the host then has for it.
    pub fn read(&mut self, host: &mut Harness) -> &mut Self {
        self.take_output();
        host.frame();
        self.take_output();
        self
    }

    pub fn take_output(&mut self) {
        let mut cx = task::Context::from_waker(task::Waker::noop());
        while let Poll::Ready(output) = self.remote.poll_output(&mut cx) {
            self.is_closed = output.is_none();
            let Some(output) = output else { break };
            self.terminal.process(output.as_bytes());
            self.received.push_str(&output);
        }
    }

    pub fn text(&self) -> String {
        let screen = self.terminal.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} on\n{}", self.text());
        self
    }

    #[track_caller]
    #[cfg(feature = "ssh")]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} is on\n{}", self.text());
        self
    }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap_or(NonZeroU16::MIN)
}
