//! Two full-screen processes on loopback: how soon a move shows on the other screen, and what
//! waiting costs. The second part reads `/proc`, so it needs Linux.

#[path = "../support/mod.rs"]
mod support;

use std::thread::sleep;
use std::time::{Duration, Instant};

use gameboard::games::othello::{Color, Position};
use support::{Home, PROGRAM, Terminal};

const WINDOW: (u16, u16) = (160, 48);
const WAIT: Duration = Duration::from_secs(10);
/// Lets the last move's flips finish.
const REST: Duration = Duration::from_millis(500);

fn main() {
    let homes = [Home::new(), Home::new()];
    let mut white = Terminal::open(
        homes[0].path(),
        PROGRAM,
        &["othello", "-s", "0", "--bind", "127.0.0.1"],
        WINDOW,
    );
    let shown = white.wait_for("Esc cancel").text();
    let port = shown.split_once("-c 127.0.0.1 ").unwrap().1.split(' ').next().unwrap();
    measure_waiting("host, waiting for a guest", &white);
    let mut black =
        Terminal::open(homes[1].path(), PROGRAM, &["othello", "-c", "127.0.0.1", port], WINDOW);
    black.wait_for("Your move");
    measure_waiting("host, waiting for a move", &white);
    measure_waiting("guest, on turn", &black);

    let (mut position, mut times) = (Position::START, Vec::new());
    while let Some(square) = position.legal_moves().next() {
        let turn = position.turn();
        let (mover, watcher) =
            if turn == Color::Black { (&mut black, &mut white) } else { (&mut white, &mut black) };
        mover.keys(&square.to_string());
        sleep(REST);
        let entered = Instant::now();
        mover.keys("<Enter>");
        watcher.wait_for(&format!("{turn}'s move: {square}"));
        times.push(entered.elapsed());
        position.play(square).unwrap();
        let _ = position.pass();
    }
    times.sort();
    let [median, high, worst] =
        [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "Enter to the other screen, {} moves: median {median:.2?}, 95% {high:.2?}, worst {worst:.2?}",
        times.len()
    );
}

fn measure_waiting(what: &str, terminal: &Terminal) {
    // Nanoseconds on a processor, and times scheduled, over all threads.
    let usage = |field: usize| -> u64 {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", terminal.pid())).unwrap();
        let statistics = tasks
            .map(|task| std::fs::read_to_string(task.unwrap().path().join("schedstat")).unwrap());
        statistics
            .map(|line| line.split_whitespace().nth(field).unwrap().parse::<u64>().unwrap())
            .sum()
    };
    sleep(REST);
    let before = [0, 2].map(usage);
    sleep(WAIT);
    let (busy, wakes) = (Duration::from_nanos(usage(0) - before[0]), usage(2) - before[1]);
    println!("{what}: {busy:.2?} of processor time and {wakes} wake-ups in {WAIT:?}");
}
