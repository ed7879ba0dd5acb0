//! The keys that move the camera, on every screen that shows a map.

use crossterm::event::KeyCode;

use crate::runtime::Key;
use crate::screen::keys;

pub const ZOOM_KEYS: &[Key] = &[Key::char('+'), Key::char('='), Key::char('-')];
pub const PAN_KEYS: &[Key] = &[
    Key::shift(KeyCode::Right),
    Key::shift(KeyCode::Left),
    Key::shift(KeyCode::Up),
    Key::shift(KeyCode::Down),
];

/// The steps that one of [`ZOOM_KEYS`] zooms in.
pub fn zoom_of(key: Key) -> isize {
    if key == Key::char('-') { -1 } else { 1 }
}

/// The columns and rows that one of [`PAN_KEYS`] pans by.
pub fn pan_of(key: Key) -> (i32, i32) {
    let (right, down) = keys::direction(Key::plain(key.code));
    (8 * right as i32, 4 * down as i32)
}
