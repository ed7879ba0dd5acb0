//! `gameboard serve`: a table without a screen.

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use color_eyre::Result;
use color_eyre::eyre::{OptionExt, bail};
use serde_json::json;

use crate::app::{Host, HostError, saved_tables};
use crate::games;
use crate::output::{CliOutput, Status, complain};
use crate::plugin::GameEntry;
use crate::runtime::EventLoop;
use crate::screen::{Context, Request};
use crate::store::Store;
use crate::table::{Address, DEFAULT_PORT, Hosting};

pub const NAME: &str = "serve";

#[derive(Args)]
#[command(about = None, long_about = None)]
struct TableArgs {
    /// How many people join
    #[arg(long, value_name = "N", required_unless_present = "resume")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    guests: Option<u8>,
    /// The port to listen on; 0 takes a free one [default: 2222]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Listen on this address instead of on all
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// Allow everyone hints and analysis
    #[arg(long)]
    hints: bool,
    /// Take up the last unfinished table, with its game, port and codes
    #[arg(long)]
    resume: bool,
}

pub fn command() -> Command {
    let games = games::ALL.iter().filter_map(|entry| {
        let own = (entry.table_hooks?.command)();
        let about = own.get_about().cloned().unwrap_or_default();
        Some(TableArgs::augment_args(own).about(about))
    });
    Command::new(NAME)
        .about("Host a game without a screen, for friends who join with ssh")
        .subcommand_required(true)
        .subcommands(games)
}

pub fn run(matches: &ArgMatches, out: &mut CliOutput) -> Result<Status> {
    let (name, matches) = matches.subcommand().ok_or_eyre("expected a game")?;
    let entry = games::ALL.iter().find(|entry| entry.id == name).ok_or_eyre("expected a game")?;
    let args = TableArgs::from_arg_matches(matches)?;
    let events = EventLoop::new();
    let mut cx = Context::new(Store::locate(), out.overrides, out.seed, events.waker());
    let mut host = match args.guests.filter(|_| !args.resume) {
        Some(guests) => open(entry, matches, &args, guests.into(), &mut cx)?,
        None => resume(entry, &args, &mut cx)?,
    };
    events.catch_termination()?;
    print_invitations(&host, out)?;

    let mut reported = HashSet::new();
    events.run_without_terminal(|now| {
        cx.now = now;
        host.update(&mut cx);
        report_problems(&mut cx, &mut reported);
        match host.table().is_finished() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(host.deadline(now)),
        }
    });
    let result = host.table().result();
    host.suspend(&mut cx)?;
    if !out.json {
        writeln!(
            out,
            "{}",
            result.as_deref().unwrap_or("Stopped. --resume takes the game up again.")
        )?;
    }
    Ok(out.status())
}

fn open(
    entry: &'static GameEntry,
    matches: &ArgMatches,
    args: &TableArgs,
    guests: usize,
    cx: &mut Context,
) -> Result<Host> {
    let hooks = entry.table_hooks.ok_or(HostError::NoTables(entry.title))?;
    let hosting = Hosting {
        plan: (hooks.plan)(matches, guests, cx.seed())?,
        host_name: None,
        address: Address { port: args.port.unwrap_or(DEFAULT_PORT), bind: args.bind.clone() },
        allows_hints: args.hints,
    };
    Ok(Host::open(entry, hosting, cx)?)
}

/// The newest unfinished table that no other copy has. One on the port that is named comes first.
fn resume(entry: &'static GameEntry, args: &TableArgs, cx: &mut Context) -> Result<Host> {
    let (readable, damaged): (Vec<_>, Vec<_>) =
        saved_tables(&cx.store, entry.id).partition(Result::is_ok);
    damaged.into_iter().filter_map(Result::err).for_each(|problem| complain(&problem));
    let served = readable.into_iter().flatten().filter(|found| !found.table.has_host());
    let (finished, mut open): (Vec<_>, Vec<_>) = served.partition(|found| found.table.is_finished);
    if open.is_empty() {
        let cause = if finished.is_empty() {
            "There is no table to resume"
        } else {
            "That table is finished"
        };
        bail!("{cause}. Leave out --resume to open a new one.");
    }
    open.sort_by_key(|found| Some(found.table.address.port) != args.port);
    for mut found in open {
        let Address { port, bind } = &mut found.table.address;
        *port = args.port.filter(|&port| port != 0).unwrap_or(*port);
        *bind = args.bind.clone().or(bind.take());
        match Host::resume(entry, found, cx) {
            Err(HostError::InUse) => {}
            outcome => return Ok(outcome?),
        }
    }
    Err(HostError::InUse.into())
}

fn print_invitations(host: &Host, out: &mut CliOutput) -> Result<()> {
    let (table, invitations) = (host.table(), host.invitations());
    for person in table.people() {
        let Some((code, &seat)) = person.code.zip(person.seats.first()) else { continue };
        let (label, command) = (table.label(seat), invitations.command(code));
        if out.json {
            out.object(&json!({
                "seat": seat.index() + 1,
                "label": label,
                "code": code.to_string(),
                "port": invitations.port,
                "command": command,
                "fingerprint": invitations.fingerprint,
            }))?;
        } else {
            writeln!(out, "{label:10} {command}")?;
        }
    }
    if !out.json {
        writeln!(
            out,
            "Send each friend their own command. The host key is {}.",
            invitations.fingerprint
        )?;
    }
    Ok(out.flush()?)
}

/// Says each cause once.
fn report_problems(cx: &mut Context, reported: &mut HashSet<String>) {
    while let Some(request) = cx.next_request() {
        if let Request::SaveFailed(problem) = request
            && reported.insert(problem.cause.clone())
        {
            complain(&format!("cannot save {problem}"));
        }
    }
}
