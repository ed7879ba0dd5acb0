//! How the tab follows a network game, and what it does when the connection closes.

use super::mode::Mode;
use super::{OthelloScreen, console};
use crate::games::othello::net::{Closing, NetEvent};
use crate::screen::{Context, ExitMessage};
use crate::text::Tone;

/// Shows what has happened since the last call.
pub fn poll(screen: &mut OthelloScreen, cx: &mut Context) {
    let Mode::Network(network) = &mut screen.mode else { return };
    let (color, quits_on_close) = (network.color(), network.quits_on_close);
    for event in network.poll(cx.now) {
        if let Some(sound) = event.sound(color) {
            cx.sound(sound);
        }
        if let NetEvent::Closed(closing) = &event {
            close(screen, cx);
            if quits_on_close {
                cx.quit(Some(match closing.clone() {
                    Closing::Normal(message) => ExitMessage::Success(message),
                    Closing::Failed(message) => ExitMessage::Failure(message),
                }));
            }
        }
        if let Some(note) = event.note() {
            console::print_from_host(&mut screen.console, note, (&screen.mode.board(), color), cx);
        }
        if let (NetEvent::Board { board, moved }, Mode::Network(network)) =
            (event, &mut screen.mode)
        {
            network.board = board;
            if moved {
                screen.board.start_flipping(cx.now);
            }
        }
    }
}

/// Closes the sockets without ending the game.
pub fn close(screen: &mut OthelloScreen, cx: &mut Context) {
    screen.mode.disconnect();
    screen.console.focused = false;
    if screen.mode.is_adjourned() {
        screen.console.say(Tone::Warning, "The game is adjourned. Press Enter to resume it.");
    } else if screen.mode.record().is_empty() {
        screen.start_local(&screen.preferences.against_computer(), &[], cx);
    }
}
