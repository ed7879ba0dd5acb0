//! One tab: its screen, opened when first needed and kept saved, and any screen pushed over it.

use std::time::Instant;

use ratatui::layout::Size;

use super::autosave::TabAutosave;
use super::chrome::Mark;
use super::host::Host;
use super::notices::Notices;
use crate::plugin::GameEntry;
use crate::samples::{self, SamplesScreen};
use crate::screen::{Attention, BoundScreen, Context, GameScreen};
use crate::table::{Member, Strip};
use crate::text::{FileError, Note};

/// A place on the tab bar.
pub struct Tab {
    pub id: &'static str,
    pub title: &'static str,
    /// A review, the puzzles or the results, in view in place of the tab's own screen.
    pub pushed: Option<BoundScreen>,
    /// The screens that `pushed` was stacked on, the nearest last.
    pub beneath: Vec<BoundScreen>,
    /// The person at this screen, while the tab is at a table.
    pub member: Option<Member>,
    /// That table, if it is run from here. It saves its own games.
    pub host: Option<Host>,
    pub strip: Strip,
    /// How many messages there were when the tab was last in view.
    seen_messages: usize,
    make_screen: Box<dyn Fn(&mut Context) -> BoundScreen>,
    own: Option<BoundScreen>,
    autosave: Option<TabAutosave>,
}

impl Tab {
    pub fn for_game(entry: &GameEntry) -> Self {
        Self::new(entry.id, entry.title, entry.screen)
    }

    pub fn for_guest(entry: &GameEntry, member: Member) -> Self {
        Self { strip: Strip::new(&member), member: Some(member), ..Self::for_game(entry) }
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
        Self {
            id,
            title,
            pushed: None,
            beneath: Vec::new(),
            member: None,
            host: None,
            strip: Strip::default(),
            seen_messages: 0,
            make_screen,
            own: None,
            autosave: None,
        }
    }

    /// The screen in view. On first use, a game's tab loads the game that was left in it.
    pub fn open(&mut self, cx: &mut Context) -> &mut BoundScreen {
        let own = self.own.get_or_insert_with(|| {
            if let Some(member) = &self.member {
                return member.screen(cx);
            }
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

    /// Puts the tab's own game away, and sits down at a table.
    pub fn start_hosting(&mut self, host: Host, cx: &mut Context) {
        if let Err(problem) = self.close(cx) {
            cx.report_unsaved(&problem);
        }
        self.reset(Some(host));
    }

    /// Ends the table, and goes back to the tab's own game.
    pub fn close_table(&mut self, cx: &mut Context) {
        if let Some(Err(problem)) = self.host.take().map(|host| host.close(cx)) {
            cx.report_unsaved(&problem);
        }
        self.reset(None);
    }

    fn reset(&mut self, host: Option<Host>) {
        self.member = host.as_ref().and_then(Host::member);
        self.host = host;
        self.strip = Strip::default();
        self.seen_messages = 0;
        (self.own, self.pushed, self.autosave) = (None, None, None);
        self.beneath.clear();
    }

    fn attention(&self) -> Attention {
        let own = || Some(self.own.as_ref()?.as_game()?.attention());
        self.member.as_ref().map(Member::attention).or_else(own).unwrap_or_default()
    }

    pub fn mark(&self) -> Option<Mark> {
        let Attention { is_your_turn, messages } = self.attention();
        let message = (messages > self.seen_messages).then_some(Mark::Message);
        is_your_turn.then_some(Mark::Turn).or(message)
    }

    /// Counts the messages as seen, and returns a new one for which the strip is too small.
    pub fn read_messages(&mut self, strip: Size) -> Option<Note> {
        self.seen_messages = self.attention().messages;
        self.strip.take_overflow(self.member.as_ref()?, strip)
    }

    pub fn update(&mut self, cx: &mut Context, notices: &mut Notices) {
        if let Some(host) = &mut self.host {
            host.update(cx);
        }
        if let (Some(member), Some(own)) = (&self.member, &mut self.own)
            && !own.as_game().is_some_and(|screen| member.is_shown_by(screen))
        {
            *own = member.screen(cx);
            self.pushed = None;
        }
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
        let own = self.own.as_ref();
        let save = self.autosave.as_ref().and_then(|autosave| autosave.deadline(own?.as_game()?));
        let table = self.host.as_ref().and_then(|host| host.deadline(now));
        let screens = own.into_iter().chain(&self.pushed);
        screens.filter_map(|screen| screen.deadline(now)).chain(save).chain(table).min()
    }

    pub fn close(&mut self, cx: &mut Context) -> Result<(), FileError> {
        if let Some(host) = self.host.take() {
            return host.suspend(cx);
        }
        self.saved_game().map_or(Ok(()), |(autosave, game)| autosave.close(game))
    }

    fn saved_game(&mut self) -> Option<(&mut TabAutosave, &dyn GameScreen)> {
        Some((self.autosave.as_mut()?, self.own.as_ref()?.as_game()?))
    }
}
