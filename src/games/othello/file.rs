//! Turns the games in another program's file into scripts that a session can play.

use super::notation::{self, ParsedGame};
use super::setup::Setup;
use crate::session::{Script, Scripts};
use crate::text::{Note, Source, Tone};

/// The games in `source`; `None` if it is in none of Othello's formats.
pub fn scripts(source: &Source) -> Option<Scripts<'_>> {
    let games = notation::read(source)?.zip(1..);
    Some(Box::new(games.map(|(game, number)| script(&game, source, number))))
}

pub fn script(game: &ParsedGame, source: &Source, number: usize) -> Script {
    let setup = Setup { start: game.start, details: game.details.clone(), ..Setup::default() };
    let mut script = Script::default();
    script.file = source.name().to_owned();
    script.title = game.details.title();
    script.closing = game.warning(source, number).map(|text| Note::new(Tone::Warning, text));
    script.study = game.tree.as_ref().map(|tree| tree.write(|square| square.to_string()).into());
    script.setup = setup.to_string();
    match game.replay() {
        Ok(board) => {
            script.steps = board.moves().map(|square| (game.line, square.to_string())).collect();
        }
        Err(cause) => script.fault = Some(game.error(source, number, &cause)),
    }
    script
}
