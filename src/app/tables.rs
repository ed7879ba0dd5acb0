//! The application at a table: opening and closing one, its keys and its dialogs.

use ratatui::layout::{Rect, Size};

use super::App;
use super::host::{self, Host, HostError};
use super::overlay::Overlay;
use crate::plugin::GameEntry;
use crate::runtime::Key;
use crate::screen::{Binding, Confirmation, Context, Route, TablePlan, keys};
use crate::table::{Action, Hosting, Member, Proposal, Strip, TableDialog, name_form};
use crate::text::Tone;

/// The keys that work at a table, unless the game's screen takes them.
pub fn bindings() -> Vec<Binding<App>> {
    fn asks(app: &App, proposal: Proposal) -> bool {
        app.member().is_some_and(|member| member.question() == Some(proposal))
    }
    fn can_propose(app: &App, proposal: Proposal) -> bool {
        app.member().is_some_and(|member| member.can_propose(proposal))
    }
    let take_back: fn(&mut App) = |app| app.with_member(|member| member.agree(Proposal::Takeback));
    let rematch: fn(&mut App) = |app| app.with_member(|member| member.agree(Proposal::Rematch));
    let bindings = [
        Binding::simple(keys::UNDO, "agree", take_back)
            .when(|app| asks(app, Proposal::Takeback))
            .explained("agree to a takeback"),
        Binding::simple(&[Key::ENTER], "agree", rematch)
            .when(|app| asks(app, Proposal::Rematch))
            .explained("agree to a rematch"),
        Binding::simple(&[Key::ESC], "decline", |app: &mut App| app.with_member(Member::decline))
            .when(|app| app.member().is_some_and(|member| member.question().is_some()))
            .explained("decline either"),
        Binding::simple(&[Key::ENTER], "rematch", rematch)
            .when(|app| can_propose(app, Proposal::Rematch))
            .explained("ask for another game, once this one is over"),
        Binding::simple(keys::CHAT, "chat", App::open_chat).explained("read the chat, and write"),
        Binding::simple(keys::TABLE, "table", App::open_seats)
            .explained("who is here, the invitations, and your name"),
        Binding::simple(keys::UNDO, "takeback", take_back)
            .when(|app| can_propose(app, Proposal::Takeback))
            .explained("ask to take your move back, if the game has takebacks"),
        Binding::simple(keys::RESIGN, "resign", App::offer_to_resign).in_help_only(),
    ];
    bindings.map(|binding| binding.under("Keys at a table")).into()
}

impl App {
    /// The person at this screen, if the tab in view is at a table.
    pub(super) fn member(&self) -> Option<&Member> {
        self.tabs[self.current].member.as_ref()
    }

    #[cfg(test)]
    pub fn host(&mut self) -> (&mut Host, &mut Context) {
        (self.tabs[self.current].host.as_mut().expect("this tab hosts no table"), &mut self.cx)
    }

    fn with_member(&self, act: impl FnOnce(&Member)) {
        if let Some(member) = self.member() {
            act(member);
        }
    }

    /// Takes the key for a new game at a table, which no screen could start by itself.
    pub(super) fn press_before_screen(&mut self, key: Key) -> bool {
        let is_typed = self.is_typing() && key.typed().is_some();
        let is_taken = self.member().is_some() && keys::NEW.contains(&key) && !is_typed;
        if is_taken {
            self.cx.navigate(Route::NewGame(self.cx.tab));
        }
        is_taken
    }

    /// The rows that the table's strip takes from `room`.
    pub(super) fn strip_rows(&self, room: Size) -> u16 {
        let screen = self.member().and(self.tabs[self.current].screen());
        screen.map_or(0, |screen| Strip::rows(room, screen.minimum_size()))
    }

    /// Where the strip goes: above the key bar, or else beside a guest's one tab.
    pub(super) fn strip_area(&self, window: Size) -> Rect {
        let room = super::room_in(window);
        match self.strip_rows(room) {
            0 if self.cx.is_guest() => self.tab_bar.spare(Rect::new(0, 0, window.width, 1)),
            rows => Rect::new(0, 1 + room.height - rows, window.width, rows),
        }
    }

    /// Opens the tables that were open when the program last ran.
    pub(super) fn resume_tables(&mut self) {
        let games = self.games.iter().enumerate().filter(|(_, entry)| entry.table_hooks.is_some());
        for (index, entry) in games {
            match resume(entry, &mut self.cx) {
                Ok(Some(host)) => self.tabs[index].start_hosting(host, &mut self.cx),
                Ok(None) | Err(HostError::InUse) => {}
                Err(error) => {
                    let text = format!("The table of {} is not open. {error}", entry.title);
                    self.cx.notify(Tone::Error, text);
                }
            }
        }
    }

