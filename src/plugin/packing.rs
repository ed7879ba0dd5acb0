//! Packing the games of a file that has no code of its own, and writing one game to a file.

use crate::collection::{PackedGame, PackedGames};
use crate::session::{Replay, Script, Scriptable, Scripts};
use crate::text::FileError;

/// Stands between the title, the setup and each command. No text that is read from a file has it.
const SEPARATOR: &str = "\0";

/// A game in one of the formats that it can be written in.
pub struct Export {
    pub format: &'static str,
    pub extension: &'static str,
    pub text: String,
}

pub fn list<G: Scriptable>(scripts: Scripts<'_>) -> PackedGames<'_> {
    Box::new(scripts.map(pack::<G>))
}

fn pack<G: Scriptable>(script: Script) -> PackedGame {
    let played = Replay::<G>::new(script.clone(), 0).and_then(|mut replay| {
        replay.play_on()?;
        Ok(replay.session().game().info())
    });
    let mut info = match played {
        Ok(info) => info,
        Err(fault) => return PackedGame::unreadable(fault),
    };
    if let Some(title) = &script.title {
        info.event.clone_from(title);
    }
    if script.closing.is_some() || script.study.is_some() || script.seed.is_some() {
        return PackedGame::new(&info, Box::default()).with_script(script);
    }
    let commands = (0..).map_while(|index| Some(script.steps.get(index)?.command()));
    let head = [script.title.as_deref().unwrap_or_default(), &script.setup];
    let parts: Vec<_> = head.into_iter().chain(commands).collect();
    PackedGame::new(&info, parts.join(SEPARATOR).into_bytes().into())
}

pub fn unpack(game: &PackedGame) -> Script {
    let text = String::from_utf8_lossy(&game.moves);
    let mut parts = text.split(SEPARATOR);
    let mut script = Script::default();
    script.title = parts.next().filter(|title| !title.is_empty()).map(str::to_owned);
    script.setup = parts.next().unwrap_or_default().to_owned();
    script.steps = parts.map(|command| (None, command)).collect();
    script
}

/// The plugin's own formats, and then the record.
pub fn exports<G: Scriptable>(
    script: &Script,
    own: fn(&G, &Script) -> Result<Vec<Export>, FileError>,
) -> Result<Vec<Export>, FileError> {
    let (session, _) = Replay::<G>::new(script.clone(), 0)?.finish();
    let mut exports = own(session.game(), script)?;
    let text = script.record().unwrap_or(session.record()).to_string();
    exports.push(Export { format: "gameboard record", extension: "txt", text });
    Ok(exports)
}
