//! Warzone at a table: the referee, who ends each turn when everyone is ready or the time is up.

mod args;

use std::time::{Duration, Instant};

use color_eyre::Result;

use super::engine::{EmptySetup, Engine, GameView, join_names};
use super::notation::{Command, Verb};
use super::players::{Control, Player};
use super::rules::{Order, PlayerId};
use super::screen::WarzoneScreen;
use super::table_seat::{TableSeat, TurnClock};
use crate::runtime::Task;
use crate::screen::{Context, TablePlan};
use crate::session::{Game, Seat, Session, SessionHandle};
use crate::table::{Roster, SeatState, SeatStatus, TableGame};
use crate::text::{Note, Tone};
use args::ServeArgs;

pub struct WarzoneTable {
    session: SessionHandle<Engine>,
    roster: Roster,
    clock: TurnClock,
    planning: Option<Planning>,
    /// The time of the last update.
    updated: Instant,
}

/// The computers at work on their lists. They begin again whenever a human leaves the game.
struct Planning {
    turn: u32,
    humans: usize,
    /// `None` once they have finished.
    task: Option<Task<()>>,
}

impl WarzoneTable {
    /// `None` once the game is over.
    fn in_turn<T>(&self, look: impl FnOnce(GameView<'_>) -> T) -> Option<T> {
        let guard = self.session.borrow();
        let view = guard.public_view();
        view.game().filter(|_| view.is_taking_orders()).map(look)
    }

    /// Gives players the names of their people. One that is taken, as by a computer, is refused.
    /// So of those who share the host's keyboard, only one gets the host's name.
    fn follow_names(&mut self) {
        let names = self.in_turn(|game| {
            let chosen = |player: PlayerId| self.roster.name(player.seat());
            let names =
                game.players().ids().filter_map(|id| Some((id, chosen(id)?.replace('"', "'"))));
            Vec::from_iter(names.filter(|(player, name)| game.name(*player) != name))
        });
        for (player, name) in names.into_iter().flatten() {
            let _ = self.session.join(player.seat()).play(&Command::Rename(name));
        }
    }

    /// The clock waits until everyone is here or someone is ready, so an empty table stands still.
    fn start_clock(&self, game: GameView<'_>, now: Instant) {
        let is_everyone_here = game.humans_left().all(|human| !self.roster.is_away(human.seat()));
        let is_anyone_ready = game.writing().count() < game.humans_left().count();
        if self.clock.get().is_none()
            && game.turn_seconds() > 0
            && (is_everyone_here || is_anyone_ready)
        {
            self.clock.set(now.checked_add(Duration::from_secs(game.turn_seconds())));
        }
    }

    /// Has the computers write their lists on another thread, unless they are doing so.
    fn start_planning(&mut self, cx: &Context) {
        let planning = self.in_turn(|game| {
            let (turn, humans) = (game.turn(), game.humans_left().count());
            if self.planning.as_ref().is_some_and(|it| (it.turn, it.humans) == (turn, humans)) {
                return None;
            }
            let plans = game.await_computers(&self.session.dice());
            Some(Planning { turn, humans, task: Some(cx.tasks.spawn(cx.now, |_| plans())) })
        });
        if let Some(planning) = planning.flatten() {
            self.planning = Some(planning);
        }
    }

    fn has_planned(&mut self, cx: &Context) -> bool {
        self.planning.as_mut().is_some_and(|planning| {
            planning.task.take_if(|task| cx.tasks.wait(task, Duration::ZERO).is_some());
            planning.task.is_none()
        })
    }

    /// Fills up short rankings in the order of the offers, where the expert's help would be a hint.
    fn complete_rankings(&self) {
        let humans = self.in_turn(|game| Vec::from_iter(game.humans_left()));
        for human in humans.into_iter().flatten() {
            let mut seat = self.session.join(human.seat());
            let missing = seat.borrow().view().game().map(|game| {
                let (listed, needed) = (game.listed(), game.starts() * game.players().len());
                let picks = game.offers().iter().map(|&offer| Order::Pick(offer));
                let unranked = picks.filter(|pick| !listed.contains(pick));
                Vec::from_iter(unranked.take(needed.saturating_sub(listed.len())))
            });
            for pick in missing.into_iter().flatten() {
                let _ = seat.play(&Command::Order(pick));
            }
        }
    }

    /// Runs the turn, and says what is unusual about it.
    fn end_turn(&mut self) -> Option<Note> {
        let late = self.in_turn(|game| join_names(game.writing().map(|human| game.name(human))))?;
        let is_deserted = self.session.borrow().view().accepts(Verb::Call);
        if !self.roster.allows_hints() {
            self.complete_rankings();
        }
        self.clock.set(None);
        let command = if is_deserted { Command::Call } else { Command::EndTurn };
        let text = match self.session.play(&command) {
            Err(refusal) => format!("The turn cannot run. {}", refusal.cause),
            Ok(()) if is_deserted => "No human is left, so the game is called.".to_owned(),
            Ok(()) if late.is_empty() => return None,
            Ok(()) => format!("Time is up for {late}."),
        };
        Some(Note::new(Tone::Warning, text))
    }
}

impl TableGame for WarzoneTable {
    type Game = Engine;
    type Screen = WarzoneScreen;
    type Args = ServeArgs;

