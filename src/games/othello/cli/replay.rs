//! `gameboard othello replay`: every game in a file, checked, and written in another format if asked.

use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;
use serde_json::json;

use crate::games::othello::game::OthelloGame;
use crate::games::othello::notation::{self, Format, ParsedGame, ParsedGames};
use crate::games::othello::state::GameState;
use crate::output::{CliOutput, Status};
use crate::session::{Record, Session};
use crate::text::{FileError, Source, looks_like};

/// Replay every game in a file of moves, positions, diagrams, PGN, GGF, SGF, JSON or WTHOR, or in a record
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Print the games in this format instead of their results
    #[arg(long, value_name = "FORMAT")]
    export: Option<Format>,
}

pub fn run(args: &Args, out: &mut CliOutput) -> Result<Status> {
    let source = Source::from_argument(&args.file)?;
    for (parsed, number) in read_games(&source, out)?.zip(1..) {
        let problem = match parsed.replay() {
            Ok(board) => print(&board, &parsed, number, args.export, out)
                .map(|()| parsed.wrong_result(&board))?,
            Err(cause) => Some(cause),
        };
        out.warn(parsed.warning(&source, number))?;
        if let Some(cause) = problem {
            out.refuse(&parsed.error(&source, number, &cause))?;
        }
    }
    Ok(out.status())
}

pub fn read_games<'a>(source: &'a Source, out: &mut CliOutput) -> Result<ParsedGames<'a>> {
    if let Some(record) = Record::find_in(source).transpose()? {
        out.warn(record.recovery_notice())?;
        let session = Session::<OthelloGame>::resume(record, 0)?;
        let OthelloGame { setup, board } = session.game();
        let parsed = ParsedGame {
            start: setup.start,
            plies: board.plies.clone(),
            details: setup.exported_details(),
            ..ParsedGame::default()
        };
        return Ok(Box::new([parsed].into_iter()));
    }
    let mut games = notation::read(source).into_iter().flatten().peekable();
    if games.peek().is_none() {
        let form = looks_like(source.text()?.as_str());
        let found = form.map(|form| format!(" in what looks like {form}")).unwrap_or_default();
        let expected =
            "a move string, a position, a diagram, PGN, GGF, SGF, Othello Quest's JSON or WTHOR";
        return Err(FileError::new(
            source.name(),
            None,
            format!("no game was found{found}; expected {expected}"),
        )
        .into());
    }
    Ok(Box::new(games))
}

fn print(
    board: &GameState,
    parsed: &ParsedGame,
    number: usize,
    export: Option<Format>,
    out: &mut CliOutput,
) -> std::io::Result<()> {
    let ([black, white], moves, finished) =
        (board.final_counts(), board.moves().count(), board.position.is_over());
    if out.json {
        let text = notation::write(export.unwrap_or(Format::Moves), board, &parsed.details);
        out.object(&json!({
            "game": number, "moves": moves, "finished": finished, "black": black, "white": white, "text": text.trim_end(),
        }))
    } else if let Some(format) = export {
        write!(out, "{}", notation::write(format, board, &parsed.details))
    } else {
        let players =
            parsed.details.title().map(|players| format!("  {players}")).unwrap_or_default();
        writeln!(
            out,
            "{number}: {black}-{white}, {} after move {moves}{players}",
            if finished { "finished" } else { "unfinished" }
        )
    }
}
