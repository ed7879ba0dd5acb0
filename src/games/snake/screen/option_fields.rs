//! The fields of the options dialog.

use clap::ValueEnum;

use crate::games::snake::options::{Background, BoardSize, Level, OptionError, Options, Pieces};
use crate::ui::{Answers, Form};

/// The board size is the only option that is typed, and so the only one that can be wrong.
#[derive(Debug, thiserror::Error)]
#[error("Board size: {0}.")]
pub struct BoardSizeError(OptionError);

type ReadOptions = Box<dyn Fn(&Answers) -> Result<Options, BoardSizeError>>;

/// Adds the fields, and returns what reads them. At a table there is only the background.
pub fn add(form: &mut Form, options: Options, is_at_table: bool) -> ReadOptions {
    let backgrounds = Background::value_variants().iter().copied();
    let background = form
        .add_choice("Background", backgrounds, options.background, |background| {
            background.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
        })
        .note("The colour of the board. The game goes on.")
        .id();
    if is_at_table {
        return Box::new(move |answers| {
            Ok(Options { background: answers.get(&background), ..options })
        });
    }
    let level = form
        .add_choice("Level", Level::all(), options.level, |level| level.get())
        .note("Higher is faster, has more obstacles and scores more. New rules start a new game.")
        .id();
    let speed_up = form
        .add_switch("Speed up", options.speed_up)
        .note("Each meal makes the snake a little faster.")
        .id();

    form.add_heading("Changing these starts a classic game");
    let pass_through = form
        .add_switch("Pass through itself", options.pass_through)
        .note("The snake may cross its own body.")
        .id();
    let wrap = form
        .add_switch("Wrap-around walls", options.wrap)
        .note("Leave by one edge and come back by the other.")
        .id();
    let obstacles =
        form.add_switch("Obstacles", options.obstacles).note("Red squares to steer round.").id();
    let size = match options.size {
        BoardSize::Fit => String::new(),
        BoardSize::Fixed(size) => size.to_string(),
    };
    let size = form
        .add_text("Board size", &size, "fit the window")
        .note(
            "Type WxH, such as 30x18, or leave it empty to fit the window. Each size has its own \
             high scores.",
        )
        .id();
    let food = form
        .add_choice("Pieces of food", Pieces::all(), options.food, |pieces| pieces.get())
        .note("How many are on the board at once.")
        .id();
    let bonus = form
        .add_switch("Bonus food", options.bonus)
        .note("Now and then a diamond, which is worth less the longer you take.")
        .id();
    Box::new(move |answers| {
        Ok(Options {
            level: answers.get(&level),
            background: answers.get(&background),
            pass_through: answers.get(&pass_through),
            wrap: answers.get(&wrap),
            obstacles: answers.get(&obstacles),
            size: match answers.get(&size).as_str() {
                "" => BoardSize::Fit,
                typed => typed.parse().map_err(BoardSizeError)?,
            },
            food: answers.get(&food),
            bonus: answers.get(&bonus),
            speed_up: answers.get(&speed_up),
        })
    })
}
