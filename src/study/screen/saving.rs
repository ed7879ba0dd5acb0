//! When a study is written to its file.

use std::time::{Duration, Instant};

use super::Studied;
use crate::screen::Context;
use crate::session::{Record, Script};
use crate::store::StudyFile;
use crate::study::document::Study;

const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Saves a study from its first change on. A game that is only looked at leaves no file.
pub struct StudySaver {
    file: StudyFile,
    /// The revision that needs no saving.
    saved: Option<u64>,
    is_on_disk: bool,
    retry_at: Option<Instant>,
}

impl StudySaver {
    pub fn new<G: Studied>(cx: &Context) -> Self {
        Self {
            file: StudyFile::new(&cx.store, G::ID),
            saved: None,
            is_on_disk: false,
            retry_at: None,
        }
    }

    /// Carries on in the script's own file if it is a saved study. If it is the game that was
    /// studied last, that study takes the place of `study`.
    pub fn resume<G: Studied>(&mut self, script: &Script, study: &mut Study<G>) {
        let is_plain_game = script.study.is_none() && !study.line().is_empty();
        let own = study.record();
        let is_of_this_game =
            |latest: &Record| latest.setup() == own.setup() && latest.moves().eq(own.moves());
        if is_plain_game
            && let Some(latest) = self.file.latest().filter(is_of_this_game)
            && let Ok((earlier, _, None)) = Study::load(&Script::recorded(latest.clone()))
        {
            *study = earlier;
            self.file.adopt(&latest);
        } else if let Some(record) = script.record() {
            self.file.adopt(record);
        }
        self.is_on_disk = self.file.exists();
    }

    /// Leaves the study unsaved until it changes.
    pub fn skip<G: Studied>(&mut self, study: &Study<G>) {
        self.saved = Some(study.revision());
    }

    pub fn is_on_disk(&self) -> bool {
        self.is_on_disk
    }

    /// When to try again, if the last save failed.
    pub fn retry_at(&self) -> Option<Instant> {
        self.retry_at
    }

    pub fn save_changes<G: Studied>(&mut self, study: &Study<G>, cx: &mut Context) {
        if self.retry_at.is_none_or(|due| due <= cx.now) {
            self.save_now(study, cx);
        }
    }

    pub fn save_now<G: Studied>(&mut self, study: &Study<G>, cx: &mut Context) {
        if self.saved == Some(study.revision()) || cx.is_guest() {
            return;
        }
        let outcome = self.file.save(&study.record());
        self.is_on_disk = outcome.is_ok();
        self.retry_at = outcome.is_err().then(|| cx.now + RETRY_DELAY);
        match outcome {
            Ok(()) => self.skip(study),
            Err(problem) => cx.report_unsaved(&problem),
        }
    }
}
