//! The pane beside the list: the final position of the selected game, computed in the background.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::FRAME_WAIT;
use super::open::{Opened, Opener};
use super::target::Target;
use crate::plugin::{AnyReplay, GameEntry};
use crate::runtime::Task;
use crate::screen::{Context, draw_progress};
use crate::session::LoadProgress;
use crate::text::{Tone, words};
use crate::ui::{Painter, centred, fit, width, wrap};

/// Larger files are not read just for a preview, which would cost much memory.
const MAX_PREVIEW_BYTES: u64 = 256 << 10;

/// Shows the last preview until the next is ready or has proved slow, so that nothing flickers.
#[derive(Default)]
pub struct PreviewPane {
    shown: Option<Preview>,
    task: Option<Task<Preview>>,
    /// Whether `shown` or `task` belongs to the selected item.
    is_current: bool,
}

enum Preview {
    Game(&'static GameEntry, Box<dyn AnyReplay>),
    Message(Tone, String),
}

impl PreviewPane {
    /// Cancels any work. The next update starts on the selected item.
    pub fn invalidate(&mut self) {
        self.task = None;
        self.is_current = false;
    }

    /// Cancels unfinished work until the next [`Self::invalidate`].
    pub fn cancel(&mut self) {
        if self.task.take().is_some() {
            self.shown = Some(Preview::unopened());
        }
    }

    pub fn is_slow(&self, now: Instant) -> bool {
        self.task.as_ref().is_some_and(|task| task.is_slow(now))
    }

    pub fn game(&self) -> Option<&'static GameEntry> {
        match self.shown {
            Some(Preview::Game(entry, _)) => Some(entry),
            _ => None,
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.task.as_ref().map(|task| task.next_frame(now))
    }

    pub fn update(
        &mut self,
        games: &'static [GameEntry],
        selected: impl FnOnce() -> Option<Target>,
        cx: &mut Context,
    ) {
        let mut ready = self.task.as_ref().and_then(Task::poll);
        if !self.is_current {
            self.is_current = true;
            let Some(target) = selected() else {
                self.shown = None;
                return;
            };
            let opener = Opener::new(games, cx);
            let task =
                cx.tasks.spawn(cx.now, move |progress| Preview::of(target, &opener, progress));
            ready = cx.tasks.wait(&task, FRAME_WAIT);
            self.task = Some(task);
        }
        if ready.is_some() {
            self.shown = ready;
            self.task = None;
        } else if self.is_slow(cx.now) {
            self.shown = None;
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        match &self.shown {
            Some(Preview::Game(entry, replay)) => draw_game(painter, area, entry, replay.as_ref()),
            Some(Preview::Message(tone, message)) => {
                let inside = painter.text_panel(area, "", false);
                let (rows, style) = (wrap(message, inside.width), painter.theme.tone(*tone));
                let lines = rows.iter().map(|row| Line::styled(row.as_ref(), style).centered());
                painter.lines(centred(inside, inside.width, rows.len() as u16), lines);
            }
            None => {
                let inside = painter.text_panel(area, "", false);
                if let Some(task) = self.task.as_ref().filter(|task| task.is_slow(painter.now)) {
                    draw_progress(painter, inside, task.progress());
                }
            }
        }
    }
}

impl Preview {
    fn unopened() -> Self {
        Self::Message(Tone::Muted, "Enter opens it.".to_owned())
    }

    fn of(target: Target, opener: &Opener, progress: &LoadProgress) -> Self {
        if let Target::Path(path) = &target
            && path.metadata().is_ok_and(|found| found.is_dir() || found.len() > MAX_PREVIEW_BYTES)
        {
            return Self::unopened();
        }
        match opener.open_at_end(target, progress) {
            Ok(Opened::Replay(entry, replay)) => Self::Game(entry, replay),
            Ok(Opened::Collection(_, started, _)) => {
                Self::Message(Tone::Muted, words::count(started.count(), "game", "games"))
            }
            Ok(Opened::Folder(_) | Opened::Remembered(..)) => Self::unopened(),
            Err(problem) => Self::Message(Tone::Error, problem.to_string()),
        }
    }
}

fn draw_game(painter: &mut Painter<'_>, area: Rect, entry: &GameEntry, replay: &dyn AnyReplay) {
    let inside = painter.panel(area, entry.title, false);
    let summary = replay.summary();
    // Too long for one row, it breaks between its clauses.
    let cut = summary.rfind([',', ';']).filter(|_| width(&summary) > inside.width);
    let rows = cut.map_or(vec![&summary[..]], |at| vec![&summary[..=at], summary[at + 1..].trim()]);
    let [title, picture, below] =
        Layout::vertical([Length(1), Fill(1), Length(rows.len() as u16)]).areas(inside);
    let script = replay.script();
    let heading = script.title.as_deref().or(script.study.as_ref().map(|_| "A study"));
    let heading = heading.unwrap_or_default();
    painter.middle(title, Span::styled(fit(heading, title.width), painter.theme.text.bold()));
    replay.draw(painter, picture);
    for (area, row) in below.rows().zip(rows) {
        painter.middle(area, Span::styled(fit(row, area.width), painter.theme.muted));
    }
}
