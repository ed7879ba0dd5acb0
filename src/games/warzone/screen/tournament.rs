//! A tournament in the tab: it runs in the background, under a progress bar, until Esc.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::WarzoneScreen;
use super::layout::Panes;
use crate::app::{Binding, Context};
use crate::games::warzone::command::{RunnerVerb, Verb};
use crate::games::warzone::machine::State;
use crate::games::warzone::tournament::Progress;
use crate::runtime::{Job, Key, Sound};
use crate::session::{Note, Tone};
use crate::ui::Painter;

const FRAME: Duration = Duration::from_millis(100);

pub struct Running {
    job: Job<Result<Vec<Note>, String>>,
    progress: Arc<Progress>,
    games: u64,
}

impl Running {
    pub fn next_frame(&self, now: Instant) -> Instant {
        now + FRAME
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let (played, games) = (self.progress.bar.position(), self.games);
        let digits = games.to_string().len();
        let label = format!("Tournament: {played:digits$} of {games} ");
        let [words, bar] = Layout::horizontal([Length(label.len() as u16), Fill(1)]).areas(area);
        painter.line(words, Span::styled(label, painter.theme.heading));
        painter.gauge(bar, played as usize, games as usize, painter.theme.tone(Tone::Good));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

pub fn stop_binding() -> Binding<WarzoneScreen> {
    Binding::simple(&[Key::ESC], "stop", |screen: &mut WarzoneScreen| {
        screen.tournament.iter().for_each(|running| running.progress.stop());
    })
    .when(|screen| screen.tournament.is_some())
    .explained("stop a tournament, and show its results so far")
}

impl WarzoneScreen {
    /// Deals with `command` if it asks for a tournament where one may start, and says whether it did.
    pub(super) fn start_tournament(&mut self, command: &str, cx: &mut Context) -> bool {
        let Ok((Verb::Runner(RunnerVerb::Tournament), arguments)) = self.engine().admit(command)
        else {
            return false;
        };
        let typed = match self.tournament {
            Some(_) => Err("A tournament is running; Esc stops it.".to_owned()),
            None => self.runner.tournament(arguments),
        };
        match typed {
            Ok(typed) => {
                let (progress, games) = (Arc::new(Progress::default()), typed.tournament.len());
                let (shared, columns) = (progress.clone(), Panes::console_columns(cx.room));
                let job = cx.spawn(move |reporter| {
                    reporter.report(typed.play(&shared, columns.into()));
                });
                self.tournament = Some(Running { job, progress, games });
            }
            Err(cause) => {
                self.console.say(Tone::Error, cause);
                cx.sound(Sound::REFUSED);
            }
        }
        true
    }

    /// Prints the result once it is there. Setting up a game stops the tournament.
    pub(super) fn follow_tournament(&mut self) {
        let Some(running) = &self.tournament else { return };
        if self.engine().state() != State::Start {
            running.progress.stop();
        }
        if let Some(result) = running.job.poll() {
            self.console.print(result.unwrap_or_else(|cause| vec![Note::new(Tone::Error, cause)]));
            self.tournament = None;
        }
    }
}
