//! Files of commands, one a line.

use super::engine::{Engine, Event, Refusal};
use super::machine::{State, Trigger};
use super::notation::{Command, Verb};
use super::players::Control;
use crate::session::{Game, Notation, Script, ScriptOutput, Scriptable, Session};
use crate::text::{Note, Text, Tone};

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

impl Scriptable for Engine {
    fn run_script_line(session: &mut Session<Self>, line: &str) -> Result<ScriptOutput, Refusal> {
        let notes = match close_game(session, line) {
            Some(outcome) => outcome?,
            None => session
                .play_line(line)
                .map(|reply| session.game().word_for_script(&reply.events))?,
        };
        Ok(ScriptOutput { notes, ends_script: is_quit(line) })
    }
}

pub fn is_quit(line: &str) -> bool {
    line.eq_ignore_ascii_case("quit")
}

/// Runs `replay` or `quit` where the console would refuse it; `None` for any other line.
///
/// Scripts written for other engines expect the game to play itself out after `gamestart`.
pub fn close_game(session: &mut Session<Engine>, line: &str) -> Option<Result<Vec<Note>, Refusal>> {
    let trigger = match line {
        _ if is_quit(line) => Trigger::End,
        _ if line.eq_ignore_ascii_case("replay") => Trigger::Play,
        _ => return None,
    };
    let state = session.game().state();
    if state.is_in_turn() {
        return Some(play_out(session, trigger));
    }
    let answer = if trigger == Trigger::End { "Goodbye." } else { "No game has started yet." };
    (state == State::Start).then(|| Ok(vec![Note::new(Tone::Plain, answer)]))
}

/// Uses ordinary commands, so that the record replays under the console's rules.
fn play_out(session: &mut Session<Engine>, trigger: Trigger) -> Result<Vec<Note>, Refusal> {
    let mut notes = vec![Note::new(Tone::Plain, "The computer finishes the game for everyone.")];
    while let Some(player) = session.game().acting_view().game().and_then(|game| game.keyboard()) {
        notes.extend(play(session, &Command::Strategy { player, control: Control::OPPONENT })?);
    }
    notes.extend(play(session, &Command::WATCH)?);
    if session.game().state().is_in_turn() {
        notes.extend(play(session, &Command::Call)?);
    }
    if let Some(edge) = session.game().state().edge(trigger) {
        notes.extend(session.game().word(&Event::EdgeTaken { edge, listed_by: None }));
    }
    let last = if trigger == Trigger::End { Command::End } else { Command::Play };
    notes.extend(play(session, &last)?);
    Ok(notes)
}

fn play(session: &mut Session<Engine>, command: &Command) -> Result<Vec<Note>, Refusal> {
    let reply = session.play(session.game().acting_seat(), command)?;
    Ok(session.game().word_for_script(&reply.events))
}
