//! Drives the whole application in memory, on a clock that the test moves.

mod guest;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyModifiers};
use proptest::test_runner::{Config, RngSeed};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use tempfile::TempDir;

use crate::app::App;
use crate::runtime::{Click, EventLoop, Flow, Input, Key, Mouse, Program};
use crate::screen::{Context, Screen};
use crate::session::{Notation, Seat, Session, SessionHandle};
use crate::store::Store;
use crate::ui::Overrides;
use crate::{games, ui};
pub use guest::Guest;

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Says, past the test harness's capture, that the running test cannot check something here.
pub fn report_skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}

/// A file of the outside data, for tests that are `#[ignore]`d.
pub fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("GAMEBOARD_CORPUS").expect("GAMEBOARD_CORPUS is not set"))
        .join(path)
}

/// The application in a window of 80x24, with a home folder of its own and no sound.
pub struct Harness {
    app: App,
    events: EventLoop,
    now: Instant,
    pub buffer: Buffer,
    pub flow: Flow,
    home: TempDir,
}

impl Harness {
    pub fn new(tab: &str) -> Self {
        Self::with(tab, Overrides::default())
    }

    pub fn with(tab: &str, overrides: Overrides) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(
            home.path().join("settings.toml"),
            "[app]\nsound_player = \"no-such-player\"\n[friends]\nport = 0\nbind = \"127.0.0.1\"\n",
        )
        .unwrap();
        Self::launch(home, Some(tab), overrides, Size::new(80, 24))
    }

    /// Two applications on the first two seats of one game. `attach` gives a screen its handle.
    /// Each sees the other's moves at its next frame, as after `advance(0)`.
    pub fn two_seats<S: Screen, G: Notation>(
        tab: &str,
        session: Session<G>,
        attach: impl Fn(&mut S, SessionHandle<G>, &mut Context),
    ) -> [Self; 2] {
        let shared = SessionHandle::new(session);
        [0, 1].map(|seat| {
            let mut app = Self::new(tab);
            app.with_screen(|screen, cx| attach(screen, shared.join(Seat::new(seat)), cx));
            app.frame();
            app
        })
    }

    fn launch(home: TempDir, tab: Option<&str>, overrides: Overrides, window: Size) -> Self {
        let events = EventLoop::new();
        let mut cx = Context::new(Store::at(home.path()), overrides, 1, events.waker());
        cx.tasks.fixed_wait = Some(Duration::MAX);
        let (now, buffer) = (cx.now, Buffer::empty(Rect::from((Position::ORIGIN, window))));
        let app = App::new(cx, games::ALL, tab, window);
        let mut harness = Self { app, events, now, buffer, flow: Flow::Continue, home };
        harness.frame();
        harness
    }

    /// Ends the application without letting it save, as `kill -9` would, and starts it again.
    pub fn relaunch(self) -> Self {
        drop(self.app);
        Self::launch(self.home, None, Overrides::default(), self.buffer.area.as_size())
    }

    /// The id of the tab in view.
    pub fn tab(&mut self) -> &'static str {
        self.app.screen().1.tab
    }

    #[cfg(feature = "ssh")]
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Looks inside the current screen.
    pub fn screen<S: Screen, T>(&mut self, look: impl FnOnce(&mut S) -> T) -> T {
        self.with_screen(|screen, _| look(screen))
    }

    pub fn with_screen<S: Screen, T>(&mut self, act: impl FnOnce(&mut S, &mut Context) -> T) -> T {
        let (screen, cx) = self.app.screen();
        act(screen.as_any().downcast_mut().expect("another tab is open"), cx)
    }

    /// Types text, in which `<Enter>`, `<F2>`, `<C-q>` and `<A-1>` stand for keys.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in parse_keys(keys) {
            self.input(Input::Key(key));
        }
        self
    }

    pub fn mouse(&mut self, click: Click, at: Position) -> &mut Self {
        self.input(Input::Mouse(Mouse { click, at }))
    }

    /// Clicks on the first place where `text` shows.
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        self.mouse(Click::Left, self.find(text))
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.flow = self.app.input(input, self.now);
        self.frame()
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.buffer.resize(Rect::new(0, 0, width, height));
        self.frame()
    }

    /// Moves the clock on, stopping at every deadline on the way as the event loop would.
    pub fn advance(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(due) = self.app.deadline().filter(|&due| due <= end) {
            self.now = due.max(self.now + Duration::from_micros(1));
            self.frame();
        }
        self.now = self.now.max(end);
        self.frame()
    }

    /// Runs deadlines and background jobs until `text` shows.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let patience = Instant::now() + Duration::from_secs(120);
        while !self.text().contains(text) {
            assert!(Instant::now() < patience, "never saw {text:?} on\n{}", self.text());
            match self.app.deadline() {
                Some(due) => self.now = self.now.max(due),
                None => drop(self.events.wait(Some(patience))),
            }
            self.frame();
        }
        self
    }

    /// Whether the program would sleep until the next event.
    pub fn is_idle(&self) -> bool {
        self.app.deadline().is_none()
    }

    pub fn text(&self) -> String {
        let rows = self
            .buffer
            .area
            .rows()
            .map(|row| row.positions().map(|at| self.buffer[at].symbol()).collect());
        rows.map(|row: String| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn find(&self, wanted: &str) -> Position {
        let text = self.text();
        let found = text
            .lines()
            .zip(0..)
            .find_map(|(row, y)| Some(Position::new(ui::width(&row[..row.find(wanted)?]), y)));
        found.unwrap_or_else(|| panic!("no {wanted:?} on\n{text}"))
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} is on\n{}", self.text());
        self
    }

    fn frame(&mut self) -> &mut Self {
        if self.app.update(self.now, self.buffer.area.as_size()) == Flow::Quit {
            self.flow = Flow::Quit;
        }
        self.buffer.reset();
        self.app.draw(&mut self.buffer);
        // Only the first, so that keys meet both work that is done and work that is not.
        self.app.prefetch_tasks().into_iter().take(1).for_each(|prefetch_task| prefetch_task());
        self
    }
}

/// The keys that [`Harness::keys`] presses for this text.
pub fn parse_keys(mut keys: &str) -> Vec<Key> {
    let mut parsed = Vec::new();
    while let Some(first) = keys.chars().next() {
        let named = keys.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let (key, rest) = named
            .map_or((Key::char(first), &keys[first.len_utf8()..]), |(name, rest)| {
                (key(name), rest)
            });
        parsed.push(key);
        keys = rest;
    }
    parsed
}

fn key(name: &str) -> Key {
    let last = name.chars().next_back().unwrap();
    match name {
        _ if name.starts_with("C-") => Key::ctrl(last),
        _ if name.starts_with("A-") => Key::alt(last),
        _ if name.starts_with("S-") => Key { modifiers: KeyModifiers::SHIFT, ..key(&name[2..]) },
        _ if name.starts_with('F') => Key::function(name[1..].parse().unwrap()),
        _ => Key::plain(match name {
            "Enter" => KeyCode::Enter,
            "Esc" => KeyCode::Esc,
            "Tab" => KeyCode::Tab,
            "BackTab" => KeyCode::BackTab,
            "Backspace" => KeyCode::Backspace,
            "Delete" => KeyCode::Delete,
            "Up" => KeyCode::Up,
            "Down" => KeyCode::Down,
            "Left" => KeyCode::Left,
            "Right" => KeyCode::Right,
            "Home" => KeyCode::Home,
            "End" => KeyCode::End,
            "PageUp" => KeyCode::PageUp,
            "PageDown" => KeyCode::PageDown,
            _ => panic!("no key is called {name}"),
        }),
    }
}
