//! The state machine at work: it takes commands, follows edges, and words what happens.

mod act;
mod advice;
mod forethought;
mod listing;
mod queries;
mod running;
mod setup;
mod shorthands;
mod table;
mod tally;
mod wording;

use std::sync::Arc;

pub use act::Event;
pub use table::DealtGame;
pub use wording::percent;

use super::command::{Command, Verb};
use super::machine::{State, Trigger};
use super::map::{Draft, Map};
use super::players::Players;
use super::rules::PlayerId;
use super::script;
use crate::session::text::excerpt;
use crate::session::{Facts, Game, Note, Reply, Session, Tone, words};
use act::Act;

/// A game of Warzone in any of its states.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    state: State,
    map_name: String,
    stage: Stage,
    /// What the last move made happen.
    events: Vec<Event>,
    /// Whether the last move changed an order list and nothing else.
    edited_orders: bool,
}

/// What there is to play with so far.
#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Empty,
    Loaded(Draft),
    Seating(Arc<Map>, Players),
    Playing(Box<DealtGame>),
}

impl Engine {
    pub fn state(&self) -> State {
        self.state
    }

    pub fn map_name(&self) -> &str {
        &self.map_name
    }

    /// The map, once it is validated.
    pub fn map(&self) -> Option<&Map> {
        match &self.stage {
            Stage::Seating(map, _) => Some(map),
            _ => self.dealt_game().map(|table| table.war.board().map()),
        }
    }

    pub fn seats(&self) -> Option<&Players> {
        match &self.stage {
            Stage::Seating(_, seats) => Some(seats),
            _ => self.dealt_game().map(|table| &table.seats),
        }
    }

    /// The game, once it is dealt.
    pub fn dealt_game(&self) -> Option<&DealtGame> {
        match &self.stage {
            Stage::Playing(table) => Some(table),
            _ => None,
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether a turn has opened and its lists are not closed yet.
    pub fn is_taking_orders(&self) -> bool {
        matches!(self.state, State::AssignReinforcement | State::IssueOrders)
    }

    pub fn winner(&self) -> Option<PlayerId> {
        self.dealt_game().filter(|_| self.state >= State::Win).map(|table| table.war.leader())
    }

    /// The command on `line` with its arguments, provided that it may be used now.
    pub fn admit<'l>(&self, line: &'l str) -> Result<(Verb, &'l str), String> {
        let (command, arguments) = Command::split(line)?;
        if !self.accepts(command.verb) {
            let typed = words::split_first(line).0.to_lowercase();
            return Err(self.explain_refusal(command.verb, &typed));
        }
        command.check_presence(arguments)?;
        Ok((command.verb, arguments))
    }

    pub fn accepts(&self, verb: Verb) -> bool {
        let has_keyboard = self.dealt_game().is_some_and(|table| table.keyboard().is_some());
        verb.is_valid_in(self.state)
            && match verb {
                Verb::Watch | Verb::Call => !has_keyboard,
                Verb::Order(_) | Verb::Move | Verb::Remove | Verb::Done => has_keyboard,
                _ => true,
            }
    }

    fn run(&mut self, line: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (verb, arguments) = self.admit(line)?;
        match verb {
            Verb::Edge(trigger) => self.take(trigger, arguments, act),
            Verb::Order(_) => self.take_aloud(Trigger::IssueOrder, line, act),
            Verb::New => self.set_up(arguments, act),
            Verb::EndTurn => self.end_turn(act),
            Verb::Watch => self.watch(arguments, act),
            Verb::Call => self.call(act),
            Verb::Move => self.table_mut()?.move_order(arguments, act),
            Verb::Remove => self.table_mut()?.remove_order(arguments, act),
            Verb::Done => self.table_mut().map(|table| table.pass_keyboard(act)),
            Verb::Strategy => self.change_strategy(arguments, act),
            Verb::Query(query) => self.answer(query, arguments).map(|notes| act.answer(notes)),
            Verb::Runner(_) => Err(format!(
                "{} works only in the console and in \"gameboard warzone run\".",
                verb.command().word()
            )),
        }
    }

    /// Does the work behind an edge and then follows it. A refusal comes before any change.
    fn take(
        &mut self,
        trigger: Trigger,
        arguments: &str,
        act: &mut Act<'_, '_>,
    ) -> Result<(), String> {
        let from = self.state;
        let to = from
            .after(trigger)
            .ok_or_else(|| self.explain_refusal(Verb::Edge(trigger), trigger.word()))?;
        match trigger {
            Trigger::LoadMap => self.load_map(arguments, act)?,
            Trigger::ValidateMap => self.validate_map(arguments, act)?,
            Trigger::AddPlayer => self.add_player(arguments, act)?,
            Trigger::AssignCountries => self.assign_countries(act)?,
            Trigger::IssueOrder if !arguments.is_empty() => {
                self.table_mut()?.issue_typed(arguments, act)?;
            }
            Trigger::IssueOrder if from == to => self.table_mut()?.issue_suggested(act)?,
            Trigger::IssueOrder => self.table_mut()?.invite_orders(act),
            Trigger::EndIssueOrders => self.table_mut()?.close_orders(act)?,
            Trigger::ExecOrder => self.table_mut()?.run_one(act)?,
            Trigger::EndExecOrders => self.table_mut()?.finish_turn(act)?,
            Trigger::Win => self.table_mut()?.proclaim_winner(act),
            Trigger::Play => {
                *self = Self::default();
                act.say(Tone::Plain, "The table is cleared for another game.");
            }
            Trigger::End => act.say(Tone::Plain, "Goodbye."),
        }
        let ran_orders = matches!(trigger, Trigger::ExecOrder | Trigger::EndExecOrders);
        if ran_orders && self.dealt_game().is_some_and(|table| table.war.is_decided()) {
            return self.take_aloud(Trigger::Win, "", act);
        }
        self.state = to;
        Ok(())
    }

    /// Takes an edge that was not typed, and shows it.
    fn take_aloud(
        &mut self,
        trigger: Trigger,
        arguments: &str,
        act: &mut Act<'_, '_>,
    ) -> Result<(), String> {
        act.notes.extend(self.edge_note(trigger));
        self.take(trigger, arguments, act)
    }

    /// The line that shows the edge that `trigger` would take.
    pub fn edge_note(&self, trigger: Trigger) -> Option<Note> {
        let to = self.state.after(trigger)?;
        Some(Note::new(Tone::Muted, format!("[{} → {to}]", trigger.word())))
    }

    /// Whether `note` only shows an edge that a shorthand took.
    pub fn names_an_edge(note: &Note) -> bool {
        note.tone == Tone::Muted && note.text.starts_with('[') && note.text.ends_with(']')
    }

    fn table_mut(&mut self) -> Result<&mut DealtGame, String> {
        match &mut self.stage {
            Stage::Playing(table) => Ok(table),
            _ => Err("No game has been dealt.".to_owned()),
        }
    }
}

impl Game for Engine {
    const ID: &'static str = "warzone";

