//! Runs one command: the work behind each edge, and the shorthands that take several edges.

use std::sync::Arc;

use super::answers;
use super::context::CommandContext;
use super::error::{Cause, InvalidMap};
use super::event::Event;
use super::game::DealtGame;
use super::position::{Position, Stage};
use super::view::View;
use crate::games::warzone::machine::{Edge, State, Trigger};
use crate::games::warzone::map::{self, Draft, Map, Strictness, Syntax};
use crate::games::warzone::notation::{Command, NewGame, Verb};
use crate::games::warzone::players::{Control, Player};
use crate::games::warzone::rules::PlayerId;
use crate::session::Seat;
use crate::text::{Source, words};

/// The last line of a recorded map that is read with [`Syntax::Extended`].
const EXTENDED_MARK: &str = "; gameboard map 2";
const MAX_WATCHED_TURNS: u64 = 1000;
/// Turns times territories. On a vast map `watch` stops sooner, so that the screen does not freeze.
const MAX_WATCHED_WORK: u64 = 1_000_000;

pub struct Interpreter<'a, 'c, 'f> {
    position: &'a mut Position,
    /// Who gave the command.
    seat: Seat,
    cx: &'a mut CommandContext<'c, 'f>,
}

impl<'a, 'c, 'f> Interpreter<'a, 'c, 'f> {
    pub fn new(position: &'a mut Position, seat: Seat, cx: &'a mut CommandContext<'c, 'f>) -> Self {
        Self { position, seat, cx }
    }

    pub fn run(&mut self, command: &Command) -> Result<(), Cause> {
        self.position.check(self.seat.into(), command.verb())?;
        self.perform(command)
    }

    /// Does the work and then follows the command's edge, if it has one.
    fn perform(&mut self, command: &Command) -> Result<(), Cause> {
        let (seat, edge) = (self.seat, self.edge_of(command)?);
        match *command {
            Command::LoadMap(ref typed) => self.load_map(typed)?,
            Command::ValidateMap(strictness) => self.validate_map(strictness)?,
            Command::AddPlayer(ref player) => self.add_player(player.clone())?,
            Command::AssignCountries => self.deal()?,
            Command::IssueOrder(Some(order)) => {
                self.position.game_mut()?.list_order(seat, order, self.cx)?;
            }
            Command::IssueOrder(None) if self.position.state == State::IssueOrders => {
                self.position.game_mut()?.list_suggestion(seat, self.cx)?;
            }
            Command::IssueOrder(None) => self.position.game_mut()?.invite_orders(self.cx),
            Command::EndIssueOrders => self.position.game_mut()?.close_orders(self.cx)?,
            Command::ExecOrder => self.position.game_mut()?.run_one(seat, self.cx)?,
            Command::EndExecOrders => self.position.game_mut()?.finish_turn(self.cx)?,
            Command::Win => self.cx.emit(Event::Won(self.position.game_mut()?.war.leader())),
            Command::Play => {
                *self.position = Position::default();
                self.cx.emit(Event::Cleared);
            }
            Command::End => self.cx.emit(Event::Ended),
            Command::Order(order) => self.take_edge(&Command::IssueOrder(Some(order)))?,
            Command::New(ref game) => self.new_game(game)?,
            Command::EndTurn => self.end_turn()?,
            Command::Watch { turns } => self.watch(turns)?,
            Command::Call => {
                self.reach_execution()?;
                self.take_edge(&Command::Win)?;
            }
            Command::Move { from, to } => {
                self.position.game_mut()?.move_order(seat, from, to, self.cx)?;
            }
            Command::Remove(place) => {
                self.position.game_mut()?.remove_order(seat, place, self.cx)?
            }
            Command::Done => self.position.game_mut()?.pass_keyboard(seat, self.cx),
            Command::Strategy { player, control } => self.set_control(player, control)?,
            Command::Query(query) => {
                let view = View::new(self.position, &[], seat.into());
                self.cx.answer(seat, answers::answer(view, query)?);
            }
        }
        let ran_orders = matches!(command, Command::ExecOrder | Command::EndExecOrders);
        if ran_orders && self.position.game().is_some_and(|game| game.war.is_decided()) {
            return self.take_edge(&Command::Win);
        }
        if let Some(edge) = edge {
            self.position.state = edge.to;
        }
        Ok(())
    }

    fn edge_of(&self, command: &Command) -> Result<Option<Edge>, Cause> {
        let verb @ Verb::Edge(trigger) = command.verb() else { return Ok(None) };
        let edge = self.position.state.edge(trigger);
        edge.map(Some).ok_or_else(|| self.position.wrong_state(verb))
    }

    /// Performs one step of a shorthand, and reports its edge.
    fn take_edge(&mut self, step: &Command) -> Result<(), Cause> {
        if let Some(edge) = self.edge_of(step)? {
            let lists = edge.trigger == Trigger::IssueOrder && *step != Command::IssueOrder(None);
            let listed_by = self.position.players().in_seat(self.seat).filter(|_| lists);
            self.cx.emit(Event::EdgeTaken { edge, listed_by });
        }
        self.perform(step)
    }

