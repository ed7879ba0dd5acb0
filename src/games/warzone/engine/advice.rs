//! Telling the player what can be typed now.

use super::{DealtGame, Engine};
use crate::games::warzone::command::{COMMANDS, Command, Verb};
use crate::games::warzone::computer;
use crate::games::warzone::machine::{State, Trigger};
use crate::session::{Note, Tone};

impl Engine {
    pub fn valid_commands(&self) -> impl Iterator<Item = &'static Command> {
        COMMANDS.iter().filter(|command| self.accepts(command.verb))
    }

    /// A refusal, followed by the commands that would move the game on.
    pub fn with_valid_commands(&self, cause: &str) -> String {
        let moving = self.valid_commands().filter(|command| {
            !matches!(command.verb, Verb::Query(_) | Verb::Runner(_) | Verb::Strategy)
        });
        let words: Vec<_> = moving.flat_map(Command::spellings).collect();
        match words.is_empty() {
            true => cause.to_owned(),
            false => format!("{cause}\nValid now: {}; \"help\" lists all.", words.join(", ")),
        }
    }

    pub(super) fn explain_refusal(&self, verb: Verb, word: &str) -> String {
        let state = self.state;
        let remark = match verb {
            Verb::Watch | Verb::Call if state.is_in_turn() => {
                return format!("\"{word}\" is for when no human is left in the game.");
            }
            verb if verb.is_valid_in(state) => return "No human is in the game.".to_owned(),
            Verb::New => " F2 puts this game aside and starts another.",
            Verb::Edge(Trigger::End) => " Ctrl-Q leaves at any time, with the game saved.",
            _ => "",
        };
        format!("\"{word}\" is not valid in the state \"{state}\".{remark}")
    }

    pub(super) fn help(&self, topic: &str) -> Result<Vec<Note>, String> {
        let line = |command: &Command| {
            let aliases: String = command.aliases().map(|alias| format!(" or {alias}")).collect();
            let usage = format!("{}{aliases}", command.usage);
            Note::new(Tone::Plain, format!("{usage:28}  {}", command.meaning))
        };
        if !topic.is_empty() {
            return Ok(vec![line(Command::split(topic)?.0)]);
        }
        // Those that move the game on come last, where a short console still shows them.
        let (rest, moving): (Vec<_>, Vec<_>) = self
            .valid_commands()
            .partition(|command| matches!(command.verb, Verb::Query(_) | Verb::Runner(_)));
        let heading = Note::new(Tone::Heading, format!("Valid in the state \"{}\":", self.state));
        Ok([heading].into_iter().chain(rest.into_iter().chain(moving).map(line)).collect())
    }

    /// What to type next: commands, each with a few words on what it is for.
    pub fn next_steps(&self) -> Vec<(String, &'static str)> {
        let fixed: &[_] = match (self.state, self.dealt_game()) {
            (State::Start, _) => {
                &[("new", "to play at once"), ("loadmap", "to set up step by step")]
            }
            (State::MapLoaded, _) => &[("validatemap", ""), ("loadmap MAP", "for another map")],
            (State::MapValidated, _) => &[("addplayer NAME", "to take a seat")],
            (State::PlayersAdded, _) => {
                &[("gamestart", "to deal"), ("addplayer", "for a computer")]
            }
            (State::Win | State::End, _) | (_, None) => &[("play", "again"), ("end", "to leave")],
            (_, Some(table)) if table.keyboard().is_none() => {
                &[("watch", "the computers play on"), ("call", "the game for the leader")]
            }
            (State::ExecuteOrders, Some(table)) if table.war.queue().len() == 0 => {
                &[("endexecorders", "for the next turn"), ("win", "to call the game")]
            }
            (State::ExecuteOrders, _) => &[("execorder", "for one"), ("endturn", "for the rest")],
            (_, Some(table)) => return table.next_orders(),
        };
        fixed.iter().map(|&(command, purpose)| (command.to_owned(), purpose)).collect()
    }
}

impl DealtGame {
    fn next_orders(&self) -> Vec<(String, &'static str)> {
        let finish = match self.next_human() {
            Some(_) => ("done".to_owned(), "to pass the keyboard"),
            None => ("endturn".to_owned(), "to run the orders"),
        };
        let order = computer::example(&self.player_view());
        let order = order.map(|order| (self.notation().abbreviate(order), "for example"));
        order.into_iter().chain([finish]).collect()
    }
}