    /// Asks a newcomer's name, or tells a latecomer that it is over.
    pub(super) fn greet_guest(&mut self) {
        let Some(member) = self.member().cloned() else { return };
        if let Some(result) = member.result() {
            let text = format!("This game is over: {}.", result.trim_end_matches('.'));
            self.cx.notify(Tone::Plain, text);
        } else if !member.has_name() {
            self.act_at_table(Action::Rename);
        }
    }

    pub(super) fn open_chat(&mut self) {
        if let Some(member) = self.member().cloned() {
            self.open_overlay(Overlay::Table(TableDialog::chat(member)));
        }
    }

    fn offer_to_resign(&mut self) {
        if let Some(seat) = self.member().and_then(|member| member.seat_to_resign(None)) {
            self.act_at_table(Action::Resign(seat));
        }
    }

    fn open_seats(&mut self) {
        let invitations = self.tabs[self.current].host.as_ref().map(Host::invitations);
        if let Some(member) = self.member().cloned() {
            self.open_overlay(Overlay::Table(TableDialog::seats(member, invitations)));
        }
    }

    pub(super) fn act_at_table(&mut self, action: Action) {
        match (action, self.member().cloned()) {
            (Action::Host(hosting), _) => self.open_table(*hosting),
            (Action::Copy(text), _) => self.copied = Some(text),
            (Action::Chat, _) => self.open_chat(),
            (Action::CloseTable, _) => self.ask_to_close_table(self.cx.tab, None),
            (Action::Close, _) | (_, None) => self.overlay = None,
            (Action::Rename, Some(member)) => {
                let (form, accept) = name_form(member);
                self.open_overlay(Overlay::Form(form, accept));
            }
            (Action::Resign(seat), Some(member)) => {
                let question = "You lose this game, and that cannot be undone.".to_owned();
                let question = Confirmation::new("Resign?", question, ["resign", "play on"]);
                self.ask(question, move |_| member.resign(seat));
            }
            (Action::HandOver(seat), Some(member)) => {
                let question = "It plays this seat for the rest of the game.".to_owned();
                let question =
                    Confirmation::new("Let the computer play?", question, ["let it", "wait"]);
                self.ask(question, move |_| member.hand_over(seat));
            }
        }
    }

    fn open_table(&mut self, hosting: Hosting) {
        let Some(entry) = self.games.get(self.current) else { return };
        match (Host::open(entry, hosting, &mut self.cx), &mut self.overlay) {
            (Ok(host), _) => {
                self.tabs[self.current].start_hosting(host, &mut self.cx);
                self.open_seats();
            }
            (Err(error), Some(Overlay::Table(dialog))) => dialog.refuse(error.to_string()),
            (Err(error), _) => self.cx.notify(Tone::Error, error.to_string()),
        }
    }

    /// `route`, if it can be followed at once. A guest has only the game and, once it is over, its
    /// review. The host is asked before another game takes the place of a table.
    pub(super) fn check_route(&mut self, route: Route) -> Option<Route> {
        let game = match &route {
            Route::Back | Route::Push(_) | Route::Stack(_) | Route::Games(_) => return Some(route),
            Route::Review(_) if self.member().is_some_and(|member| member.result().is_none()) => {
                self.cx.notify(Tone::Warning, "The review waits until the game is over.");
                return None;
            }
            Route::Review(_) => return Some(route),
            _ if self.cx.is_guest() => {
                self.cx.notify(Tone::Warning, "A guest has only the game at this table.");
                return None;
            }
            Route::NewGame(game) => *game,
            Route::Play(record) | Route::Invite(TablePlan { record, .. }) => record.game(),
            _ => return Some(route),
        };
        let Some(tab) = self.tabs.iter().find(|tab| tab.id == game && tab.host.is_some()) else {
            return Some(route);
        };
        self.ask_to_close_table(tab.id, Some(route));
        None
    }

    fn ask_to_close_table(&mut self, game: &'static str, next: Option<Route>) {
        let question = "Your friends are sent away, and their invitations stop working. The game \
            stays among your saved games.";
        let question =
            Confirmation::new("Close the table?", question.to_owned(), ["close", "stay"]);
        self.ask(question, move |cx| {
            for route in [Route::CloseTable(game)].into_iter().chain(next) {
                cx.navigate(route);
            }
        });
    }

    fn ask(&mut self, question: Confirmation, agreed: impl FnOnce(&mut Context) + 'static) {
        let answered = |_: &mut dyn std::any::Any, is_agreed, cx: &mut Context| {
            if is_agreed {
                agreed(cx);
            }
        };
        self.confirmation = Some((question, Box::new(answered)));
    }
}

/// The newest table of this game that the full screen left open.
fn resume(entry: &'static GameEntry, cx: &mut Context) -> Result<Option<Host>, HostError> {
    for found in host::saved_tables(&cx.store, entry.id) {
        let found = found?;
        if found.table.has_host() && !found.table.is_finished {
            return Host::resume(entry, found, cx).map(Some);
        }
    }
    Ok(None)
}
