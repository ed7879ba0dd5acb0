//! `gameboard replay`.

use std::io::Write;
use std::path::Path;

use color_eyre::Result;
use serde_json::json;

use super::{Shell, Status};
use crate::app::files;
use crate::games;
use crate::session::{Source, Tone};

/// Prints the final position of each game in the file.
pub fn run(file: &Path, shell: &mut Shell) -> Result<Status> {
    let source = Source::from_argument(file)?;
    let contents = files::identify(&source, games::ALL)?;
    let entry = contents.entry;
    for script in contents.scripts() {
        shell.warn(script.recovery_notice())?;
        let warning = script.closing.clone().filter(|note| note.tone == Tone::Warning);
        shell.warn(warning.map(|note| note.text))?;
        let mut replay = match (entry.replay)(script, shell.seed) {
            Ok(replay) => replay,
            Err(problem) => {
                shell.refuse(&problem)?;
                continue;
            }
        };
        while let Err(refusal) = replay.play_on() {
            shell.refuse(&refusal)?;
        }
        let position = replay.describe();
        if shell.json {
            shell.object(&json!({
                "file": source.name(),
                "game": entry.id,
                "moves": replay.record().moves().len(),
                "summary": replay.summary(),
                "position": position,
            }))?;
        } else {
            writeln!(shell, "{}", position.trim_end())?;
        }
    }
    Ok(shell.status())
}
