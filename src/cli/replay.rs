//! `gameboard replay`.

use std::io::Write;
use std::path::Path;

use color_eyre::Result;
use serde_json::json;

use crate::games;
use crate::output::{CliOutput, Status};
use crate::plugin::files;
use crate::text::{Source, Tone};

/// Prints the final position of each game in the file.
pub fn run(file: &Path, out: &mut CliOutput) -> Result<Status> {
    let source = Source::from_argument(file)?;
    let contents = files::identify(&source, games::ALL)?;
    let entry = contents.entry;
    for script in contents.scripts() {
        out.warn(script.recovery_notice())?;
        let warning = script.closing.clone().filter(|note| note.tone == Tone::Warning);
        out.warn(warning.map(|note| note.text))?;
        let mut replay = match (entry.replay)(script, out.seed) {
            Ok(replay) => replay,
            Err(problem) => {
                out.refuse(&problem)?;
                continue;
            }
        };
        while let Err(refusal) = replay.play_on() {
            out.refuse(&refusal)?;
        }
        let position = replay.describe();
        if out.json {
            out.object(&json!({
                "file": source.name(),
                "game": entry.id,
                "moves": replay.record().moves().len(),
                "summary": replay.summary(),
                "position": position,
            }))?;
        } else {
            if let Some(title) = replay.title() {
                writeln!(out, "{title}")?;
            }
            writeln!(out, "{}", position.trim_end())?;
        }
    }
    Ok(out.status())
}
