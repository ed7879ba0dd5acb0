//! When a tab's game is saved, and what the player is told about it.

use std::time::Instant;

use super::Context;
use super::context::Request;
use super::tab::AnyScreen;
use crate::session::{FileError, Tone};
use crate::store::{Autosave, SaveStatus};

/// Keeps one screen's games saved.
pub(super) struct TabAutosave {
    autosave: Autosave,
    last_save: Instant,
}

impl TabAutosave {
    /// Gives a new `screen` the game that was last played in it.
    pub fn resume(game: &'static str, screen: &mut dyn AnyScreen, cx: &mut Context) -> Self {
        let mut autosave = Autosave::new(&cx.store, game);
        if let Some(untouched) = screen.record() {
            autosave.skip(untouched);
        }
        let resumed = autosave.resume(|record| {
            let notice = record.recovery_notice();
            screen.take_up(record, cx).map(|()| notice)
        });
        match resumed.map(Option::flatten) {
            Ok(Some(notice)) => cx.notify(Tone::Warning, notice),
            Ok(None) => {}
            Err(problem) => {
                let cause = problem.cause.trim_end_matches('.');
                let cause = format!("{cause}. The file is left as it is.");
                cx.report(&FileError { cause, ..problem });
            }
        }
        Self { autosave, last_save: cx.now }
    }

    /// Notes the screen's changes, and writes them if that is due.
    pub fn save_if_due(&mut self, screen: &dyn AnyScreen, cx: &mut Context) {
        if let Some(record) = screen.record()
            && self.autosave.track(record)
            && let Some(notice) = record.recovery_notice()
        {
            cx.notify(Tone::Warning, notice);
        }
        if self.deadline(screen).is_some_and(|due| due <= cx.now) {
            self.flush(cx);
        }
    }

    /// The same before a frame, which is also a time to try a failed save again.
    pub fn update(&mut self, screen: &dyn AnyScreen, cx: &mut Context) {
        let was_failing = self.autosave.retry_at().is_some_and(|due| due > cx.now);
        self.save_if_due(screen, cx);
        if was_failing {
            self.flush(cx);
        }
    }

    /// When the next write is due.
    pub fn deadline(&self, screen: &dyn AnyScreen) -> Option<Instant> {
        let due = self.autosave.has_unsaved().then(|| self.last_save + screen.save_delay());
        self.autosave.retry_at().or(due)
    }

    pub fn close(&mut self, screen: &dyn AnyScreen) -> Result<(), FileError> {
        screen.record().map_or(Ok(()), |record| self.autosave.close(record))
    }

    fn flush(&mut self, cx: &mut Context) {
        self.last_save = cx.now;
        match self.autosave.flush(cx.now) {
            SaveStatus::Saved => cx.requests.push_back(Request::Saved),
            SaveStatus::Failed(problem) => cx.report_unsaved(&problem),
            SaveStatus::StillFailing => {}
        }
    }
}
