//! Connect at a table.

use color_eyre::Result;

use super::super::cli::ServeArgs;
use super::super::game::{Command, ConnectGame};
use super::super::setup::Setup;
use super::ConnectScreen;
use super::preferences::Preferences;
use crate::controller::{Controller, TableScreen};
use crate::screen::Context;
use crate::session::{Seat, SessionHandle};
use crate::table::Roster;

impl TableScreen for ConnectScreen {
    type Args = ServeArgs;

    fn served_setup(args: &ServeArgs, guests: usize) -> Result<Setup> {
        args.setup(guests)
    }

    fn at_table(session: SessionHandle<ConnectGame>, roster: Roster, cx: &mut Context) -> Self {
        let preferences = Preferences::load(cx);
        let controller = Controller::at_table(session, preferences.search_settings(), roster, cx);
        Self::with_controller(controller, preferences, cx)
    }

    fn limits(_: &mut Context) {}

    fn seat_labels(game: &ConnectGame) -> Vec<String> {
        (0..game.setup.rules.players()).map(|seat| game.setup.colour(seat).to_string()).collect()
    }

    fn resignation(game: &ConnectGame, seat: Seat) -> Command {
        Command::Resign(game.setup.colour(seat.index()))
    }

    fn rematch_setup(game: &ConnectGame) -> Setup {
        Setup { first: game.setup.colour(1), ..game.setup }
    }
}
