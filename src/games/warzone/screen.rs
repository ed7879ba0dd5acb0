//! The Warzone tab: a map to point at, and a console in which every order appears as its command.

mod bindings;
mod closing;
mod console;
mod diagram;
mod draft;
mod field;
mod layout;
mod lettering;
mod mouse;
mod new_game;
mod orders;
mod phrases;
mod playback;
mod pointing;
mod portrait;
mod prompt;
mod replay;
mod seating;
mod sidebar;
mod sounds;
mod step;
mod title;
mod tournament;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::command::COMMANDS;
use super::engine::{DealtGame, Engine};
use super::machine::{EDGES, State};
use super::map::Map;
use super::runner::CommandRunner;
use crate::app::{Binding, Context, Help, Screen};
use crate::runtime::{Input, Sound};
use crate::session::{Errand, FileError, Game, Note, Record, Session, Tone, Transcript};
use crate::ui::{Console, Painter, Scroll};
use field::Field;
use mouse::{Buttons, Grip};
use portrait::Portrait;

const RULES: &str = "Take territories until no opponent has any. Each turn everyone writes a list of \
    orders in secret; then all deploys run, and then one order from each player in turn.\n\n\
    Your pool gains an army for every three territories, plus the bonus of each continent that you \
    hold whole, and at least 3. In a battle each attacker kills with a chance of 60% and each \
    defender with 70%; you take the territory if no defender is left and an attacker is. An army \
    advances once a turn. A turn in which you take a territory earns a card.\n\n\
    On the map, choose a territory of yours to deploy there, or a neighbour to attack it. The odds \
    are against the armies there now, and its owner may deploy more. A click chooses, a second \
    click confirms and the right button cancels; the wheel zooms and dragging pans.\n\n\
    In the console, a first turn is: new, deploy all HERE, advance all HERE THERE, endturn. Name a \
    territory by its label, its name or the start of its name, or click on it.";

const WELCOME: &str = "Everyone writes orders in secret, and then they all run.\n\
    The last player with a territory wins.";

const FOCUS: &str = "warzone-focus";

pub struct WarzoneScreen {
    runner: CommandRunner,
    console: Console,
    /// The part of the console's output that every player may read.
    public: Transcript,
    /// Whether the last command was answered or refused, so that the console grows to show how.
    has_answer: bool,
    /// Whether the keyboard is changing hands, so that nobody's secrets may show.
    curtain: bool,
    /// Where the store says that the focus is, for the next launch.
    was_on_map: bool,
    /// Whether the title or the closing screen is up.
    is_ceremony: bool,
    /// Whether the key being handled cut the playback short.
    skipped: bool,
    /// Whether the end of the playback starts another turn.
    is_watching: bool,
    /// Shown under the map until the next key.
    remark: Option<Note>,
    /// The sound of the game's end, which waits for the playback.
    finale: Option<Sound>,
    derived: Derived,
    /// The map in play, once the territories are dealt.
    field: Option<Field>,
    /// The map before that.
    portrait: Portrait,
    orders: Scroll,
    buttons: Buttons,
    grip: Option<Grip>,
    tournament: Option<tournament::Running>,
}

/// What takes a look at the whole map, and so is worked out once after a move, if it is shown.
#[derive(Default)]
struct Derived {
    next_steps: OnceCell<Vec<(String, &'static str)>>,
    preview: OnceCell<Option<Arc<Map>>>,
}

impl WarzoneScreen {
    fn engine(&self) -> &Engine {
        self.runner.engine()
    }

    /// Starts the display afresh for a game that has just been opened.
    fn show_opened(&mut self, output: impl IntoIterator<Item = Note>, cx: &Context) {
        self.public = Transcript::default();
        self.public.extend(output);
        (self.derived, self.remark, self.finale, self.has_answer) = Default::default();
        self.field = self.engine().dealt_game().map(|table| Field::new(table, cx));
        self.is_ceremony = matches!(self.engine().state(), State::Start | State::Win);
        self.forget_secrets();
    }

