//! One tab: its screen, opened when first needed and kept saved, and any screen pushed over it.

use std::time::Instant;

use super::autosave::TabAutosave;
use super::notices::Notices;
use crate::plugin::GameEntry;
use crate::samples::{self, SamplesScreen};
use crate::screen::{BoundScreen, Context, GameScreen};
use crate::text::FileError;

/// A place on the tab bar.
pub struct Tab {
    pub id: &'static str,
    pub title: &'static str,
    /// A review, the puzzles or the results, in view in place of the tab's own screen.
    pub pushed: Option<BoundScreen>,
    make_screen: Box<dyn Fn(&mut Context) -> BoundScreen>,
    own: Option<BoundScreen>,
    autosave: Option<TabAutosave>,
}

impl Tab {
    pub fn for_game(entry: &GameEntry) -> Self {
        Self::new(entry.id, entry.title, entry.screen)
    }

    pub fn samples(games: &'static [GameEntry]) -> Self {
        Self::new(samples::ID, "Samples", move |cx| BoundScreen::new(SamplesScreen::new(games, cx)))
    }

    fn new(
        id: &'static str,
        title: &'static str,
        make_screen: impl Fn(&mut Context) -> BoundScreen + 'static,
    ) -> Self {
        let make_screen = Box::new(make_screen);
        Self { id, title, pushed: None, make_screen, own: None, autosave: None }
    }

    /// The screen in view. On first use, a game's tab loads the game that was left in it.
    pub fn open(&mut self, cx: &mut Context) -> &mut BoundScreen {
        let own = self.own.get_or_insert_with(|| {
            let mut screen = (self.make_screen)(cx);
            self.autosave = screen.as_game_mut().map(|game| TabAutosave::resume(self.id, game, cx));
            screen
        });
        self.pushed.as_mut().unwrap_or(own)
    }

    pub fn screen(&self) -> Option<&BoundScreen> {
        self.pushed.as_ref().or(self.own.as_ref())
    }

    pub fn screen_mut(&mut self) -> Option<&mut BoundScreen> {
        self.pushed.as_mut().or(self.own.as_mut())
    }

    pub fn update(&mut self, cx: &mut Context, notices: &mut Notices) {
        for screen in self.own.iter_mut().chain(&mut self.pushed) {
            screen.update(cx);
        }
        if let Some((autosave, game)) = self.saved_game() {
            autosave.update(game, cx.now, notices);
        }
    }

    pub fn save_if_due(&mut self, cx: &Context, notices: &mut Notices) {
        if let Some((autosave, game)) = self.saved_game() {
            autosave.save_if_due(game, cx.now, notices);
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let own = self.own.as_ref()?;
        let save = self.autosave.as_ref().and_then(|autosave| autosave.deadline(own.as_game()?));
        let screens = [own].into_iter().chain(&self.pushed);
        screens.filter_map(|screen| screen.deadline(now)).chain(save).min()
    }

    pub fn close(&mut self) -> Result<(), FileError> {
        self.saved_game().map_or(Ok(()), |(autosave, game)| autosave.close(game))
    }

    fn saved_game(&mut self) -> Option<(&mut TabAutosave, &dyn GameScreen)> {
        Some((self.autosave.as_mut()?, self.own.as_ref()?.as_game()?))
    }
}
