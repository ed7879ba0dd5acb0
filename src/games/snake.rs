//! Snake: its rules, its autopilot, and the queue and hash set that they are built on.
//!
//! The rules hold no chance. Whoever plays chooses where each piece of food goes.
//!
//! ```
//! use gameboard::games::snake::{Direction, Rules, Size, Snake, Step};
//!
//! let mut snake = Snake::new(Rules::new(Size::new(10, 10)?));
//! let ahead = snake.neighbour(snake.head(), Direction::Right).unwrap();
//! snake.place_food(ahead)?;
//! assert_eq!(snake.step(Direction::Right), Step::Ate);
//! assert_eq!(snake.length(), 3);
//!
//! assert!(snake.wants_food());
//! snake.place_food(snake.free_cells()[0])?;
//! # Ok::<(), gameboard::games::snake::SnakeError>(())
//! ```

mod autopilot;
mod autoplay;
mod cli;
mod free_cells;
mod game;
mod grid;
mod hash_set;
mod options;
mod queue;
mod rules;
mod screen;
mod setup;
mod view;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use autopilot::Autopilot;
pub use grid::{Cell, Direction, Size, SnakeError};
pub use hash_set::QuadraticProbingHashSet;
pub use queue::ArrayQueue;
pub use rules::{Crash, Rules, Snake, Step};

use crate::app::{Context, Kit};
use crate::cli::{Shell, Status};

pub(crate) struct SnakeKit;

impl Kit for SnakeKit {
    const TITLE: &'static str = "Snake";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/snake");

    type Game = game::SnakeGame;
    type Screen = screen::SnakeScreen;
    type Args = cli::Args;

    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>> {
        args.run(shell)
    }

    fn launch(args: &Self::Args, screen: &mut Self::Screen, cx: &mut Context) -> Result<()> {
        screen.launch(args, cx);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
