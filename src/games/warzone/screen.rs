//! The Warzone tab: a console, the state diagram, and the position as tables.

mod console;
mod diagram;
mod layout;
mod new_game;
mod sidebar;
mod sounds;
mod territories;
mod tournament;

use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::command::{COMMANDS, Query, Verb};
use super::desk::Desk;
use super::engine::{Engine, Table};
use super::machine::EDGES;
use crate::app::{Binding, ConsoleScreen, Context, Help, Screen, console_bindings, keys};
use crate::runtime::{Click, Input, Key, Mouse};
use crate::session::{FileError, Game, Note, Record, Session, Tone, Transcript};
use crate::ui::{Console, Painter, Scroll, TextField};
use territories::TerritoryList;

const RULES: &str = "Take territories until no opponent has any. Each turn everyone writes a list of \
    orders in secret; then all deploys run, and then one order from each player in turn.\n\n\
    Your pool gains an army for every three territories, plus the bonus of each continent that you \
    hold whole, and at least 3. In a battle each attacker kills with a chance of 60% and each \
    defender with 70%; you take the territory if no defender is left and an attacker is. An army \
    advances once a turn. A turn in which you take a territory earns a card.\n\n\
    A first turn: new, deploy all HERE, advance all HERE THERE, endturn. Name a territory by its \
    label, its name or the start of its name, or click on it.";

const WELCOME: &str = "Everyone writes orders in secret, and then they all run. \
    The last player with a territory wins.\n\n\
    Type new and press Enter to play the computer on the world map, or press F2 to choose a map \
    and players.\n";

const END_TURN: &[Key] = &[Key::char('e')];

pub struct WarzoneScreen {
    desk: Desk,
    console: Console,
    /// The part of the console's output that every player may read.
    public: Transcript,
    /// Whether the keyboard is changing hands, so that nobody's secrets may show.
    curtain: bool,
    /// Worked out after each command, as a suggestion takes a look at the whole map.
    next_steps: Vec<(String, &'static str)>,
    /// Whether the next frame scrolls the lists to where the last move points.
    follow: bool,
    territories: TerritoryList,
    orders: Scroll,
    tournament: Option<tournament::Running>,
}

impl WarzoneScreen {
    fn engine(&self) -> &Engine {
        self.desk.engine()
    }

    /// Starts the display afresh for a game that has just been opened.
    fn show_opened(&mut self, output: impl IntoIterator<Item = Note>) {
        self.public = Transcript::default();
        self.public.extend(output);
        self.forget_secrets();
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        (self.next_steps, self.follow) = (self.engine().next_steps(), true);
    }

    /// Leaves only what is public in the console, with no history to recall.
    fn forget_secrets(&mut self) {
        self.console.forget();
        // The table scrolls to the last order, so its place would tell where that was.
        self.territories = TerritoryList::default();
        self.console.print(self.public.lines().cloned());
        let engine = self.engine();
        self.curtain =
            engine.state().is_in_turn() && engine.table().is_some_and(Table::is_hot_seat);
    }

    /// Shows the suggested order, and leaves it in the console for Enter or for editing.
    fn hint(&mut self, cx: &mut Context) {
        self.enter("hint", cx);
        let table = self.engine().table();
        let order = table.and_then(|table| Some(table.notation().spell(table.suggestion()?)));
        if let Some(order) = order {
            (self.console.field, self.console.focused) = (TextField::new(&order), true);
        }
    }

    /// A click on a territory adds it to the command being typed, or else shows it.
    fn point_at(&mut self, label: &str, cx: &mut Context) {
        match self.console.field.value().trim_end() {
            "" => self.enter(&format!("show {label}"), cx),
            typed => self.console.field = TextField::new(&format!("{typed} {label} ")),
        }
    }
}

impl Screen for WarzoneScreen {
    fn new(cx: &mut Context) -> Self {
        let desk = Desk::new(cx.seed(), None);
        let mut console = Console::new(true);
        console.say(Tone::Heading, "Warzone");
        console.say(Tone::Plain, WELCOME);
        let next_steps = desk.engine().next_steps();
        let (public, curtain, follow, territories, orders) = Default::default();
        Self {
            desk,
            console,
            public,
            curtain,
            next_steps,
            follow,
            territories,
            orders,
            tournament: None,
        }
    }

