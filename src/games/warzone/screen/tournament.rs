//! A tournament in the tab: it runs in the background, under a progress bar, until Esc.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::layout::console_columns;
use crate::games::warzone::tournament::{ConsoleTournament, Progress};
use crate::runtime::Job;
use crate::screen::Context;
use crate::text::{Note, Tone};
use crate::ui::Painter;

const FRAME: Duration = Duration::from_millis(100);

/// A running tournament and its progress bar. Dropping it stops the games.
pub struct TournamentBar {
    job: Job<Vec<Note>>,
    progress: Arc<Progress>,
    games: u64,
}

impl TournamentBar {
    pub fn start(typed: ConsoleTournament, cx: &mut Context) -> Self {
        let (progress, games) = (Arc::new(Progress::default()), typed.tournament.len());
        let (shared, columns) = (progress.clone(), console_columns(cx.room));
        let job = cx.spawn(move |reporter| {
            let results = typed.play(&shared, columns.into());
            reporter.report(
                results.unwrap_or_else(|cause| vec![Note::new(Tone::Error, cause.to_string())]),
            );
        });
        Self { job, progress, games }
    }

    /// Ends it early. The results so far still come.
    pub fn stop(&self) {
        self.progress.stop();
    }

    /// The results, once they are there.
    pub fn poll(&self) -> Option<Vec<Note>> {
        self.job.poll()
    }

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

impl Drop for TournamentBar {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
