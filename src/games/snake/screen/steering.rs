//! From a key or a click to a turn.

use crate::games::snake::rules::Direction;
use crate::runtime::Key;
use crate::screen::keys;

/// In the order of [`Direction::ALL`].
pub const WASD: &[Key] = &[Key::char('w'), Key::char('d'), Key::char('s'), Key::char('a')];

pub fn direction_of(key: Key) -> Option<Direction> {
    let (across, down) = keys::direction(key);
    let mut ways = Direction::ALL.into_iter().zip(WASD);
    ways.find(|(way, letter)| key == **letter || way.offset() == (across as i32, down as i32))
        .map(|(way, _)| way)
}

/// The turn towards a point that is `offset` pixels from the head, unless it is in line.
pub fn turn_towards(offset: (i32, i32), heading: Direction) -> Option<Direction> {
    match (heading.is_across(), offset) {
        (true, (_, ..-1)) => Some(Direction::Up),
        (true, (_, 2..)) => Some(Direction::Down),
        (false, (..-1, _)) => Some(Direction::Left),
        (false, (1.., _)) => Some(Direction::Right),
        _ => None,
    }
}