    fn bindings() -> Vec<Binding<Self>> {
        let mut bindings = vec![
            tournament::stop_binding(),
            Binding::simple(&[Key::ENTER], "ready", |screen: &mut Self| {
                (screen.curtain, screen.follow) = (false, true);
            })
            .when(|screen| {
                screen.curtain && screen.console.field.is_empty() && !screen.console.has_waiting()
            })
            .explained("show your cards and orders, once you have the keyboard"),
            Binding::simple_keyed(keys::UP_DOWN, "scroll", |screen: &mut Self, key| {
                screen.territories.scroll.by(keys::direction(key).1);
            })
            .when(|screen| !screen.console.focused)
            .named("↑↓")
            .explained("scroll the territories"),
            Binding::simple_keyed(keys::LEFT_RIGHT, "page", |screen: &mut Self, key| {
                let scroll = &mut screen.territories.scroll;
                scroll.by(keys::direction(key).0 * scroll.page());
            })
            .when(|screen| !screen.console.focused)
            .named("←→")
            .explained("scroll them by a page")
            .in_help_only(),
        ];
        bindings.extend(console_bindings("territories"));
        bindings.extend([
            Binding::new(keys::HINT, "hint", Self::hint)
                .when(|screen| screen.engine().accepts(Verb::Query(Query::Hint)))
                .explained("put the suggested order in the console"),
            Binding::new(END_TURN, "end turn", |screen: &mut Self, cx| {
                let waiting = screen.engine().table().and_then(Table::next_human).is_some();
                let passes = waiting && screen.engine().accepts(Verb::Done);
                screen.enter(if passes { "done" } else { "endturn" }, cx);
            })
            .when(|screen| screen.engine().accepts(Verb::EndTurn))
            .explained("end the turn, or pass the keyboard to the next human"),
            Binding::new(keys::UNDO, "undo", |screen: &mut Self, cx| screen.enter("undo", cx))
                .when(|screen| screen.desk.session.can_undo())
                .explained("take back the last change to your orders"),
            Binding::new(keys::REDO, "redo", |screen: &mut Self, cx| screen.enter("redo", cx))
                .when(|screen| screen.desk.session.can_redo()),
            Binding::new(keys::NEW, "new", |_, cx| new_game::ask(cx)).explained("new game"),
        ]);
        bindings
    }

    fn help(&self) -> Help {
        let commands = COMMANDS.iter().map(|command| {
            let aliases: String = command.aliases().map(|alias| format!(", {alias}")).collect();
            (format!("{}{aliases}", command.usage), command.meaning)
        });
        let edges = EDGES.map(|edge| (edge.trigger.word(), format!("{} → {}", edge.from, edge.to)));
        Help::new(RULES).table("Commands", commands).table("States", edges)
    }

    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        layout::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        if !self.console.input(input)
            && let Input::Mouse(Mouse { click, at }) = *input
        {
            match click {
                Click::Wheel(rows) if self.orders.contains(at) => self.orders.by(rows),
                Click::Wheel(rows) => self.territories.scroll.by(rows),
                Click::Left => {
                    let label = self.engine().map().and_then(|map| {
                        Some(map.territory(self.territories.at(map, at)?).label().to_owned())
                    });
                    label.inspect(|label| self.point_at(label, cx));
                }
                _ => {}
            }
        }
    }

    fn update(&mut self, _cx: &mut Context) {
        self.follow_tournament();
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.tournament.as_ref().map(|running| running.next_frame(now))
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }

    fn record(&self) -> Option<&Record> {
        Some(self.desk.session.record())
    }

    fn take_up(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let mut public = Transcript::default();
        self.desk.replace(Session::resume(record, cx.seed(), |command, reply| {
            public.extend(reply.notes.into_iter().filter(|_| console::is_public(command)));
        })?);
        if self.desk.session.record().is_empty() {
            *self = Self::new(cx);
        } else {
            public
                .push(Note::new(Tone::Muted, format!("Carrying on: {}.", self.engine().summary())));
            self.show_opened(public.lines().cloned());
        }
        Ok(())
    }
}
