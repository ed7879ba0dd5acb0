//! `gameboard othello openings`: what was played from a position, in files of games.

use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;
use serde_json::json;

use super::replay::read_games;
use crate::games::othello::explorer::{self, PositionQuery};
use crate::games::othello::notation::{self, ReplayError};
use crate::games::othello::{Position, Square};
use crate::output::{CliOutput, Status};
use crate::text::{FileError, Source};

/// Count the next moves in files of games, with their results, across symmetries and transpositions
#[derive(clap::Args)]
#[command(after_help = "Where the position is symmetric, moves that are the same but for that \
    symmetry are counted together, under the one that the files have most often.")]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count from the position after these moves, such as f5d6
    #[arg(long, value_name = "MOVES", value_parser = position_after)]
    after: Option<Position>,
}

fn position_after(moves: &str) -> Result<Position, ReplayError> {
    Ok(notation::read_moves(moves).replay()?.position)
}

pub fn run(args: &Args, out: &mut CliOutput) -> Result<Status> {
    let mut query = PositionQuery::new(args.after.unwrap_or(Position::START));
    for file in &args.files {
        let counted = Source::from_argument(file).map_err(Into::into);
        if let Err(error) = counted.and_then(|source| count(&source, &mut query, out)) {
            out.refuse(&error.downcast::<FileError>()?)?;
        }
    }
    if !out.json {
        writeln!(out, "Move    Games  Black won    Drawn  White won")?;
    }
    for next in query.next_moves() {
        let (name, counts) = (next.square.to_string(), next.counts);
        let same: Vec<_> = next.equivalents.iter().map(Square::to_string).collect();
        if out.json {
            out.object(&json!({
                "move": name, "games": counts.games, "black_wins": counts.black_wins,
                "draws": counts.draws, "white_wins": counts.white_wins, "equivalent": same,
            }))?;
        } else {
            let same = (!same.is_empty()).then(|| format!("  with {}", same.join(", ")));
            let (black, draws, white) = (counts.black_wins, counts.draws, counts.white_wins);
            let results = format!("{black:11}{draws:9}{white:11}");
            writeln!(out, "{name}{:11}{results}{}", counts.games, same.unwrap_or_default())?;
        }
    }
    Ok(out.status())
}

fn count(source: &Source, query: &mut PositionQuery, out: &mut CliOutput) -> Result<()> {
    for (parsed, number) in read_games(source, out)?.zip(1..) {
        let game = explorer::pack(&parsed, source, number);
        out.warn(parsed.warning(source, number))?;
        match game.fault() {
            Some(fault) => out.refuse(fault)?,
            None => _ = query.add(&game),
        }
    }
    Ok(())
}