    fn start(setup: &str) -> Result<Self, String> {
        match setup.trim() {
            "" => Ok(Self::default()),
            found => Err(format!("found \"{}\"; expected an empty setup", excerpt(found))),
        }
    }

    fn play(&mut self, command: &str, facts: &mut Facts<'_>) -> Result<Reply, String> {
        let mut act = Act::new(facts);
        self.run(command, &mut act).map_err(|cause| self.with_valid_commands(&cause))?;
        if act.changed {
            (self.events, self.edited_orders) = (act.events, act.edited_orders);
        }
        Ok(Reply { notes: act.notes, changed: act.changed })
    }

    fn play_scripted(session: &mut Session<Self>, command: &str) -> Result<Reply, String> {
        script::close_game(session, command).unwrap_or_else(|| session.play(command))
    }

    fn ends_script(command: &str) -> bool {
        script::is_quit(command)
    }

    fn can_undo(&self, _last: &str) -> bool {
        self.edited_orders
    }

    fn checkpoint(&self) -> Option<Self> {
        (self.is_taking_orders() && !self.edited_orders).then(|| self.clone())
    }

    fn describe(&self) -> String {
        let players = self.list_players().unwrap_or_default();
        let territories = self.map().map(|map| self.list_territories(map)).unwrap_or_default();
        let lines = players.into_iter().chain(territories).map(|note| note.text + "\n");
        format!("{}\n{}", self.summary(), lines.collect::<String>())
    }

    fn summary(&self) -> String {
        let (map, state) = (&self.map_name, self.state);
        match (self.dealt_game(), self.winner()) {
            (Some(table), Some(winner)) => {
                format!("{map}, won by {} in turn {}", table.name(winner), table.war.turn())
            }
            (Some(table), None) => format!("{map}, turn {}, {state}", table.war.turn()),
            (None, _) if state == State::Start => state.to_string(),
            (None, _) => format!("{map}, {state}"),
        }
    }
}
