//! `gameboard othello replay`: every game in a file, checked, and written in another format if asked.

use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;
use serde_json::json;

use super::game::{Board, OthelloGame};
use super::notation::{self, Format, Listing, Listings};
use crate::cli::{Shell, Status};
use crate::session::{FileError, Record, Session, Source};

/// Replay every game in a file of moves, positions, PGN, GGF or WTHOR, or in a record
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Print the games in this format instead of their results
    #[arg(long, value_name = "FORMAT")]
    export: Option<Format>,
}

pub fn run(args: &Args, shell: &mut Shell) -> Result<Status> {
    let source = Source::from_argument(&args.file)?;
    for (listing, number) in listings(&source, shell)?.zip(1..) {
        let problem = match listing.replay() {
            Ok(board) => print(&board, &listing, number, args.export, shell)
                .map(|()| listing.wrong_result(&board))?,
            Err(cause) => Some(cause),
        };
        problem.map_or(Ok(()), |cause| shell.refuse(&listing.error(&source, number, &cause)))?;
    }
    Ok(shell.status())
}

fn listings<'a>(source: &'a Source, shell: &mut Shell) -> Result<Listings<'a>> {
    if let Some(record) = Record::find_in(source).transpose()? {
        shell.warn(record.recovery_notice())?;
        let session = Session::<OthelloGame>::resume(record, 0)?;
        let OthelloGame { setup, board } = session.game();
        let listing = Listing {
            start: setup.start,
            plies: board.plies.clone(),
            names: setup.names(),
            ..Listing::default()
        };
        return Ok(Box::new([listing].into_iter()));
    }
    let cause = "no game was found; expected a move string, a position, PGN, GGF or WTHOR";
    let mut games = notation::read(source).into_iter().flatten().peekable();
    games.peek().ok_or_else(|| FileError::new(source.name(), None, cause))?;
    Ok(Box::new(games))
}

fn print(
    board: &Board,
    listing: &Listing,
    number: usize,
    export: Option<Format>,
    shell: &mut Shell,
) -> std::io::Result<()> {
    let ([black, white], moves, finished) =
        (board.final_counts(), board.moves().count(), board.position.is_over());
    if shell.json {
        let text = notation::write(export.unwrap_or(Format::Moves), board, &listing.names);
        shell.object(&json!({
            "game": number, "moves": moves, "finished": finished, "black": black, "white": white, "text": text.trim_end(),
        }))
    } else if let Some(format) = export {
        write!(shell, "{}", notation::write(format, board, &listing.names))
    } else {
        let players = listing.players().map(|players| format!("  {players}")).unwrap_or_default();
        writeln!(
            shell,
            "{number}: {black}-{white}, {} after move {moves}{players}",
            if finished { "finished" } else { "unfinished" }
        )
    }
}
