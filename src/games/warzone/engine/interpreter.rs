//! Runs one command: the work behind each edge, and the shorthands that take several edges.

use super::answers;
use super::context::CommandContext;
use super::error::Cause;
use super::event::{Answer, Event};
use super::lists;
use super::position::{Position, Stage};
use super::setup;
use super::view::View;
use crate::games::warzone::machine::{Edge, State, Trigger};
use crate::games::warzone::map::Map;
use crate::games::warzone::notation::{Command, NewGame, NewPlayer, Verb};
use crate::games::warzone::players::{Control, Player};
use crate::games::warzone::rules::PlayerId;
use crate::session::Seat;

pub const MAX_WATCHED_TURNS: u64 = 1000;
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
        let is_last_turn = self.position.game().is_some_and(|game| game.war.is_last_turn());
        match *command {
            Command::LoadMap(ref name) => setup::load_map(self.position, name, None, self.cx)?,
            Command::ReloadMap(ref file) => {
                setup::load_map(self.position, &file.name, Some(&file.lines), self.cx)?
            }
            Command::ValidateMap(strictness) => {
                setup::validate_map(self.position, strictness, self.cx)?
            }
            Command::AddPlayer(ref player) => {
                setup::add_player(self.position, player.clone(), self.cx)?
            }
            Command::AssignCountries => setup::deal(self.position, self.cx)?,
            Command::IssueOrder(Some(order)) => {
                lists::list_order(self.position.game_mut()?, seat, order, self.cx)?;
            }
            Command::IssueOrder(None) if self.position.state == State::IssueOrders => {
                lists::list_suggestion(self.position.game_mut()?, seat, self.cx)?;
            }
            Command::IssueOrder(None) => self.position.game_mut()?.invite_orders(self.cx),
            Command::EndIssueOrders => lists::close_orders(self.position.game_mut()?, self.cx)?,
            Command::ExecOrder => self.position.game_mut()?.run_one(seat, self.cx)?,
            Command::EndExecOrders => self.position.game_mut()?.finish_turn(self.cx)?,
            Command::Win => self.position.game_mut()?.end(self.cx),
            Command::Play => {
                *self.position = Position::default();
                self.cx.emit(Event::Cleared);
            }
            Command::End => self.cx.emit(Event::Ended),
            Command::Order(order) => self.take_edge(&Command::IssueOrder(Some(order)))?,
            Command::New(ref game) => self.new_game(game)?,
            Command::Rules(None) => self.cx.answer(seat, Answer::Rules),
            Command::Rules(Some(rules)) => setup::set_rules(self.position, rules, self.cx)?,
            Command::Resign => self.resign()?,
            Command::Rematch => self.rematch()?,
            Command::Draw => self.position.game_mut()?.draw_for_practice(seat, self.cx)?,
            Command::EndTurn => self.end_turn()?,
            Command::Watch { turns } => self.watch(turns)?,
            Command::Call => self.call()?,
            Command::Move { from, to } => {
                lists::move_order(self.position.game_mut()?, seat, from, to, self.cx)?;
            }
            Command::Remove(place) => {
                lists::remove_order(self.position.game_mut()?, seat, place, self.cx)?
            }
            Command::Done => self.position.game_mut()?.pass_keyboard(seat, self.cx),
            Command::Strategy { player, control } => self.set_control(player, control)?,
            Command::Ready => self.position.game_mut()?.set_ready(seat, true)?,
            Command::Reopen => self.position.game_mut()?.set_ready(seat, false)?,
            Command::Rename(ref name) => self.position.game_mut()?.rename(seat, name)?,
            Command::TurnTime { seconds } => self.position.game_mut()?.turn_seconds = seconds,
            Command::Query(query) => {
                let view = View::new(self.position, seat.into());
                self.cx.answer(seat, answers::answer(view, query)?);
            }
        }
        if let Verb::Table(_) = command.verb() {
            self.cx.emit(Event::TableChanged);
        }
        let ran_orders = matches!(command, Command::ExecOrder | Command::EndExecOrders);
        let is_decided = self.position.game().is_some_and(|game| game.war.is_decided());
        if ran_orders && is_decided || is_last_turn && *command == Command::EndExecOrders {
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
        let mut position = Position { rules: game.rules, ..Position::default() };
        let mut fresh = Interpreter::new(&mut position, self.seat, self.cx);
        fresh.take_edge(&Command::LoadMap(game.map.clone()))?;
        fresh.take_edge(&Command::ValidateMap(game.strictness)).map_err(|mut cause| {
            if let Cause::InvalidMap(invalid) = &mut cause {
                invalid.new_game = Some(game.map.clone());
            }
            cause
        })?;
        let reserved = Vec::from_iter(game.players.iter().filter_map(|it| it.name.as_deref()));
        for &NewPlayer { ref name, control } in &game.players {
            let name =
                name.clone().unwrap_or_else(|| fresh.position.players().free_name(&reserved));
            fresh.take_edge(&Command::AddPlayer(Player { name, control }))?;
        }
        fresh.take_edge(&Command::AssignCountries)?;
        fresh.take_edge(&Command::IssueOrder(None))?;
        *self.position = position;
        Ok(())
    }

    fn rematch(&mut self) -> Result<(), Cause> {
        let mut position = Position { state: State::Win, ..Position::default() };
        let mut fresh = Interpreter::new(&mut position, self.seat, self.cx);
        fresh.take_edge(&Command::Play)?;
        for step in setup::rematch_commands(self.position) {
            fresh.take_edge(&step)?;
        }
        *self.position = position;
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Cause> {
        let game = self.position.game_mut()?;
        game.resign(self.seat, self.cx)?;
        if game.war.is_decided() { self.call() } else { Ok(()) }
    }

    fn call(&mut self) -> Result<(), Cause> {
        self.reach_execution()?;
        self.take_edge(&Command::Win)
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
            let territories = war.survivors().filter(|_| war.fog().is_clear()).map(held).collect();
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
