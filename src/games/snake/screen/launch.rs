//! What the flags of `gameboard snake` do to the game that was left in the tab.

use color_eyre::Result;

use super::{Mode, NewGame, Play, SnakeScreen};
use crate::games::snake::cli::Args;
use crate::screen::Context;
use crate::text::Tone;

/// The saved game goes on if it is unfinished and is what the flags ask for.
pub fn launch(screen: &mut SnakeScreen, args: &Args, cx: &mut Context) -> Result<()> {
    screen.options = args.apply_to(screen.options);
    let wanted = if let Some(campaign) = args.campaign()? {
        NewGame::Stages(campaign)
    } else if let Some(setup) = args.battle(screen.options.level)? {
        NewGame::Battle(setup)
    } else if args.names_a_classic_rule() || args.names_a_speed() && screen.mode() == Mode::Classic
    {
        NewGame::Classic
    } else if args.names_a_speed() {
        NewGame::Arcade
    } else {
        return Ok(());
    };
    if screen.is_at_table() {
        cx.notify(Tone::Warning, "The table is still open. Press n for another game.");
    } else if screen.is_over() || args.asks_to_fit() || !is_playing(screen, &wanted) {
        screen.start(wanted, cx);
    }
    Ok(())
}

fn is_playing(screen: &SnakeScreen, wanted: &NewGame) -> bool {
    match (&screen.play, wanted) {
        (Play::Solo(runner), NewGame::Stages(campaign)) => {
            runner.session.view().campaign.as_ref().is_some_and(|it| it.stage == campaign.stage)
        }
        (Play::Solo(runner), NewGame::Arcade) => {
            runner.session.view().variant == screen.options.arcade()
        }
        // A board that fitted an earlier window still counts as fitted.
        (_, NewGame::Classic) => screen.has_classic_options(),
        (Play::Battle(runner), NewGame::Battle(setup)) => runner.session.view().setup() == *setup,
        _ => false,
    }
}
