//! Asks the players of one game for their orders. If either is a program, the game is one of two
//! under the `warlight` rules.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use rand::seq::IndexedRandom;

use super::answer::{Numbering, Phase};
use super::message::Message;
use super::program::{Forfeit, Program, RunningProgram};
use super::reports::Reports;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Order, PlayerId, War, place_holder};
use crate::session::Dice;

/// A program that repeats a fault in every round would bury everything else.
const MAX_WARNINGS: u32 = 3;

#[derive(Clone, Copy)]
pub enum Contestant<'a> {
    Computer(Strategy),
    Program(&'a Program),
}

enum Player<'a> {
    Computer(Strategy),
    Program(Box<ProgramPlayer<'a>>),
}

/// Dropping it ends the programs.
pub struct Referee<'a> {
    players: Vec<Player<'a>>,
    numbering: Numbering,
}

impl<'a> Referee<'a> {
    /// Starts the programs, and tells them of `war`, which has just begun. `warn` gets each fault.
    pub fn start(
        war: &War,
        contestants: &[Contestant<'a>],
        max_rounds: u32,
        time_bank: Duration,
        warn: &'a dyn Fn(String),
    ) -> io::Result<Self> {
        let numbering = Numbering::new(war.board().map(), 1..);
        let players =
            PlayerId::all(contestants.len()).zip(contestants).map(|(player, &contestant)| {
                Ok(match contestant {
                    Contestant::Computer(strategy) => Player::Computer(strategy),
                    Contestant::Program(program) => {
                        let mut running = program.start(time_bank)?;
                        running
                            .tell(Reports { war, numbering: &numbering, player }.setup(max_rounds));
                        let name = &program.name;
                        let program = ProgramPlayer { name, running, warn, warnings: 0, turn: 0 };
                        Player::Program(Box::new(program))
                    }
                })
            });
        Ok(Self { players: players.collect::<io::Result<_>>()?, numbering })
    }

    /// Collects and runs the orders of one turn. The error is a player who forfeits.
    pub fn play_orders(&mut self, war: &mut War, dice: &mut Dice) -> Result<(), PlayerId> {
        let computers = self.players.iter().map(|player| match player {
            Player::Computer(strategy) => Some(*strategy),
            Player::Program(_) => None,
        });
        if let Some(strategies) = computers.collect::<Option<Vec<_>>>() {
            war.play_orders(dice, |view, dice| strategies[view.player.index()].plan(view, dice));
            return Ok(());
        }
        let mut lists = match war.turn() {
            0 => self.picks(war, dice)?,
            _ => {
                let lists = PlayerId::all(2).map(|player| self.orders(war, player, dice));
                lists.collect::<Result<_, _>>()?
            }
        };
        war.play_orders(dice, |view, _| std::mem::take(&mut lists[view.player.index()]));
        Ok(())
    }

    /// A program picks one at a time from what is left. A computer goes by its ranking.
    fn picks(&mut self, war: &War, dice: &mut Dice) -> Result<Vec<Vec<Order>>, PlayerId> {
        let mut left = war.offers().to_vec();
        left.sort_unstable();
        let (mut lists, mut rankings) = (vec![Vec::new(); 2], [None, None]);
        for place in 0..war.picks_needed() {
            let player = place_holder(war.turn_order(), place, true);
            let pick = match &mut self.players[player.index()] {
                Player::Computer(strategy) => rankings[player.index()]
                    .get_or_insert_with(|| strategy.plan(&war.view(player), dice))
                    .iter()
                    .find_map(|order| order.place().filter(|offer| left.contains(offer))),
                Player::Program(program) => program.pick(&self.numbering, &left).ok_or(player)?,
            };
            if let Some(pick) = pick.or_else(|| left.choose(dice).copied()) {
                left.retain(|&other| other != pick);
                lists[player.index()].push(Order::Pick(pick));
            }
        }
        Ok(lists)
    }

    fn orders(
        &mut self,
        war: &War,
        player: PlayerId,
        dice: &mut Dice,
    ) -> Result<Vec<Order>, PlayerId> {
        match &mut self.players[player.index()] {
            Player::Computer(strategy) => Ok(strategy.plan(&war.view(player), dice)),
            Player::Program(program) => {
                program.orders(&Reports { war, numbering: &self.numbering, player }).ok_or(player)
            }
        }
    }
}

/// A program in one game, whose faults are reported as they happen. Each method gives `None` if
/// it forfeits.
struct ProgramPlayer<'a> {
    name: &'a str,
    running: RunningProgram,
    warn: &'a dyn Fn(String),
    warnings: u32,
    turn: u32,
}

impl ProgramPlayer<'_> {
    fn pick(&mut self, numbering: &Numbering, left: &[TerritoryId]) -> Option<Option<TerritoryId>> {
        let answer = self.ask(|time| Message::Pick { time, left: numbering.regions(left) })?;
        let pick = answer.map(|line| numbering.read_pick(&line, left)).transpose();
        Some(pick.unwrap_or_else(|error| {
            self.warn("gets a pick by lot", error);
            None
        }))
    }

    fn orders(&mut self, reports: &Reports<'_>) -> Option<Vec<Order>> {
        self.turn = reports.war.turn();
        self.running.tell(reports.round());
        let (name, mut orders) = (reports.name_of(reports.player), Vec::new());
        for phase in [Phase::Place, Phase::Attack] {
            let answer = self.ask(|time| match phase {
                Phase::Place => Message::GoPlace { time },
                Phase::Attack => Message::GoAttack { time },
            })?;
            for order in reports.numbering.read_orders(&answer.unwrap_or_default(), name, phase) {
                match order {
                    Ok(order) => orders.push(order),
                    Err(error) => self.warn("loses an order", error),
                }
            }
        }
        Some(orders)
    }

    /// The answer, if it came in time.
    fn ask(&mut self, request: impl FnOnce(u64) -> Message) -> Option<Option<String>> {
        let reply = self.running.ask(request).map_err(|cause| self.forfeit(&cause)).ok()?;
        if let Some(line) = reply.unasked {
            self.warn("is ignored", format!("it printed \"{line}\" without being asked"));
        }
        if reply.answer.is_none() {
            self.warn("passes", format!("no answer came in {} ms", reply.limit.as_millis()));
        }
        Some(reply.answer)
    }

    fn warn(&mut self, effect: &str, cause: impl Display) {
        self.warnings = self.warnings.saturating_add(1);
        if self.warnings <= MAX_WARNINGS {
            let is_last = self.warnings == MAX_WARNINGS;
            let rest = if is_last { " (its later faults in this game are not listed)" } else { "" };
            (self.warn)(format!("turn {}: {} {effect}: {cause}{rest}", self.turn, self.name));
        }
    }

    fn forfeit(&mut self, cause: &Forfeit) {
        let errors = self.running.last_errors();
        let errors = String::from_iter(errors.iter().map(|line| format!("\n  | {line}")));
        (self.warn)(format!("turn {}: {} forfeits: {cause}{errors}", self.turn, self.name));
    }
}