    fn plan(args: &ServeArgs, guests: usize, seed: u64) -> Result<TablePlan> {
        args.plan(guests, seed)
    }

    fn new(session: SessionHandle<Engine>, roster: Roster, cx: &mut Context) -> Self {
        let mut table =
            Self { session, roster, clock: TurnClock::default(), planning: None, updated: cx.now };
        table.follow_names();
        table
    }

    fn screen(&self, session: SessionHandle<Engine>, cx: &mut Context) -> WarzoneScreen {
        let seat = TableSeat::new(&session, self.roster.allows_hints(), self.clock.clone());
        WarzoneScreen::at_table(seat, cx)
    }

    fn seats(&self) -> Vec<SeatStatus> {
        let writing = self.in_turn(|game| Vec::from_iter(game.writing())).unwrap_or_default();
        let guard = self.session.borrow();
        let players = guard.public_view().players();
        let status = |player: PlayerId| SeatStatus {
            label: format!("Player {}", player.index() + 1),
            state: match players[player].control {
                Control::Computer(_) => SeatState::Computer,
                Control::Human if writing.contains(&player) => SeatState::ToMove,
                Control::Human => SeatState::Waiting,
            },
        };
        players.ids().map(status).collect()
    }

    fn update(&mut self, cx: &mut Context) -> Vec<Note> {
        self.follow_names();
        self.start_planning(cx);
        let is_late = self.clock.get().is_some_and(|end| end <= cx.now);
        let is_due = self.in_turn(|game| is_late || game.writing().next().is_none()) == Some(true);
        let note = if is_due && self.has_planned(cx) { self.end_turn() } else { None };
        self.start_planning(cx);
        if self.in_turn(|game| self.start_clock(game, cx.now)).is_none() {
            self.clock.set(None);
        }
        self.updated = cx.now;
        self.session.take_updates();
        Vec::from_iter(note)
    }

    /// Once the time is up, only the computers are waited for, and they wake the loop themselves.
    fn deadline(&self) -> Option<Instant> {
        self.clock.get().filter(|&end| end > self.updated)
    }

    fn resignation(&self, seat: Seat) -> Option<Command> {
        let is_in = self.in_turn(|game| game.humans_left().any(|human| human.seat() == seat))?;
        is_in.then_some(Command::Resign)
    }

    fn handover(&self, seat: Seat) -> Option<Command> {
        let player =
            self.in_turn(|game| game.humans_left().find(|human| human.seat() == seat))??;
        Some(Command::Strategy { player, control: Control::OPPONENT })
    }

    fn rematch(&self, seed: u64) -> Session<Engine> {
        let guard = self.session.borrow();
        let mut commands = guard.view().rematch_commands();
        // They keep the names that they have now, and a seat that was handed over is a person's again.
        let players = guard.view().players();
        let mut joining = Vec::from_iter(commands.iter_mut().filter_map(|command| match command {
            Command::AddPlayer(player) => Some(player),
            _ => None,
        }));
        let seated = joining.iter().zip(players.ids());
        let mut next =
            Vec::from_iter(seated.map(|(dealt, id)| Player {
                name: players[id].name.clone(),
                control: dealt.control,
            }));
        next.rotate_left(1);
        for (place, player) in joining.iter_mut().zip(next) {
            **place = player;
        }
        let seconds = guard.view().game().map_or(0, GameView::turn_seconds);
        commands.extend((seconds > 0).then_some(Command::TurnTime { seconds }));
        let mut session = Session::<Engine>::new(EmptySetup, seed);
        for command in commands {
            let seat = session.game().acting_seat();
            session
                .play(seat, &command)
                .expect("the same map, players and rules were accepted before");
        }
        session
    }
}

#[cfg(all(test, feature = "ssh"))]
mod tests;
