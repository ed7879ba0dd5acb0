//! A replay of any game, with its type erased.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::session::{Cancelled, GameInfo, LoadProgress, Record, Replay, Script, Scriptable};
use crate::text::{FileError, Transcript};
use crate::ui::Painter;

/// A position that can draw itself, for replays.
pub trait DrawPosition {
    /// Draws as much as fits in `area`, whatever its size.
    fn draw(&self, painter: &mut Painter<'_>, area: Rect);
}

/// A [`Replay`] of any game.
pub trait AnyReplay: Send {
    fn script(&self) -> &Arc<Script>;
    fn position(&self) -> usize;
    fn seek_with(&mut self, target: usize, progress: &LoadProgress) -> Result<(), Cancelled>;
    fn play_on(&mut self) -> Result<(), FileError>;
    fn output(&self) -> &Transcript;
    fn record(&self) -> &Record;
    fn practice_copy(&self) -> Record;
    fn title(&self) -> Option<String>;
    fn describe(&self) -> String;
    fn summary(&self) -> String;
    fn info(&self) -> GameInfo;
    fn draw(&self, painter: &mut Painter<'_>, area: Rect);
}

impl<G: Scriptable + DrawPosition> AnyReplay for Replay<G> {
    fn script(&self) -> &Arc<Script> {
        self.script()
    }

    fn position(&self) -> usize {
        self.position()
    }

    fn seek_with(&mut self, target: usize, progress: &LoadProgress) -> Result<(), Cancelled> {
        self.seek_with(target, progress)
    }

    fn output(&self) -> &Transcript {
        self.output()
    }

    fn play_on(&mut self) -> Result<(), FileError> {
        self.play_on()
    }

    fn record(&self) -> &Record {
        self.session().record()
    }

    fn practice_copy(&self) -> Record {
        self.session().practice_copy()
    }

    fn title(&self) -> Option<String> {
        self.session().game().title()
    }

    fn describe(&self) -> String {
        self.session().game().describe()
    }

    fn summary(&self) -> String {
        self.session().game().summary()
    }

    fn info(&self) -> GameInfo {
        self.session().game().info()
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        self.session().game().draw(painter, area);
    }
}
