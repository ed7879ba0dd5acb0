//! The keys that choose a square, in the tab and in a drill.

use crate::runtime::Key;

pub const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
pub const LETTERS: &[Key] = &eight_from(b'a');
pub const DIGITS: &[Key] = &eight_from(b'1');

const fn eight_from(first: u8) -> [Key; 8] {
    let (mut keys, mut index) = ([Key::SPACE; 8], 0);
    while index < 8 {
        keys[index] = Key::char((first + index as u8) as char);
        index += 1;
    }
    keys
}

pub fn index_in(keys: &[Key], key: Key) -> isize {
    keys.iter().position(|&other| other == key).unwrap_or(0) as isize
}
