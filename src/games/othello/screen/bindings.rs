//! The keys of the Othello tab. A to H name columns, so `hjkl` do not move here.

use super::{Advice, OthelloScreen, Typed};
use crate::games::othello::game::OthelloGame;
use crate::review;
use crate::runtime::Key;
use crate::screen::{Binding, ConsoleScreen, Context, console_bindings, keys};
use crate::text::Tone;

const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
const NETWORK: &str = "Keys in a network game";
const LETTERS: &[Key] = &eight_from(b'a');
const DIGITS: &[Key] = &eight_from(b'1');
const TALK: &[Key] = &[Key::char('/')];
const STUDY: &[Key] = &[keys::REVIEW[0], keys::REVIEW[1], keys::PUZZLES[0], keys::RESULTS[0]];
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
            .explained("resume an unfinished game")
            .under(NETWORK),
        Binding::new(&[Key::ENTER], "rematch", |screen: &mut Screen, cx| {
            screen.run("/rematch", cx)
        })
        .when(|screen| screen.can_ask_for_rematch() && screen.keys_reach_board())
        .explained("ask for another game, once this one is over")
        .under(NETWORK),
        Binding::new(CANCEL, "cancel", |screen: &mut Screen, _| screen.leave_table())
            .when(|screen| {
                screen.remote.as_ref().is_some_and(|remote| !remote.table.is_connected())
            })
            .explained("stop waiting for the other player")
            .under(NETWORK),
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
        Binding::simple(keys::CONFIRM, "play again", Screen::play_again)
            .when(|screen| screen.keys_reach_board() && screen.is_over_here())
            .explained("play again, once the game is over"),
        Binding::simple(keys::UNDO, "undo", Screen::undo).when(Screen::can_undo),
        Binding::new(keys::REDO, "redo", Screen::redo).when(|screen| screen.session.can_redo()),
        Binding::new(keys::HINT, "hint", Screen::hint)
            .when(Screen::awaits_move)
            .explained("the strongest move; in a network game, the one that flips most"),
        Binding::new(keys::ANALYSIS, "analysis", Screen::toggle_analysis)
            .when(|screen| screen.is_local() && screen.is_in_play())
            .explained("a value on every legal square, until switched off"),
        Binding::new(keys::NEW, "new", Screen::ask_for_game)
            .explained("new game: against the computer, for two, hosted or joined"),
        Binding::new(STUDY, "", |_: &mut Screen, cx| {
            cx.notify(
                Tone::Warning,
                "The review and the puzzles wait until this network game is over.",
            );
        })
        .when(|screen| screen.remote.is_some() && screen.board().turn().is_some())
        .explained("the review, the puzzles and the results wait until it is over")
        .under(NETWORK)
        .in_help_only(),
        review::review_binding()
            .when(|screen: &Screen| screen.board().last_move().is_some())
            .offered(|screen| screen.is_local() || screen.board().turn().is_none()),
        Binding::simple_keyed(LETTERS, "column", Screen::type_column)
            .when(Screen::is_in_play)
            .named("a-h")
            .explained("start a typed move")
            .in_help_only(),
        Binding::simple(TALK, "talk", |screen: &mut Screen| screen.console.start_typing("/"))
            .offered(|screen| screen.remote.is_some())
            .explained("start a command, or table talk"),
    ];
    bindings.extend(console_bindings("board"));
    bindings.extend(review::practice_bindings::<Screen, OthelloGame>());
    bindings.extend([
        Binding::new(keys::IMPORT, "import", Screen::ask_what_to_open)
            .when(|screen| screen.remote.is_none())
            .explained("open a move string, a position or a file"),
        Binding::new(keys::EXPORT, "export", Screen::ask_where_to_export)
            .explained("write the game as a move string, PGN or GGF"),
    ]);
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

    fn can_ask_for_rematch(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.table.is_connected())
            && self.board().turn().is_none()
    }

    fn is_over_here(&self) -> bool {
        self.is_local() && self.board().turn().is_none()
    }

    fn hint(&mut self, cx: &mut Context) {
        if !self.is_local() || self.ask_for(Advice::Hint).is_err() {
            self.run("/hint", cx);
        }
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
