//! Files of commands, one a line.

use super::command::Verb;
use super::machine::Trigger;
use crate::session::{Script, Text};

/// How many commands from the top decide whether a file is a script.
const OPENING: usize = 8;

/// Whether the file opens a game, with commands that are at least half Warzone's.
pub fn is_script(text: &Text) -> bool {
    let lines = text.content().take(OPENING);
    let verbs: Vec<_> = lines.map(|line| Verb::of(line.text)).collect();
    let opens = |verb: &Verb| matches!(verb, Verb::New | Verb::Edge(Trigger::LoadMap));
    verbs.iter().flatten().any(opens) && 2 * verbs.iter().flatten().count() >= verbs.len()
}

pub fn read(text: &Text) -> Script {
    let mut script = Script::typed(text, String::new(), text.lines());
    script.echo = true;
    script
}
