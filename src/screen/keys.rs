//! The keys that mean the same in every game. A letter comes first, then a key that also works
//! in a text field.

use crate::runtime::Key;

pub const NEW: &[Key] = &[Key::char('n'), Key::function(2)];
pub const OPTIONS: &[Key] = &[Key::char('o'), Key::function(3)];
pub const HELP: &[Key] = &[Key::char('?'), Key::function(1)];
pub const QUIT: &[Key] = &[Key::char('q'), Key::ctrl('q'), Key::ctrl('c')];
pub const SUSPEND: &[Key] = &[Key::ctrl('z')];
pub const UNDO: &[Key] = &[Key::char('u')];
pub const REDO: &[Key] = &[Key::char('r')];
pub const HINT: &[Key] = &[Key::char('t')];
pub const ANALYSIS: &[Key] = &[Key::char('v')];
pub const IMPORT: &[Key] = &[Key::char('i')];
pub const EXPORT: &[Key] = &[Key::char('x')];
pub const REVIEW: &[Key] = &[Key::char('w'), Key::function(4)];
pub const PUZZLES: &[Key] = &[Key::char('z')];
pub const RESULTS: &[Key] = &[Key::char('s')];
pub const ENDS: &[Key] = &[Key::END, Key::HOME];
pub const MUTE: &[Key] = &[Key::char('m')];
pub const TYPE: &[Key] = &[Key::char(':')];
pub const CHAT: &[Key] = &[Key::char('/'), Key::function(6)];
pub const TABLE: &[Key] = &[Key::function(5)];
pub const RESIGN: &[Key] = &[Key::ctrl('r')];
pub const CONFIRM: &[Key] = &[Key::ENTER, Key::SPACE];
pub const TAB_NUMBERS: &[Key] =
    &[Key::alt('1'), Key::alt('2'), Key::alt('3'), Key::alt('4'), Key::alt('5'), Key::alt('6')];

pub const LEFT_RIGHT: &[Key] = &[Key::RIGHT, Key::LEFT, Key::char('l'), Key::char('h')];
pub const UP_DOWN: &[Key] = &[Key::DOWN, Key::UP, Key::char('j'), Key::char('k')];
pub const PAGES: &[Key] = &[Key::PAGE_UP, Key::PAGE_DOWN];
pub const MOVE: &[Key] = &[
    Key::RIGHT,
    Key::LEFT,
    Key::UP,
    Key::DOWN,
    Key::char('l'),
    Key::char('h'),
    Key::char('k'),
    Key::char('j'),
];

/// The step across and down that an arrow, a page key or one of `hjkl` stands for.
pub fn direction(key: Key) -> (isize, isize) {
    match (key, key.typed()) {
        (Key::LEFT, _) | (_, Some('h')) => (-1, 0),
        (Key::RIGHT, _) | (_, Some('l')) => (1, 0),
        (Key::UP | Key::PAGE_UP, _) | (_, Some('k')) => (0, -1),
        (Key::DOWN | Key::PAGE_DOWN, _) | (_, Some('j')) => (0, 1),
        _ => (0, 0),
    }
}
