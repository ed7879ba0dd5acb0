//! `gameboard connect`, and its commands `solve` and `best`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use color_eyre::Result;
use color_eyre::eyre::eyre;
use serde_json::json;

use super::computer::{Computer, Level};
use super::file;
use super::notation::{self, ListedGame};
use super::rules::{Board, GridSize, MAX_PLAYERS, Rules, RulesError};
use super::setup::{Player, Setup};
use super::solver::{Position, PositionError, Solver};
use crate::output::{CliOutput, Status};
use crate::text::{FileError, Line, LineReader, Text, excerpt};

/// Connect 4, and ConnectN for two or three players
#[derive(clap::Args)]
pub struct Args {
    /// Play for N in a row, from 3 to 6, against two computers
    #[arg(value_name = "N", value_parser = parse_length, allow_negative_numbers = true)]
    length: Option<usize>,
    /// The number of players
    #[arg(long, value_name = "2|3", value_parser = parse_players, global = true)]
    players: Option<usize>,
    /// The columns and rows of the grid, from 4x4 to 20x12 [default: 7x6]
    #[arg(long, value_name = "WxH", global = true)]
    size: Option<GridSize>,
    #[command(subcommand)]
    command: Option<Subcommand>,
}

/// Connect 4, or ConnectN for two or three players
#[derive(clap::Args)]
pub struct ServeArgs {
    /// Play for N in a row, from 3 to 6
    #[arg(value_name = "N", value_parser = parse_length, default_value = "4")]
    length: usize,
    /// The number of players; the computer has the seats that no guest takes
    #[arg(long, value_name = "2|3", value_parser = parse_players)]
    players: Option<usize>,
    /// The columns and rows of the grid, from 4x4 to 20x12
    #[arg(long, value_name = "WxH", default_value_t)]
    size: GridSize,
    /// How well the computer plays
    #[arg(long, default_value = "medium", ignore_case = true, value_parser = level_parser())]
    level: Level,
}

impl ServeArgs {
    pub fn setup(&self, guests: usize) -> Result<Setup> {
        let players = self.players.unwrap_or(guests.clamp(2, MAX_PLAYERS));
        if guests > players {
            return Err(CliOutput::wrong_usage(format!(
                "this game has seats for {players} guests"
            )));
        }
        let player =
            |seat| if seat < guests { Player::Human } else { Player::Computer(self.level) };
        let rules =
            Rules::new(self.length, players)?.on(self.size).map_err(CliOutput::wrong_usage)?;
        Ok(Setup { rules, players: std::array::from_fn(player), ..Setup::BETWEEN_PEOPLE })
    }
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Print the exact score of each move string in a file
    Solve {
        /// One move string on each line; a score after it is ignored
        file: PathBuf,
        #[command(flatten)]
        options: SolveOptions,
    },
    /// Print the column that the computer would play
    Best {
        /// The columns played so far, such as 4453
        moves: Option<String>,
        /// How well to play
        #[arg(long, default_value = "perfect", ignore_case = true, value_parser = level_parser())]
        level: Level,
    },
}

#[derive(clap::Args)]
struct SolveOptions {
    /// Search even the positions that are in the opening book
    #[arg(long)]
    no_book: bool,
    /// Empty the table before each position; that is not timed
    #[arg(long)]
    cold: bool,
    /// How many threads share each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

fn parse_length(typed: &str) -> Result<usize, RulesError> {
    Ok(Rules::new(typed.parse().map_err(|_| RulesError::Length)?, 2)?.length())
}

fn parse_players(typed: &str) -> Result<usize, RulesError> {
    Ok(Rules::new(4, typed.parse().map_err(|_| RulesError::Players)?)?.players())
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()))
        .try_map(|name| Level::named(&name).ok_or("there is no such level"))
}

