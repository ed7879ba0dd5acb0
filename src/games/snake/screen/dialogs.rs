//! The fields of the options and new-game dialogs. Each function also returns what reads them.

use clap::ValueEnum;

use crate::games::snake::options::{Background, BoardSize, Level, OptionError, Options, Pieces};
use crate::ui::{Answers, Form};

/// The board size is the only option that is typed, and so the only one that can be wrong.
#[derive(Debug, thiserror::Error)]
#[error("Board size: {0}.")]
pub struct BoardSizeError(OptionError);

/// Asks for a level, and warns that the present game's `points` will be lost.
pub fn new_game(
    level: Level,
    points: u64,
) -> (Form, impl Fn(&Answers) -> Result<Level, OptionError>) {
    let mut form = Form::new("New game", "start");
    let level = form
        .add_number("Level", level.get(), 1..=10)
        .note(format!("The {points} points of the present game will set no high score."))
        .id();
    (form, move |answers: &Answers| Level::try_from(answers.get(&level) as i64))
}

pub fn add_options(
    form: &mut Form,
    options: Options,
) -> impl Fn(&Answers) -> Result<Options, BoardSizeError> + use<> {
    let level = form
        .add_choice("Level", Level::all(), options.level, |level| level.get())
        .note("Higher is faster, has more obstacles and scores more. New rules start a new game.")
        .id();
    let backgrounds = Background::value_variants().iter().copied();
    let background = form
        .add_choice("Background", backgrounds, options.background, |background| {
            background.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
        })
        .note("The colour of the board. The game goes on.")
        .id();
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
    move |answers| {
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
        })
    }
}
