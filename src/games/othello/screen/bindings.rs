//! The keys of the Othello tab. A to H name columns, so `hjkl` do not move here.

use super::{OthelloScreen, Typed};
use crate::app::{Binding, ConsoleScreen, Context, console_bindings, keys};
use crate::runtime::Key;

const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
const LETTERS: &[Key] = &eight_from(b'a');
const DIGITS: &[Key] = &eight_from(b'1');
const TALK: &[Key] = &[Key::char('/')];
const CANCEL: &[Key] = &[Key::ESC];

const fn eight_from(first: u8) -> [Key; 8] {
    let (mut keys, mut index) = ([Key::SPACE; 8], 0);
    while index < 8 {
        keys[index] = Key::char((first + index as u8) as char);
        index += 1;
    }
    keys
}

pub fn all() -> Vec<Binding<OthelloScreen>> {
    type Screen = OthelloScreen;
    let mut bindings = vec![
        Binding::new(&[Key::ENTER], "resume", Screen::resume_adjourned)
            .when(|screen| screen.is_adjourned() && screen.keys_reach_board())
            .explained("resume an unfinished network game"),
        Binding::new(CANCEL, "cancel", |screen: &mut Screen, _| screen.leave_table())
            .when(|screen| {
                screen.remote.as_ref().is_some_and(|remote| !remote.table.is_connected())
            })
            .explained("stop waiting for the other player"),
        Binding::keyed(DIGITS, "row", Screen::type_row)
            .when(|screen| screen.typed == Typed::Letter)
            .named("1-8")
            .explained("finish a typed move"),
        Binding::simple_keyed(ARROWS, "move", |screen: &mut Screen, key| {
            let (across, down) = keys::direction(key);
            (screen.cursor, screen.typed) = (screen.cursor.shifted(across, down), Typed::Nothing);
        })
        .when(|screen| screen.keys_reach_board() && screen.is_in_play())
        .named("←↑↓→")
        .explained("move the cursor"),
        Binding::new(keys::CONFIRM, "play", Screen::play_cursor)
            .when(|screen| screen.keys_reach_board() && screen.is_in_play())
            .explained("play the square under the cursor"),
        Binding::simple(keys::UNDO, "undo", Screen::undo)
            .when(|screen| screen.is_local() && screen.session.can_undo()),
        Binding::new(keys::REDO, "redo", Screen::redo).when(|screen| screen.session.can_redo()),
        Binding::new(keys::HINT, "hint", |screen: &mut Screen, cx| screen.run("/hint", cx))
            .when(Screen::awaits_move)
            .explained("the move that flips most"),
        Binding::new(keys::NEW, "new", Screen::ask_for_game)
            .explained("new game: here, hosted or joined"),
        Binding::simple_keyed(LETTERS, "column", Screen::type_column)
            .when(Screen::is_in_play)
            .named("a-h")
            .explained("start a typed move")
            .in_help_only(),
        Binding::simple(TALK, "talk", |screen: &mut Screen| screen.console.start_typing("/"))
            .when(|screen| screen.remote.is_some())
            .explained("start table talk or a command"),
    ];
    bindings.extend(console_bindings("board"));
    bindings
}

impl OthelloScreen {
    /// The arrows and Enter act on the board unless something has been typed in the console.
    fn keys_reach_board(&self) -> bool {
        !self.console.focused || self.console.field.is_empty() && !self.console.has_waiting()
    }

    fn is_in_play(&self) -> bool {
        self.board().turn().is_some()
            && self.remote.as_ref().map_or(self.is_local(), |remote| remote.table.is_connected())
    }

    fn type_column(&mut self, key: Key) {
        let column = LETTERS.iter().position(|&letter| letter == key).unwrap_or(0);
        self.cursor = self.cursor.shifted(column as isize - isize::from(self.cursor.column()), 0);
        self.typed = Typed::Letter;
    }

    fn type_row(&mut self, key: Key, cx: &mut Context) {
        let row = DIGITS.iter().position(|&digit| digit == key).unwrap_or(0);
        self.cursor = self.cursor.shifted(0, row as isize - isize::from(self.cursor.row()));
        self.play_cursor(cx);
        self.typed = Typed::Square;
    }
}
