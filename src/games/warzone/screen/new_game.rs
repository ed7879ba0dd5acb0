//! The new-game dialog, which fills in a `new` command.

use super::WarzoneScreen;
use crate::app::Context;
use crate::games::warzone::desk::Desk;
use crate::games::warzone::map;
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::games::warzone::seats::Control;
use crate::session::{Note, Tone};
use crate::ui::{Answers, Form};

const MAP: &str = "Map";
const FILE: &str = "Or a map file";
const HUMANS: &str = "Humans";
const COMPUTERS: &str = "Computers";

pub fn ask(cx: &mut Context) {
    let form = Form::new("New game", "start")
        .choice(MAP, map::bundled_names(), 0)
        .note("The present game stays among your saved games.")
        .choice(HUMANS, 1..=MAX_PLAYERS, 0)
        .note("Several humans take turns at this keyboard.")
        .choice(COMPUTERS, 0..MAX_PLAYERS, 1)
        .note("A game has from 2 to 6 players.")
        .text(FILE, "", "path")
        .note("A Conquest or Domination map.");
    cx.ask(form, start);
}

fn start(screen: &mut WarzoneScreen, answers: &Answers, cx: &mut Context) -> Result<(), String> {
    let map = match answers.text(FILE).trim() {
        "" => map::bundled_names()[answers.choice(MAP)].to_owned(),
        file => format!("{file} --lenient"),
    };
    let seats = |control: Control, count| format!(" {}", control.name()).repeat(count);
    let humans = seats(Control::Human, answers.choice(HUMANS) + 1);
    let command =
        format!("new {map}{humans}{}", seats(Control::OPPONENT, answers.choice(COMPUTERS)));

    let mut desk = Desk::new(cx.seed(), None);
    let reply = desk.run(&command).map_err(|refusal| {
        // The last line lists commands, which are of no use in a dialog.
        let lines: Vec<_> = refusal.lines().map(str::trim).collect();
        lines[..lines.len().saturating_sub(1).min(2)].join(" ")
    })?;
    screen.desk = desk;
    screen.console.focused = true;
    screen.show_opened([Note::new(Tone::Echo, command)].into_iter().chain(reply.notes));
    Ok(())
}
