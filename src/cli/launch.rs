//! Starting and ending the full-screen application.

use std::any::Any;
use std::io::Write;

use clap::Command;
use color_eyre::Result;
use color_eyre::eyre::{WrapErr, bail};

use crate::app::App;
use crate::games;
use crate::output::{CliOutput, Status, has_terminal};
use crate::runtime::{EventLoop, window_size};
use crate::screen::{Context, ExitMessage};
use crate::store::Store;

/// Opens on `tab`, or where the player left, after `prepare` has run on its screen.
pub(super) fn full_screen(
    out: &mut CliOutput,
    tab: Option<&str>,
    prepare: impl FnOnce(&mut dyn Any, &mut Context) -> Result<()>,
) -> Result<Status> {
    if !has_terminal() {
        bail!(
            "there is no terminal to draw on. These commands need none:\n{}",
            commands_without_a_screen()
        );
    }
    if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        bail!(
            "this terminal cannot show the screen (TERM is dumb). These commands work in it:\n{}",
            commands_without_a_screen()
        );
    }
    let events = EventLoop::new();
    let cx = Context::new(Store::locate(), out.overrides, out.seed, events.waker());
    let mut app = App::new(cx, games::ALL, tab, window_size());
    let (screen, cx) = app.screen();
    prepare(screen.as_any(), cx)?;
    let outcome = events.run(&mut app);

    let (unsaved, message) = app.close();
    for problem in unsaved {
        // Fails only if the terminal has gone, which leaves the exit status to tell.
        let _ = out.refuse(&format!("a game could not be saved: {problem}"));
    }
    outcome.wrap_err("cannot use the terminal")?;
    match message {
        Some(ExitMessage::Success(words)) => writeln!(out, "{words}")?,
        Some(ExitMessage::Failure(why)) => bail!("{why}"),
        None => {}
    }
    Ok(out.status())
}

fn commands_without_a_screen() -> String {
    let lines = |command: &Command| -> Vec<String> {
        let name = command.get_name();
        let is_tab = App::tab_ids(games::ALL).any(|id| id == name);
        let own = (!is_tab && !command.is_subcommand_required_set())
            .then(|| format!("  gameboard {name}"));
        own.into_iter()
            .chain(command.get_subcommands().map(|sub| format!("  gameboard {name} {sub}")))
            .collect()
    };
    super::command().get_subcommands().flat_map(lines).collect::<Vec<_>>().join("\n")
}