impl Args {
    /// The rules that the arguments ask for, if they name any.
    pub fn rules(&self) -> Result<Option<Rules>> {
        let rules = match (self.length, self.players) {
            (None, None) if self.size.is_none() => return Ok(None),
            (None, None) => Rules::CLASSIC,
            (length, players) => Rules::new(length.unwrap_or(4), players.unwrap_or(3))?,
        };
        rules.on(self.size.unwrap_or_default()).map(Some).map_err(CliOutput::wrong_usage)
    }

    pub fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        self.command.as_ref().map(|command| {
            let rules = self.rules()?.unwrap_or(Rules::CLASSIC);
            match command {
                Subcommand::Solve { file, options } if rules == Rules::CLASSIC => {
                    solve(file, options, out)
                }
                Subcommand::Solve { .. } => Err(CliOutput::wrong_usage(PositionError::OtherRules)),
                Subcommand::Best { moves, level } => {
                    best(rules, moves.as_deref().unwrap_or_default(), *level, out)
                }
            }
        })
    }
}

fn solve(path: &Path, options: &SolveOptions, out: &mut CliOutput) -> Result<Status> {
    let mut input = LineReader::from_argument(path)?;
    let mut solver = Solver::new().with_book(!options.no_book).with_threads(options.threads.into());
    solver.clear();
    let mut is_empty = true;
    for text in input.by_ref() {
        let text = text?;
        let progress = out.progress(text.content().count() as u64);
        for line in progress.wrap_iter(text.content()) {
            is_empty = false;
            let (listed, position) = match read_position(line, &text) {
                Ok(read) => read,
                Err(problem) => {
                    progress.suspend(|| out.refuse(&problem))?;
                    continue;
                }
            };
            if options.cold {
                solver.clear();
            }
            let nodes_before = solver.nodes();
            let start = Instant::now();
            let score = solver.solve(&position);
            let seconds = start.elapsed().as_secs_f64();
            let nodes = solver.nodes() - nodes_before;
            let ListedGame { moves, doubtful_score } = listed;
            let wrong = doubtful_score.filter(|&given| i32::from(given) != score);
            let warning = wrong.map(|given| text.error(Some(line.number), file::score_note(given)));
            progress.suspend(|| -> io::Result<()> {
                if out.json {
                    out.object(&json!({
                        "moves": moves, "score": score, "nodes": nodes, "seconds": seconds,
                    }))?;
                } else {
                    writeln!(out, "{moves} {score}")?;
                }
                out.warn(warning.as_ref().map(FileError::to_string))?;
                out.flush()
            })?;
        }
    }
    if is_empty {
        return Err(input.error("no position was found; expected moves such as 4453").into());
    }
    Ok(out.status())
}

fn read_position(line: Line<'_>, text: &Text) -> Result<(ListedGame, Position), FileError> {
    let at_line = |cause| text.error(Some(line.number), cause);
    let listed =
        notation::listed(line.text).map_err(|cause| at_line(in_moves(line.text, cause)))?;
    let position = listed
        .moves
        .parse::<Position>()
        .map_err(|cause| at_line(in_moves(&listed.moves, cause)))?;
    Ok((listed, position))
}

fn best(rules: Rules, moves: &str, level: Level, out: &mut CliOutput) -> Result<Status> {
    let columns =
        notation::moves_on(moves, rules.size()).map_err(|cause| eyre!(in_moves(moves, cause)))?;
    let board =
        Board::from_moves(rules, &columns).map_err(|cause| eyre!(in_moves(moves, cause)))?;
    let column = Computer::new().choose(&board, level, out.seed);
    let column = 1 + column.ok_or_else(|| eyre!(in_moves(moves, PositionError::Finished)))?;
    if out.json {
        out.object(&json!({ "moves": moves, "level": level.name(), "column": column }))?;
    } else {
        writeln!(out, "{column}")?;
    }
    Ok(Status::Fine)
}

fn in_moves(moves: &str, cause: impl Display) -> String {
    format!("in \"{}\", {cause}", excerpt(moves))
}
