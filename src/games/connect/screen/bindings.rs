//! The keys of the Connect 4 tab.

use super::super::bits::COLUMNS;
use super::super::game::ConnectGame;
use super::{ConnectScreen, dialogs};
use crate::controller::{TurnScreen, bindings as turns};
use crate::review::{self, Reviewable};
use crate::runtime::Key;
use crate::screen::{Binding, Context, keys};

const COLUMN_KEYS: &[Key] = &[
    Key::char('1'),
    Key::char('2'),
    Key::char('3'),
    Key::char('4'),
    Key::char('5'),
    Key::char('6'),
    Key::char('7'),
    Key::char('8'),
    Key::char('9'),
    Key::char('0'),
    Key::char('-'),
    Key::char('='),
];
const DROP: &[Key] = &[Key::ENTER, Key::SPACE, Key::DOWN, Key::char('j')];

fn drop_by_key(screen: &mut ConnectScreen, key: Key, cx: &mut Context) {
    let column = COLUMN_KEYS.iter().position(|&number| number == key);
    screen.drop_disc(column.unwrap_or(screen.board.cursor), cx);
}

pub fn all() -> Vec<Binding<ConnectScreen>> {
    type Screen = ConnectScreen;
    let is_playing: fn(&Screen) -> bool = |screen| !screen.game().is_over();
    let has_moves: fn(&Screen) -> bool = |screen| !screen.game().moves.is_empty();
    let mut bindings = vec![
        Binding::keyed(&COLUMN_KEYS[..COLUMNS], "drop", drop_by_key)
            .when(|screen| !screen.game().is_over() && screen.game().size().columns() == COLUMNS)
            .named("1-7")
            .explained("drop a disc in that column; a click does too"),
        Binding::keyed(COLUMN_KEYS, "drop", drop_by_key)
            .when(is_playing)
            .offered(|screen| screen.game().size().columns() != COLUMNS)
            .named("1 2…")
            .explained("the same on a wider grid, where 0, - and = are columns 10, 11 and 12"),
        Binding::simple_keyed(keys::LEFT_RIGHT, "aim", |screen: &mut Screen, key| {
            screen.board.move_cursor(keys::direction(key).0);
        })
        .when(is_playing)
        .named("←→")
        .explained("choose a column; h and l do too"),
        Binding::new(DROP, "drop", |screen: &mut Screen, cx| {
            screen.drop_disc(screen.board.cursor, cx);
        })
        .when(is_playing)
        .explained("drop a disc in the chosen column")
        .in_help_only(),
        Binding::new(keys::CONFIRM, "play again", Screen::play_again)
            .when(|screen| screen.game().is_over() && !screen.is_at_table())
            .explained("play again, once the game is over"),
        turns::undo().explained("take back your move, and the computer's answer"),
        turns::redo(),
        turns::hint().explained("show the strongest move, and why"),
        turns::analysis().explained("say what each column leads to, until switched off"),
        Binding::new(keys::NEW, "new", dialogs::ask_for_game).explained("new game"),
        review::review_binding().offered(|screen: &Screen| {
            let game = screen.game();
            let can_open = game.refusal().is_none() && (game.is_over() || !screen.is_at_table());
            can_open && !game.moves.is_empty()
        }),
        turns::import().explained("set up a position from a move string or a file"),
        turns::export().when(has_moves).explained("show the move string, and write it to a file"),
    ];
    bindings.extend(
        review::practice_bindings::<Screen, ConnectGame>()
            .map(|binding| binding.offered(|screen| !screen.is_at_table())),
    );
    bindings
}
