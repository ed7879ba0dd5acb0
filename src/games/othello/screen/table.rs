//! Othello at a table.

use color_eyre::Result;

use super::OthelloScreen;
use super::engine::ComputerOptions;
use super::mode::Mode;
use super::preferences::Preferences;
use crate::controller::{Controller, TableScreen, table_plan};
use crate::games::othello::Color;
use crate::games::othello::game::{Command, OthelloGame};
use crate::games::othello::search::Level;
use crate::games::othello::setup::{Setup, read_level};
use crate::output::CliOutput;
use crate::screen::{Context, Route};
use crate::session::{Seat, SessionHandle};
use crate::table::Roster;
use crate::ui::Form;

/// Othello, between two guests or one and the computer
#[derive(clap::Args)]
pub struct ServeArgs {
    /// How well the computer plays White against one guest, from 1 to 10
    #[arg(long, default_value = "2", value_parser = read_level)]
    level: Level,
}

impl TableScreen for OthelloScreen {
    type Args = ServeArgs;

    fn served_setup(args: &ServeArgs, guests: usize) -> Result<Setup> {
        match guests {
            1 => Ok(Setup::against(args.level, Color::Black)),
            2 => Ok(Setup::default()),
            _ => Err(CliOutput::wrong_usage("this game has seats for 2 guests")),
        }
    }

    fn at_table(session: SessionHandle<OthelloGame>, roster: Roster, cx: &mut Context) -> Self {
        let preferences = Preferences::load(cx);
        let controller = Controller::at_table(session, preferences.search_settings(), roster, cx);
        Self::with_mode(Mode::Local(controller), preferences)
    }

    fn limits(cx: &mut Context) -> ComputerOptions {
        Preferences::load(cx).search_settings().limits
    }

    fn seat_labels(_: &OthelloGame) -> Vec<String> {
        Color::ALL.map(|color| color.to_string()).into()
    }

    fn resignation(_: &OthelloGame, seat: Seat) -> Command {
        Command::Resign(if seat == Seat::FIRST { Color::Black } else { Color::White })
    }

    fn rematch_setup(game: &OthelloGame) -> Setup {
        let [black, white] = game.setup.levels;
        Setup { levels: [white, black], ..Setup::default() }
    }
}

/// Who can be given a colour.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    You,
    Friend,
    Computer(Level),
}

#[derive(Debug, thiserror::Error)]
#[error("One of them must be a friend.")]
struct NoFriend;

pub fn ask_who_plays(screen: &OthelloScreen, cx: &mut Context) {
    let mut form = Form::new("A game with friends", "go on");
    let fields = Color::ALL.map(|color| {
        let levels = (1..=Level::TOP.number()).filter_map(Level::new).map(Choice::Computer);
        let usual = if color == screen.preferences.color() { Choice::You } else { Choice::Friend };
        let choices = [Choice::You, Choice::Friend].into_iter().chain(levels);
        let name = |choice: &Choice| match choice {
            Choice::You => "you".to_owned(),
            Choice::Friend => "a friend".to_owned(),
            Choice::Computer(level) => format!("level {}", level.number()),
        };
        form.add_choice(&color.to_string(), choices, usual, name)
            .note("A friend joins with one ssh command, and installs nothing. Black moves first.")
            .id()
    });
    cx.open_form(form, move |_: &mut OthelloScreen, answers, cx| {
        let choices = fields.each_ref().map(|field| answers.get(field));
        if !choices.contains(&Choice::Friend) {
            return Err(NoFriend.into());
        }
        let level = |choice| if let Choice::Computer(level) = choice { Some(level) } else { None };
        let setup = Setup { levels: choices.map(level), ..Setup::default() };
        let is_friend = |seat: Seat| choices[seat.index()] == Choice::Friend;
        cx.navigate(Route::Invite(table_plan::<OthelloScreen>(setup, is_friend)));
        Ok(())
    });
}
