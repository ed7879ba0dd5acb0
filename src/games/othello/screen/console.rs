//! What the tab prints in its console.

use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::messages::{self, ScorePlace};
use crate::games::othello::state::{Event, GameState};
use crate::screen::Context;
use crate::text::{Note, Tone};
use crate::ui::Console;

/// In a narrower window a score gets a line of its own, rather than being broken in the middle.
const WIDTH_FOR_ONE_LINE: u16 = 120;

fn score_place(cx: &Context) -> ScorePlace {
    if cx.room.width < WIDTH_FOR_ONE_LINE { ScorePlace::NextLine } else { ScorePlace::SameLine }
}

/// An error takes the place of the last, since a run of them would push the rest out of view.
pub fn print(console: &mut Console, note: Note) {
    if note.tone == Tone::Error {
        console.transcript.retract(Tone::Error);
    }
    console.print([note]);
}

/// Says what the panels do not show of a move, and drops the advice that it has made stale.
pub fn print_move(console: &mut Console, events: &[Event]) {
    // A refusal may have come before a hint, and another after it.
    for tone in [Tone::Error, Tone::Good, Tone::Error] {
        console.transcript.retract(tone);
    }
    console.print(events.iter().filter_map(|&event| match event {
        Event::Moved { .. } => None,
        Event::Ended { .. } => Some(Note::new(Tone::Heading, "Game over.")),
        _ => Some(messages::event(event)),
    }));
}

/// The host sends its words ready made. If they are what this program would say of the move that
/// led to `board`, they are said again to suit the window.
pub fn print_from_host(
    console: &mut Console,
    note: Note,
    (board, viewer): (&GameState, Color),
    cx: &Context,
) {
    let wording = |place| messages::after_move_with(board, Some(viewer), place).into_iter().next();
    let is_move = wording(ScorePlace::SameLine).as_ref() == Some(&note);
    print(console, wording(score_place(cx)).filter(|_| is_move).unwrap_or(note));
}

pub fn introduce_table(console: &mut Console, own: Option<Color>) {
    if let Some(color) = own {
        console.say(Tone::Heading, format!("You are {color}."));
        console.say(Tone::Muted, "Click a square, or type its name.");
    }
}

/// Says who is playing a game at this keyboard.
pub fn introduce(console: &mut Console, game: &OthelloGame, has_markers: bool) {
    let setup = &game.setup;
    let players = match setup.challenge() {
        Some((color, level)) => format!("You are {color} against level {}.", level.number()),
        None if setup.levels == [None; 2] => "Two players at one keyboard.".to_owned(),
        None => "The computer plays itself.".to_owned(),
    };
    console.say(Tone::Heading, players);
    if let Some(title) = setup.details.title() {
        console.say(Tone::Plain, title);
    }
    if setup.random_moves > 0 && !game.has_begun() {
        console.say(Tone::Plain, format!("The first {} moves are random.", setup.random_moves));
    }
    if setup.clock.is_some() && !game.has_begun() {
        console.say(Tone::Plain, "The clocks start after a move.");
    }
    if game.board.last_move().is_none() {
        let square = if has_markers { "marked square" } else { "square" };
        console.say(Tone::Muted, format!("Click a {square}, or type d3."));
        console.say(Tone::Muted, "Press n for another level, two players or the network.");
    }
}
