//! `gameboard othello`.

pub(super) mod engine;
mod openings;
mod plain;
mod replay;
mod solve;

use std::io::{self, IsTerminal, Write};

use color_eyre::Result;
use color_eyre::eyre::eyre;
use serde_json::json;

use super::Position;
use super::screen::OthelloScreen;
use super::setup::Endpoint;
use crate::output::{CliOutput, Status, has_terminal};
use crate::screen::Context;

/// Othello, against the computer, at one keyboard or over the network
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, group(clap::ArgGroup::new("network")))]
#[command(after_help = "Examples:\n  \
    gameboard othello -s 12300              host a game, as White\n  \
    gameboard othello -c localhost 12300    join it, as Black\n  \
    nc localhost 12300                      join it without gameboard\n  \
    gameboard othello -s 12300 --resume     host the unfinished game again")]
pub struct Args {
    /// Host a game on this port and play White
    #[arg(short, long, value_name = "PORT", group = "network", value_parser = Endpoint::port)]
    serve: Option<u16>,
    /// Join a game and play Black
    #[arg(short, long, num_args = 2, value_names = ["HOST", "PORT"], group = "network", action = clap::ArgAction::Set)]
    connect: Option<Vec<String>>,
    /// Listen on this address instead of on all
    #[arg(long, value_name = "ADDRESS", requires = "serve", conflicts_with = "connect", value_parser = Endpoint::address)]
    bind: Option<String>,
    /// Take up the unfinished game instead of hosting a new one
    #[arg(long, requires = "serve", conflicts_with = "connect")]
    resume: bool,
    /// Play line by line instead of full screen
    #[arg(long, requires = "network")]
    plain: bool,
    #[command(subcommand)]
    command: Option<Subcommand>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Count the lines of play of this many plies; a pass is a ply
    Perft {
        #[arg(value_parser = clap::value_parser!(u32).range(0..=20))]
        depth: u32,
    },
    Solve(solve::Args),
    Replay(replay::Args),
    Openings(openings::Args),
    Engine(engine::Args),
}

impl Args {
    pub fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        match &self.command {
            Some(Subcommand::Perft { depth }) => return Some(perft(*depth, out)),
            Some(Subcommand::Solve(args)) => return Some(solve::run(args, out)),
            Some(Subcommand::Replay(args)) => return Some(replay::run(args, out)),
            Some(Subcommand::Openings(args)) => return Some(openings::run(args, out)),
            Some(Subcommand::Engine(args)) => return Some(engine::run(args, out)),
            None => {}
        }
        let is_plain = self.plain || !has_terminal() || !io::stdin().is_terminal();
        match self.endpoint().transpose()? {
            Ok(endpoint) => is_plain.then(|| plain::play(&endpoint, self.resume, out)),
            Err(usage) => Some(Err(usage)),
        }
    }

    pub fn launch(&self, screen: &mut OthelloScreen, cx: &mut Context) -> Result<()> {
        let Some(endpoint) = self.endpoint()? else { return Ok(()) };
        screen.open_connection(&endpoint, self.resume, cx).map_err(|why| eyre!(why))?;
        screen.quit_on_close();
        Ok(())
    }

    fn endpoint(&self) -> Result<Option<Endpoint>> {
        Ok(match (self.serve, self.connect.as_deref()) {
            (Some(port), _) => Some(Endpoint::Host { port, bind: self.bind.clone() }),
            (_, Some([host, port])) => Some(Endpoint::Guest {
                host: Endpoint::address(host).map_err(CliOutput::wrong_usage)?,
                port: Endpoint::port(port).map_err(CliOutput::wrong_usage)?,
            }),
            _ => None,
        })
    }
}

fn perft(depth: u32, out: &mut CliOutput) -> Result<Status> {
    let count = Position::START.perft(depth);
    if out.json {
        out.object(&json!({ "depth": depth, "count": count }))?;
    } else {
        writeln!(out, "{count}")?;
    }
    Ok(Status::Fine)
}
