//! Loading a file in the background, behind a dialog that shows progress and can cancel it.

use std::any::Any;
use std::time::Instant;

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::context::Request;
use super::overlay::{Overlay, Verdict};
use super::{App, Context, Screen, keys};
use crate::runtime::{Input, Key, PROGRESS_DELAY, Task};
use crate::session::text::clean;
use crate::session::{LoadProgress, LoadStage, Tone, words};
use crate::ui::{Hint, Painter, centred};

const WIDTH: u16 = 40;

/// Hands a result to the screen that asked for it.
type Delivery = Box<dyn FnOnce(&mut dyn Any, &mut Context) -> Result<(), String> + Send>;

/// The dialog over a screen that waits for a file. Closing it cancels the work.
pub(super) struct LoadingDialog {
    title: String,
    task: Task<Delivery>,
    /// Whether the screen below has a text field open, so that letters are not commands.
    pub is_typing: bool,
    /// The key that runs the next pasted command, which has to wait for the file.
    pub held_key: Option<Key>,
}

impl Context {
    /// Runs `work` on another thread and gives its result to `done`.
    ///
    /// Quick work ends within this call, which returns what `done` does. Slow work goes on behind
    /// a dialog, and a refusal from `done` then becomes a notice.
    pub fn load<S: Screen, T: Send + 'static>(
        &mut self,
        screen: &mut S,
        file: &str,
        work: impl FnOnce(&LoadProgress) -> T + Send + 'static,
        done: impl FnOnce(&mut S, T, &mut Self) -> Result<(), String> + Send + 'static,
    ) -> Result<(), String> {
        let task = self.tasks.spawn(self.now, |progress| -> Delivery {
            let result = work(progress);
            Box::new(|screen, cx| {
                screen.downcast_mut().map_or(Ok(()), |screen| done(screen, result, cx))
            })
        });
        if let Some(deliver) = self.tasks.wait(&task, PROGRESS_DELAY) {
            return deliver(screen, self);
        }
        let name = file.rsplit(std::path::is_separator).find(|part| !part.is_empty());
        let title = format!("Opening {}", clean(name.unwrap_or(file)));
        let dialog = LoadingDialog { title, task, is_typing: screen.is_typing(), held_key: None };
        self.requests.push_front(Request::Load(dialog));
        Ok(())
    }
}

impl App {
    /// Closes the dialog if its file is ready.
    pub(super) fn finish_loading(&mut self) {
        if let Some(Overlay::Loading(dialog)) = &self.overlay
            && let Some(deliver) = dialog.task.poll()
        {
            self.cx.requests.extend(dialog.held_key.map(Request::Press));
            self.overlay = None;
            let screen = self.tabs[self.current].open(&mut self.cx).as_any();
            if let Err(reason) = deliver(screen, &mut self.cx) {
                self.cx.notify(Tone::Error, reason);
            }
        }
    }
}

impl LoadingDialog {
    pub fn hints() -> Vec<Hint> {
        vec![Hint::new(Key::ESC, "cancel")]
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        self.task.next_frame(now)
    }

    /// Esc cancels, and so does a key that moves on to something else.
    pub fn input(&self, input: &Input, cx: &mut Context) -> Verdict {
        match *input {
            Input::Key(Key::ESC) => {
                cx.requests.extend(self.held_key.map(Request::Press));
                Verdict::Close
            }
            Input::Key(key @ (Key::TAB | Key::BACK_TAB)) => Verdict::Pass(key),
            _ if self.is_typing => Verdict::Stay,
            Input::Key(key) if keys::MOVE.contains(&key) => Verdict::Pass(key),
            _ => Verdict::Stay,
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let inside = painter.dialog(area, &self.title, WIDTH, 4);
        draw_progress(painter, inside, self.task.progress());
    }
}

/// Draws a line of text and a gauge in the middle of `area`.
pub fn draw_progress(painter: &mut Painter<'_>, area: Rect, progress: &LoadProgress) {
    let [label, gauge] =
        Layout::vertical([Length(1); 2]).areas(centred(area, WIDTH.min(area.width), 2));
    let text = match progress.stage() {
        LoadStage::Reading => "Reading the file…".to_owned(),
        LoadStage::Listing { games } => format!("{} so far…", words::count(games, "game", "games")),
        LoadStage::Playing { done, total } => {
            painter.gauge(gauge, done, total, painter.theme.accent);
            format!("Played {done} of {total}…")
        }
    };
    painter.middle(label, Span::styled(text, painter.theme.text));
}