    /// Leaves only what is public in the console, with no history to recall.
    fn forget_secrets(&mut self) {
        self.console.forget();
        self.console.transcript = self.public.clone();
        let engine = self.runner.engine();
        self.curtain =
            engine.state().is_in_turn() && engine.dealt_game().is_some_and(DealtGame::is_hot_seat);
        // The view follows the orders, so it would tell where they were.
        if let Some((field, table)) = self.field.as_mut().zip(engine.dealt_game()) {
            field.go_home(table);
        }
    }

    fn is_playing_back(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.playback.is_some())
    }

    fn is_closing(&self) -> bool {
        self.is_ceremony && self.engine().winner().is_some() && !self.is_playing_back()
    }

    fn remember_focus(&mut self, cx: &mut Context) {
        if self.field.is_some() && self.was_on_map == self.console.focused {
            self.was_on_map = !self.console.focused;
            let focus = if self.was_on_map { "map" } else { "console" };
            let _ =
                cx.store.remember(FOCUS, focus).inspect_err(|problem| cx.report_unsaved(problem));
        }
    }

    /// Says whether there was a playback to end.
    fn end_playback(&mut self) -> bool {
        self.is_watching = false;
        let Some(playback) = self.field.as_mut().and_then(Field::end_playback) else {
            return false;
        };
        self.remark = playback.report;
        true
    }
}

impl Screen for WarzoneScreen {
    fn new(cx: &mut Context) -> Self {
        let mut console = Console::new(true);
        console.say(Tone::Plain, WELCOME);
        Self {
            runner: CommandRunner::new(cx.seed(), None),
            console,
            public: Transcript::default(),
            has_answer: false,
            curtain: false,
            was_on_map: cx.store.recall(FOCUS).is_some_and(|focus| focus == "map"),
            is_ceremony: true,
            skipped: false,
            is_watching: false,
            remark: None,
            finale: None,
            derived: Derived::default(),
            field: None,
            portrait: Portrait::default(),
            orders: Scroll::default(),
            buttons: Buttons::default(),
            grip: None,
            tournament: None,
        }
    }

    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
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
        match *input {
            Input::Mouse(mouse) => self.point(mouse, cx),
            _ => drop(self.console.input(input)),
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.skipped = false;
        self.follow_tournament();
        if self.field.as_mut().is_some_and(|field| !field.play_until(cx.now)) {
            let goes_on = self.is_watching;
            self.end_playback();
            self.finale.take().inspect(|&sound| cx.sound(sound));
            if goes_on {
                self.watch_turn(cx);
            }
        }
        self.remember_focus(cx);
    }

    fn errands(&self) -> Vec<Errand> {
        let table = self.engine().dealt_game().filter(|_| self.engine().is_taking_orders());
        let plans = table.into_iter().flat_map(|table| table.errands(self.runner.session.dice()));
        plans.chain(self.field.iter().flat_map(|field| field.atlas.errands())).collect()
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let playback = self.field.as_ref().and_then(|field| field.playback.as_ref());
        let playback = playback.map(|playback| playback.next_frame(now));
        playback.or(self.tournament.as_ref().map(|running| running.next_frame(now)))
    }

    fn pause(&mut self, _cx: &mut Context) {
        self.end_playback();
    }

    fn skip_animation(&mut self) {
        self.remark = None;
        self.skipped = self.end_playback();
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }

    fn record(&self) -> Option<&Record> {
        Some(self.runner.session.record())
    }

    fn take_up(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let mut public = Transcript::default();
        self.runner.replace(Session::resume_watching(record, cx.seed(), |command, reply| {
            public.extend(reply.notes.into_iter().filter(|_| console::is_public(command)));
        })?);
        if self.runner.session.record().is_empty() {
            *self = Self::new(cx);
        } else {
            let news = Note::new(Tone::Muted, format!("Carrying on: {}.", self.engine().summary()));
            self.show_opened(public.into_iter().chain([news]), cx);
            self.console.focused = self.field.is_none() || !self.was_on_map;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
