//! From a key or a click to a turn.

use ratatui::layout::Position;

use super::SnakeScreen;
use crate::app::{Context, keys};
use crate::games::snake::Direction;
use crate::runtime::Key;

/// In the order of [`Direction::ALL`].
pub const WASD: &[Key] = &[Key::char('w'), Key::char('d'), Key::char('s'), Key::char('a')];

impl SnakeScreen {
    pub(super) fn steer(&mut self, key: Key, cx: &mut Context) {
        let (across, down) = keys::direction(key);
        let mut ways = Direction::ALL.into_iter().zip(WASD);
        let way = ways
            .find(|(way, letter)| key == **letter || way.offset() == (across as i32, down as i32));
        if let Some((direction, _)) = way {
            self.take_back();
            self.go(cx).steer(direction);
        }
    }

    /// Turns to the side that `at` is on, unless it is in line with the head.
    pub(super) fn steer_towards(&mut self, at: Position, cx: &Context) {
        let (across, down) = self.viewport.offset(self.game().snake.head(), at);
        self.take_back();
        let motion = self.go(cx);
        match (motion.course().is_across(), across, down) {
            (true, _, ..-1) => motion.steer(Direction::Up),
            (true, _, 2..) => motion.steer(Direction::Down),
            (false, ..-1, _) => motion.steer(Direction::Left),
            (false, 1.., _) => motion.steer(Direction::Right),
            _ => {}
        }
    }
}
