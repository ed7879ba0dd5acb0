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

mod battle;
mod cli;
mod computer;
mod game;
mod notation;
mod options;
mod replay;
mod rules;
mod screen;
mod setup;
mod stage;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use computer::Autopilot;
pub use rules::{
    ArrayQueue, Cell, Crash, Direction, QuadraticProbingHashSet, Rules, Size, Snake, SnakeError,
    Step,
};

use crate::output::{CliOutput, Status};
use crate::plugin::GamePlugin;
use crate::screen::Context;
use crate::table::TableHooks;

/// Registers the game, its tab and its command with the application.
pub(crate) struct SnakePlugin;

impl GamePlugin for SnakePlugin {
    const TITLE: &'static str = "Snake";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/snake");
    const TABLE_HOOKS: Option<TableHooks> = Some(TableHooks::of::<screen::BattleTable>());

    type Game = replay::AnySnakeGame;
    type Screen = screen::SnakeScreen;
    type Args = cli::Args;

    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>> {
        args.run(out)
    }

    fn launch(args: &Self::Args, screen: &mut Self::Screen, cx: &mut Context) -> Result<()> {
        screen::launch(screen, args, cx)
    }
}

/// For the fuzzer: a stage that opens must make a record that gives the same stage.
#[cfg(any(test, fuzzing))]
pub(crate) fn read_stage(file: &[u8]) -> bool {
    use rand::SeedableRng;

    let source = crate::text::Source::new("stage", file.to_vec());
    let Ok(stage) = source.text().and_then(stage::Stage::from_text) else { return false };
    let campaign = stage::Campaign::new(stage.clone(), None);
    let written = setup::Setup::of_campaign(campaign, &mut crate::session::Dice::seed_from_u64(1));
    let reread: setup::Setup = written.to_string().parse().unwrap();
    assert_eq!(reread.campaign.unwrap().stage, stage);
    Autopilot::new(&reread.snake).steer(&reread.snake);
    true
}

#[cfg(test)]
mod tests;
