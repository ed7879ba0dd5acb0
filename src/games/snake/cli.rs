//! The flags and the command of `gameboard snake`.

mod autoplay;

use color_eyre::Result;

use super::options::{Background, BoardSize, Level, Options, Pieces, parse_switch};
use crate::output::{CliOutput, Status};
use autoplay::Autoplay;

/// Snake: eat, grow, and keep clear of the walls and yourself
///
/// Flags hold for this run. If they ask for other rules than those of the saved game, a new game
/// starts and the saved one is kept.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Speed, number of obstacles and points, from 1 to 10
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// The colour of the board
    #[arg(long, value_name = "COLOUR", ignore_case = true)]
    background: Option<Background>,
    /// Let the snake cross its own body
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    pass_through: Option<bool>,
    /// Leave by one edge and come back by the other
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    wrap: Option<bool>,
    /// Put obstacles on the board
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    obstacles: Option<bool>,
    /// The board in cells, or "fit" to fill the window
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// Pieces of food on the board at once, from 1 to 99
    #[arg(long, value_name = "N")]
    food: Option<Pieces>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Let the autopilot play whole games on an open board, and count its steps
    Autoplay(Autoplay),
}

impl Args {
    pub(super) fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        let Command::Autoplay(autoplay) = self.command.as_ref()?;
        // Not left to clap, which would also refuse a general option before the command.
        Some(if self.names_a_rule() || self.background.is_some() {
            Err(CliOutput::wrong_usage(
                "autoplay has fixed rules; expected only --size and --games, after \"autoplay\"",
            ))
        } else {
            autoplay.run(out)
        })
    }

    /// `options`, with those that the flags name replaced.
    pub(super) fn apply_to(&self, options: Options) -> Options {
        Options {
            level: self.level.unwrap_or(options.level),
            background: self.background.unwrap_or(options.background),
            pass_through: self.pass_through.unwrap_or(options.pass_through),
            wrap: self.wrap.unwrap_or(options.wrap),
            obstacles: self.obstacles.unwrap_or(options.obstacles),
            size: self.size.unwrap_or(options.size),
            food: self.food.unwrap_or(options.food),
        }
    }

    pub(super) fn asks_to_fit(&self) -> bool {
        self.size == Some(BoardSize::Fit)
    }

    /// Whether any flag but the background was given.
    pub(super) fn names_a_rule(&self) -> bool {
        let switch = self.pass_through.or(self.wrap).or(self.obstacles);
        switch.is_some() || self.level.is_some() || self.size.is_some() || self.food.is_some()
    }
}
