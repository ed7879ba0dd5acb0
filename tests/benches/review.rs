//! How soon the review fills in, and what 10,000 saved games cost, on the real program.

#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gameboard::games::{connect, othello};
use support::{Home, Report, milliseconds, percentile};

const GAMES: u64 = 5;
const SAVED_GAMES: usize = 10_000;

/// A game of 60 moves between two middling players.
fn othello_game(seed: u64) -> Option<String> {
    let (mut engine, level) = (othello::search::Engine::new(1), othello::search::Level::new(5)?);
    let (mut position, mut moves) = (othello::Position::START, String::new());
    while !position.is_over() {
        match engine.choose(
            &position,
            level,
            Duration::from_secs(9),
            99 * seed + moves.len() as u64,
            &AtomicBool::new(false),
        ) {
            Some(best) => {
                moves += &position.play(best.square).map(|_| best.square.to_string()).ok()?
            }
            None => position.pass().ok()?,
        }
    }
    Some(moves).filter(|moves| moves.len() == 120)
}

/// A game that fills the grid.
fn connect_game(seed: u64) -> Option<String> {
    let (mut board, mut moves) = (connect::Board::new(connect::Rules::CLASSIC), String::new());
    while let Some(column) = connect::Computer::new().choose(
        &board,
        connect::Level::Hard,
        99 * seed + moves.len() as u64,
    ) {
        board.play(column).ok()?;
        moves += &(column + 1).to_string();
    }
    Some(moves).filter(|moves| moves.len() == 42)
}

fn review(report: &mut Report, name: &str, game: fn(u64) -> Option<String>) {
    let (mut firsts, mut wholes, mut frames) = (Vec::new(), Vec::new(), Vec::new());
    for moves in (0..).filter_map(game).take(GAMES as usize) {
        let home = Home::new();
        home.write("game.txt", moves);
        let mut terminal = home.open(&["samples"]);
        terminal.resize(200, 60).wait_for("f file").keys("fgame.txt").wait_for("game.txt");
        let started = Instant::now();
        terminal.keys("<Enter>").wait_for("Moves").keys("<End>").wait_for("The only move");
        firsts.push(started.elapsed());
        let steps = [("<Home>", "Click the board"), ("<Right>", "Move 1 of")];
        for (key, shown) in steps.into_iter().cycle() {
            let pressed = Instant::now();
            terminal.keys(key).wait_for(shown);
            frames.push(pressed.elapsed());
            if terminal.text().contains("Complete") {
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        wholes.push(started.elapsed());
    }
    report.row(&format!("{name}: first marks, worst"), percentile(firsts, 100), 200.0, "ms");
    report.row(&format!("{name}: whole review, worst"), percentile(wholes, 100), 10_000.0, "ms");
    report.row(
        &format!("{name}: key to frame, 99th percentile"),
        percentile(frames, 99),
        8.0,
        "ms",
    );
}

fn long_history(report: &mut Report) {
    let (home, moves) = (Home::new(), (0..).find_map(othello_game).unwrap());
    let moves: String = (0..60).map(|index| format!("{}\n", &moves[2 * index..][..2])).collect();
    let record = format!(
        "gameboard record 1\ngame othello\n[setup]\nwhite level 5\n[moves]\n{moves}[end]\n"
    );
    for number in 0..SAVED_GAMES {
        home.write(&format!("games/othello/2026-01-01-120000-{number:06}.txt"), &record);
    }
    home.write("current/othello", "2026-01-01-120000-000000.txt");
    for tab in ["othello", "samples"] {
        let launches = (0..21).map(|_| {
            let started = Instant::now();
            let mut terminal = home.open(&[tab]);
            terminal.wait_for("quit");
            started.elapsed()
        });
        report.row(
            &format!("10,000 games: launch on {tab}, median"),
            percentile(launches.collect(), 50),
            20.0,
            "ms",
        );
    }
    let mut terminal = home.open(&["othello"]);
    terminal.wait_for("quit");
    let mut time = |keys, text| {
        let started = Instant::now();
        terminal.keys(keys).wait_for(text);
        milliseconds(started.elapsed())
    };
    report.row("10,000 games: the list opens", time("\x1b6", "in1.txt"), 200.0, "ms");
    println!("10,000 games: the results are counted in {:.0} ms", time("s", "Lately"));
}

fn main() -> ExitCode {
    let mut report = Report::default();
    review(&mut report, "othello", othello_game);
    review(&mut report, "connect", connect_game);
    long_history(&mut report);
    report.verdict()
}
