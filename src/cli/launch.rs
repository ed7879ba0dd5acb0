//! Starting and ending the full-screen application.

use std::io::{self, IsTerminal, Write};

use clap::Command;
use color_eyre::Result;
use color_eyre::eyre::{WrapErr, bail};

use super::{Shell, Status};
use crate::app::{App, Context, Tab};
use crate::games;
use crate::runtime::{EventLoop, window_size};
use crate::samples::{self, SamplesScreen};
use crate::store::Store;

/// Whether there is a screen to draw on.
pub fn has_terminal() -> bool {
    io::stdout().is_terminal()
}

pub fn tabs() -> Vec<Tab> {
    let games = games::ALL.iter().map(|entry| (entry.tab)());
    games.chain([Tab::new::<SamplesScreen>(samples::ID, "Samples")]).collect()
}

/// Opens on `tab`, or where the player left, once `prepare` has had its say.
pub(super) fn full_screen(
    shell: &mut Shell,
    tab: Option<&str>,
    prepare: impl FnOnce(&mut App) -> Result<()>,
) -> Result<Status> {
    if !has_terminal() {
        bail!(
            "there is no terminal to draw on. These commands need none:\n{}",
            commands_without_a_screen()
        );
    }
    let events = EventLoop::new();
    let cx = Context::new(Store::locate(), games::ALL, shell.overrides, shell.seed, events.waker());
    let mut app = App::new(cx, tabs(), tab, window_size());
    prepare(&mut app)?;
    let outcome = events.run(&mut app);

    let (unsaved, farewell) = app.close();
    for problem in unsaved {
        // Fails only if the terminal has gone, which leaves the exit status to tell.
        let _ = shell.refuse(&format!("a game could not be saved: {problem}"));
    }
    outcome.wrap_err("cannot use the terminal")?;
    match farewell {
        Some(Ok(words)) => writeln!(shell, "{words}")?,
        Some(Err(why)) => bail!("{why}"),
        None => {}
    }
    Ok(shell.status())
}

fn commands_without_a_screen() -> String {
    let lines = |command: &Command| -> Vec<String> {
        let name = command.get_name();
        let is_tab = tabs().iter().any(|tab| tab.id == name);
        let own = (!is_tab).then(|| format!("  gameboard {name}"));
        own.into_iter()
            .chain(command.get_subcommands().map(|sub| format!("  gameboard {name} {sub}")))
            .collect()
    };
    super::command().get_subcommands().flat_map(lines).collect::<Vec<_>>().join("\n")
}
