//! When a tab's game is saved, and what the player is told about it.

use std::time::Instant;

use super::notices::Notices;
use crate::screen::{Context, GameScreen};
use crate::store::{Autosave, SaveStatus};
use crate::text::{FileError, Note, Tone};

/// Keeps one screen's games saved.
pub struct TabAutosave {
    autosave: Autosave,
    last_save: Instant,
}

impl TabAutosave {
    /// Gives a new `screen` the game that was last played in it.
    pub fn resume(game: &'static str, screen: &mut dyn GameScreen, cx: &mut Context) -> Self {
        let mut autosave = Autosave::new(&cx.store, game);
        autosave.skip(&screen.record());
        let resumed = autosave.resume(|record| {
            let notice = record.recovery_notice();
            screen.load_record(record, cx).map(|()| notice)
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
    pub fn save_if_due(&mut self, screen: &dyn GameScreen, now: Instant, notices: &mut Notices) {
        let record = screen.record();
        if self.autosave.track(&record)
            && let Some(notice) = record.recovery_notice()
        {
            notices.show(Note::new(Tone::Warning, notice));
        }
        if self.deadline(screen).is_some_and(|due| due <= now) {
            self.flush(now, notices);
        }
    }

    /// The same before a frame, which is also a time to try a failed save again.
    pub fn update(&mut self, screen: &dyn GameScreen, now: Instant, notices: &mut Notices) {
        let was_failing = self.autosave.retry_at().is_some_and(|due| due > now);
        self.save_if_due(screen, now, notices);
        if was_failing {
            self.flush(now, notices);
        }
    }

    /// When the next write is due.
    pub fn deadline(&self, screen: &dyn GameScreen) -> Option<Instant> {
        let due = self.autosave.has_unsaved().then(|| self.last_save + screen.save_delay());
        self.autosave.retry_at().or(due)
    }

    pub fn close(&mut self, screen: &dyn GameScreen) -> Result<(), FileError> {
        self.autosave.close(&screen.record())
    }

    fn flush(&mut self, now: Instant, notices: &mut Notices) {
        self.last_save = now;
        match self.autosave.flush(now) {
            SaveStatus::Saved => notices.forget_save_failures(),
            SaveStatus::Failed(problem) => notices.show_save_failure(&problem),
            SaveStatus::StillFailing => {}
        }
    }
}
