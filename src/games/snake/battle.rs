//! A battle: rounds in an arena until one snake has won enough of them.

mod notation;
mod setup;

use rand::RngExt;

use super::computer::Skill;
use super::game::{MAX_RUN, SnakeGame};
use super::options::{Level, Wins};
use super::rules::arena::{Arena, Incident, RoundResult};
use super::rules::{Cell, Direction, SnakeError};
use crate::session::{Dice, Game, InputError, MoveInputs, Reply, Seat, Viewer};
pub use notation::snake_name;
pub use setup::{BattleSetup, BattleSetupError, DEFAULT_WINS, MAX_AT_KEYBOARD, Player};

/// Who plays the snake of someone who has gone.
const STAND_IN: Skill = Skill::Medium;

pub struct Battle {
    /// In the order of the arena's snakes, and of the seats.
    pub entrants: Vec<Entrant>,
    pub arena: Arena,
    /// Counted from 1.
    pub round: u32,
    pub wins_needed: Wins,
    pub level: Level,
}

/// One seat of a battle.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub player: Player,
    pub wins: usize,
    pub has_resigned: bool,
    /// Whether they have asked to start since the last step.
    pub is_ready: bool,
}

impl Entrant {
    pub fn is_playing_person(&self) -> bool {
        self.player == Player::Person && !self.has_resigned
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BattleCommand {
    /// From 1 to [`MAX_RUN`] steps, with a direction for each snake that is in the round.
    Go {
        directions: Vec<Option<Direction>>,
        steps: u16,
    },
    NextRound,
    /// These three are for the seat that gives them.
    Ready,
    Resign,
    HandOver,
}

/// Snakes are known by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleEvent {
    Incident(usize, Incident),
    RoundEnded(RoundResult),
    Resigned(usize),
    Won(usize),
}

/// Why a move of a battle is refused.
#[derive(Debug, thiserror::Error)]
pub enum BattleError {
    #[error("the battle is over")]
    Over,
    #[error("expected go, round, ready, resign or computer")]
    NotAMove,
    #[error(
        "expected one of u, d, l and r for each snake, or - for one that is out, and from 1 to \
         {MAX_RUN} steps"
    )]
    NotAStep,
    #[error("the round is over; expected \"round\"")]
    RoundOver,
    #[error("the round is not over")]
    RoundGoesOn,
    #[error("no person is playing in that seat")]
    NoPerson,
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Food(#[from] SnakeError),
}

impl Battle {
    /// The snake that has won enough rounds, or that is left after the others have resigned.
    pub fn winner(&self) -> Option<usize> {
        let mut staying = self.entrants.iter().enumerate().filter(|(_, one)| !one.has_resigned);
        let is_alone = staying.clone().count() == 1;
        staying
            .find(|(_, one)| is_alone || one.wins >= self.wins_needed.get())
            .map(|(index, _)| index)
    }

    /// A new battle like this one.
    pub fn setup(&self) -> BattleSetup {
        let players = self.entrants.iter().map(|entrant| entrant.player).collect();
        BattleSetup { players, wins: self.wins_needed, level: self.level }
    }

    /// The seats of the people who are still in the battle.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        let indexes = 0..self.entrants.len();
        indexes.filter(|&index| self.entrants[index].is_playing_person()).map(Seat::new)
    }

    fn go(
        &mut self,
        directions: &[Option<Direction>],
        steps: u16,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Vec<BattleEvent>, BattleError> {
        let alive = self.arena.snakes().iter().map(|snake| snake.is_alive());
        if self.arena.result().is_some() {
            return Err(BattleError::RoundOver);
        } else if !alive.eq(directions.iter().map(Option::is_some)) {
            return Err(BattleError::NotAStep);
        }
        self.entrants.iter_mut().for_each(|entrant| entrant.is_ready = false);
        let mut events = Vec::new();
        for _ in 0..steps {
            let incidents = self.arena.step(|index| directions[index].unwrap_or(Direction::Up));
            events
                .extend(incidents.into_iter().map(|(index, it)| BattleEvent::Incident(index, it)));
            if self.arena.result().is_some() {
                events.extend(self.end_round());
                break;
            }
            while self.arena.wants_food() {
                let cell = inputs.value("food", |dice| random_free_cell(&self.arena, dice))?;
                self.arena.place_food(cell)?;
            }
        }
        Ok(events)
    }

    /// Counts the round, if it has a result.
    fn end_round(&mut self) -> Option<BattleEvent> {
        let result = self.arena.result()?;
        if let RoundResult::Won(index) = result {
            self.entrants[index].wins += 1;
        }
        Some(BattleEvent::RoundEnded(result))
    }

    fn next_round(&mut self) -> Result<(), BattleError> {
        self.arena.result().ok_or(BattleError::RoundGoesOn)?;
        self.round += 1;
        self.arena = Arena::new(self.entrants.len());
        for (index, _) in self.entrants.iter().enumerate().filter(|(_, one)| one.has_resigned) {
            self.arena.withdraw(index);
        }
        Ok(())
    }

    fn resign(&mut self, seat: Seat) -> Result<Vec<BattleEvent>, BattleError> {
        self.person(seat)?.has_resigned = true;
        let mut events = vec![BattleEvent::Resigned(seat.index())];
        if self.arena.result().is_none() {
            self.arena.withdraw(seat.index());
            events.extend(self.end_round());
        }
        Ok(events)
    }

    fn person(&mut self, seat: Seat) -> Result<&mut Entrant, BattleError> {
        let entrant = self.entrants.get_mut(seat.index());
        entrant.filter(|entrant| entrant.is_playing_person()).ok_or(BattleError::NoPerson)
    }
}

/// Where the next food goes, in an arena that wants some.
pub fn random_free_cell(arena: &Arena, dice: &mut Dice) -> Cell {
    let free = arena.free_cells();
    free[dice.random_range(0..free.len())]
}

impl Game for Battle {
    const ID: &'static str = SnakeGame::ID;

    type Setup = BattleSetup;
    type Command = BattleCommand;
    type Event = BattleEvent;
    type Error = BattleError;
    type View<'a> = &'a Self;

    fn start(BattleSetup { players, wins, level }: BattleSetup) -> Self {
        let entrant = |&player| Entrant { player, wins: 0, has_resigned: false, is_ready: false };
        Self {
            entrants: players.iter().map(entrant).collect(),
            arena: Arena::new(players.len()),
            round: 1,
            wins_needed: wins,
            level,
        }
    }

    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }

    fn play(
        &mut self,
        seat: Seat,
        command: &BattleCommand,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<BattleEvent>, BattleError> {
        if self.is_finished() {
            return Err(BattleError::Over);
        }
        let mut events = Vec::new();
        match command {
            BattleCommand::Go { directions, steps } => {
                events = self.go(directions, *steps, inputs)?
            }
            BattleCommand::NextRound => self.next_round()?,
            BattleCommand::Ready => self.person(seat)?.is_ready = true,
            BattleCommand::Resign => events = self.resign(seat)?,
            BattleCommand::HandOver => self.person(seat)?.player = Player::Computer(STAND_IN),
        }
        events.extend(self.winner().map(BattleEvent::Won));
        Ok(Reply::moved(events))
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn can_undo(&self) -> bool {
        false
    }

    fn is_finished(&self) -> bool {
        self.winner().is_some()
    }
}
