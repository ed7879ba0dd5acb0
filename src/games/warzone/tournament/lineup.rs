//! Who plays in a tournament: strategies, and the programs that the command line names.

use std::time::Duration;

use super::error::TournamentError;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::games::warzone::warlight::{Contestant, DEFAULT_TIME_BANK_MS, Program};

const MAX_TIME_BANK_MS: u64 = 3_600_000;

/// The flags that only the command line has. The console's parser lacks them, and so can start no
/// program.
#[derive(clap::Args, Default)]
pub struct BotArgs {
    /// Seat a program that speaks the Warlight protocol, in a game of two under the warlight rules
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = Program::from_command_line)]
    programs: Vec<Program>,
    /// A program's time bank, in milliseconds
    #[arg(
        long,
        value_name = "MS",
        requires = "programs",
        default_value_t = DEFAULT_TIME_BANK_MS,
        value_parser = clap::value_parser!(u64).range(1..=MAX_TIME_BANK_MS),
    )]
    time_bank: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrant {
    Computer(Strategy),
    /// By its place among the programs.
    Program(usize),
}

pub struct Lineup {
    pub(super) seats: Vec<Entrant>,
    programs: Vec<Program>,
    pub(super) time_bank: Duration,
}

impl Lineup {
    /// Seats those that `names` list, and then any program that they leave out.
    pub(super) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        bots: &BotArgs,
    ) -> Result<Self, TournamentError> {
        let programs = bots.programs.clone();
        let program =
            |name: &str| programs.iter().position(|it| it.name.eq_ignore_ascii_case(name));
        for (place, Program { name, .. }) in programs.iter().enumerate() {
            let is_reserved = strategy(name).is_ok() || name.eq_ignore_ascii_case(DRAW);
            if is_reserved || program(name) != Some(place) {
                return Err(TournamentError::BotNameTaken(name.clone()));
            }
        }
        let entrant = |name| match program(name) {
            Some(place) => Ok(Entrant::Program(place)),
            None => strategy(name).map(Entrant::Computer),
        };
        let mut seats = names.map(entrant).collect::<Result<Vec<_>, _>>()?;
        let all = (0..programs.len()).map(Entrant::Program);
        seats.extend(Vec::from_iter(all.filter(|program| !seats.contains(program))));
        match seats.len() {
            2 => {}
            count if !programs.is_empty() => return Err(TournamentError::BotPlayerCount(count)),
            3..=MAX_PLAYERS => {}
            count => return Err(TournamentError::PlayerCount(count)),
        }
        Ok(Self { seats, programs, time_bank: Duration::from_millis(bots.time_bank) })
    }

    pub(super) fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    pub(super) fn name(&self, entrant: Entrant) -> &str {
        match entrant {
            Entrant::Computer(strategy) => strategy.name(),
            Entrant::Program(place) => &self.programs[place].name,
        }
    }

    pub(super) fn contestants(&self) -> Vec<Contestant<'_>> {
        let contestants = self.seats.iter().map(|&entrant| match entrant {
            Entrant::Computer(strategy) => Contestant::Computer(strategy),
            Entrant::Program(place) => Contestant::Program(&self.programs[place]),
        });
        contestants.collect()
    }
}

/// What the tables have in place of a winner's name.
pub const DRAW: &str = "draw";

pub fn strategy(word: &str) -> Result<Strategy, TournamentError> {
    let found = Strategy::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word));
    found.ok_or_else(|| TournamentError::UnknownStrategy(word.to_owned()))
}