    fn load_map(&mut self, typed: &str) -> Result<(), Cause> {
        let folder = self.cx.inputs.folder();
        let located = words::locate(typed, folder);
        let mut lines = self.cx.lines("map", |_| {
            let text = map::find_beside(typed, &located, folder)?;
            Ok(text.as_str().lines().chain([EXTENDED_MARK]).map(str::to_owned).collect())
        })?;
        let syntax = match lines.pop_if(|last| last == EXTENDED_MARK) {
            Some(_) => Syntax::Extended,
            None => Syntax::Basic,
        };
        let text = Source::new(typed, lines.join("\n").into_bytes()).into_text()?;
        let draft = Draft::parse_as(&text, syntax)?;

        let path = words::path(typed);
        let name = path.file_stem().unwrap_or(path.as_os_str());
        self.position.map_name = name.to_string_lossy().into_owned();
        let (territories, continents) = (draft.territory_count(), draft.continent_count());
        self.cx.emit(Event::MapLoaded { territories, continents });
        self.position.stage = Stage::Loaded(draft);
        Ok(())
    }

    fn validate_map(&mut self, strictness: Strictness) -> Result<(), Cause> {
        let Stage::Loaded(draft) = &self.position.stage else { return Err(Cause::NoMap) };
        let (map, warnings) = draft.validate(strictness).map_err(|problems| {
            let is_forgivable =
                strictness == Strictness::Strict && draft.validate(Strictness::Lenient).is_ok();
            let name = self.position.map_name.clone();
            Box::new(InvalidMap { name, problems, is_forgivable, new_game: None })
        })?;
        self.cx.emit(Event::MapValidated { warnings });
        self.position.stage = Stage::Validated(Arc::new(map), Default::default());
        Ok(())
    }

    fn add_player(&mut self, proposed: Player) -> Result<(), Cause> {
        let (map, players) = self.position.setup_mut()?;
        if players.len() >= map.len() {
            return Err(Cause::MapTooSmall { territories: map.len() });
        }
        // Recorded, as the default name, the default strategy and the names of strategies may change.
        let player = players.add(self.cx.value("player", |_| proposed)?)?;
        self.cx.emit(Event::PlayerJoined { player, control: players[player].control });
        Ok(())
    }

    fn deal(&mut self) -> Result<(), Cause> {
        if self.position.players().len() == 1 {
            self.cx.emit(Event::OpponentNeeded);
            self.add_player(self.position.players().unnamed(Control::OPPONENT))?;
        }
        let (map, players) = self.position.setup_mut()?;
        let game = DealtGame::deal(Arc::clone(map), players.clone(), self.cx)?;
        self.position.stage = Stage::Dealt(Box::new(game));
        Ok(())
    }

    fn set_control(&mut self, player: PlayerId, control: Control) -> Result<(), Cause> {
        match &mut self.position.stage {
            Stage::Dealt(game) => game.set_control(player, control),
            _ => self.position.setup_mut()?.1.set_control(player, control),
        }
        self.cx.emit(Event::ControlChanged { player, control });
        Ok(())
    }

    /// Works on a position of its own, so that a late refusal changes nothing.
    fn new_game(&mut self, game: &NewGame) -> Result<(), Cause> {
        let mut position = Position::default();
        let mut fresh = Interpreter::new(&mut position, self.seat, self.cx);
        fresh.take_edge(&Command::LoadMap(game.map.clone()))?;
        fresh.take_edge(&Command::ValidateMap(game.strictness)).map_err(|mut cause| {
            if let Cause::InvalidMap(invalid) = &mut cause {
                invalid.new_game = Some(game.map.clone());
            }
            cause
        })?;
        for &control in &game.controls {
            fresh.take_edge(&Command::AddPlayer(fresh.position.players().unnamed(control)))?;
        }
        fresh.take_edge(&Command::AssignCountries)?;
        fresh.take_edge(&Command::IssueOrder(None))?;
        *self.position = position;
        Ok(())
    }

    fn end_turn(&mut self) -> Result<(), Cause> {
        self.reach_execution()?;
        self.take_edge(&Command::EndExecOrders)?;
        if self.position.state == State::AssignReinforcement {
            self.take_edge(&Command::IssueOrder(None))?;
        }
        Ok(())
    }

    /// Plays turn after turn. Only the last is reported in full.
    fn watch(&mut self, turns: u64) -> Result<(), Cause> {
        if !(1..=MAX_WATCHED_TURNS).contains(&turns) {
            return Err(Cause::TurnsOutOfRange { max: MAX_WATCHED_TURNS });
        }
        let affordable = MAX_WATCHED_WORK.div_ceil(self.position.map().map_or(1, Map::len) as u64);
        for left in (0..turns.min(affordable)).rev() {
            let earlier_events = self.cx.events.len();
            self.end_turn()?;
            if left == 0 || self.position.state == State::Win {
                break;
            }
            self.cx.events.truncate(earlier_events);
            let war = &self.position.game_mut()?.war;
            let held = |player| (player, war.board().standing(player).territories);
            let territories = war.survivors().map(held).collect();
            self.cx.emit(Event::TurnSkipped { next_turn: war.turn(), territories });
        }
        Ok(())
    }

    fn reach_execution(&mut self) -> Result<(), Cause> {
        if self.position.state == State::AssignReinforcement {
            self.take_edge(&Command::IssueOrder(None))?;
        }
        if self.position.state == State::IssueOrders {
            self.take_edge(&Command::EndIssueOrders)?;
        }
        Ok(())
    }
}
