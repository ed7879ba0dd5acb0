//! `gameboard othello solve`: the exact value of every position in a file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use color_eyre::Result;
use serde_json::json;

use crate::games::othello::Position;
use crate::games::othello::notation::position;
use crate::games::othello::search::{Engine, Solution};
use crate::output::{CliOutput, Status};
use crate::text::{LineReader, excerpt};

/// Print a best move and the exact score of each position in an .obf file
#[derive(clap::Args)]
pub struct Args {
    /// On each line, 64 squares (X, O or -) and the side to move; what follows a ; is ignored
    file: PathBuf,
    /// How many threads share each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: u8,
}

pub fn run(args: &Args, out: &mut CliOutput) -> Result<Status> {
    let mut input = LineReader::from_argument(&args.file)?;
    let mut engine = Engine::new(args.threads.into());
    let never = AtomicBool::new(false);
    let mut number = 0;
    for text in input.by_ref() {
        let text = text?;
        let lines = text.content().filter(|line| !line.text.starts_with('%'));
        let progress = out.progress(lines.clone().count() as u64);
        for line in progress.wrap_iter(lines) {
            number += 1;
            let start = Instant::now();
            match read(line.text)
                .and_then(|position| Some((position, engine.solve(&position, &never)?)))
            {
                Some((position, solution)) => {
                    let seconds = start.elapsed().as_secs_f64();
                    progress.suspend(|| print(number, &position, solution, seconds, out))?;
                }
                None => {
                    let cause = format!(
                        "\"{}\" is not a position; expected 64 squares (X, O or -) and the side to move",
                        excerpt(line.text)
                    );
                    progress.suspend(|| out.refuse(&text.error(Some(line.number), cause)))?;
                }
            }
        }
    }
    if number == 0 {
        return Err(input.error("no position was found").into());
    }
    Ok(out.status())
}

/// Nothing but a remark may follow, or a square too many would pass for the side to move.
fn read(line: &str) -> Option<Position> {
    let (position, rest) = position::read(line)?;
    rest.trim_start().chars().next().is_none_or(|mark| ";%#".contains(mark)).then_some(position)
}

fn print(
    number: usize,
    position: &Position,
    solution: Solution,
    seconds: f64,
    out: &mut CliOutput,
) -> io::Result<()> {
    let Solution { square, score, nodes } = solution;
    let name = square.map(|square| square.to_string());
    let name = name.as_deref().or((!position.is_over()).then_some("pass"));
    if out.json {
        out.object(&json!({
            "position": number, "move": name, "score": score, "nodes": nodes, "seconds": seconds,
        }))?;
    } else {
        let name = name.unwrap_or("over");
        writeln!(
            out,
            "{number}: {name} {score:+} for {}, {nodes} nodes, {seconds:.3} s",
            position.turn()
        )?;
    }
    out.flush()
}
