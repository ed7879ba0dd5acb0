//! Snake's battles: each level against the one below, and the steps of a served table with
//! OpenSSH's client as each of three guests.

#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use support::{Home, Report, Terminal, milliseconds, objects, percentile};

const ROUNDS: usize = 1000;
/// A level must win 70% of its rounds.
const MAX_NOT_WON_PERCENT: f64 = 30.0;
const WINDOW: (u16, u16) = (200, 60);
/// At level 1 a round lasts 100 seconds, and its clock changes with every fifth step.
const ROUND_SECONDS: u64 = 100;
const TIMED_SECONDS: u64 = 30;
const MIN_TIMED_SECONDS: usize = 10;
/// Half a step.
const MAX_OFFSET_MILLISECONDS: f64 = 100.0;
/// A U-turn each second keeps the first two snakes circling near their starts.
const U_TURNS: [[&str; 2]; 2] = [["sa", "wd"], ["wd", "sa"]];

fn main() -> ExitCode {
    let mut report = Report::default();
    for [upper, lower] in [["medium", "easy"], ["hard", "medium"]] {
        let rounds = ROUNDS.to_string();
        let arguments =
            ["snake", "tournament", upper, lower, "--rounds", &rounds, "--seed", "7", "--json"];
        let output = Home::new().process(&arguments).output().unwrap();
        let rounds = objects(str::from_utf8(&output.stdout).unwrap());
        assert_eq!(rounds.len(), ROUNDS);
        let not_won = rounds.iter().filter(|round| round["winner"] != 1).count();
        let percent = 100.0 * not_won as f64 / ROUNDS as f64;
        report.row(&format!("{upper} against {lower}: not won"), percent, MAX_NOT_WON_PERCENT, "%");
    }
    if support::has_ssh() {
        time_steps(&mut report);
    }
    report.verdict()
}

/// The third guest's client is stopped, and so reads nothing.
fn time_steps(report: &mut Report) {
    let home = Home::new();
    let options = ["--level", "1", "--rivals", "1", "--skill", "easy", "--seed", "1"];
    let (_host, invitations) = home.serve("snake", 3, &options);
    let mut guests = Vec::from_iter(invitations.iter().map(|invitation| invitation.join(WINDOW)));
    for guest in &mut guests {
        guest.wait_for("Welcome").keys("<Enter>").wait_for("when you are ready").keys(" ");
    }
    #[cfg(unix)]
    guests[2].wait_for("Starting in").signal(rustix::process::Signal::STOP);

    let mut offsets = Vec::new();
    let mut start = None;
    for second in 0..TIMED_SECONDS {
        if !reaches(&mut guests[0], ROUND_SECONDS - 1 - second) {
            break;
        }
        let now = Instant::now();
        let due = *start.get_or_insert(now) + Duration::from_secs(second);
        offsets.push(now.max(due) - now.min(due));
        for (guest, turns) in guests.iter_mut().zip(U_TURNS) {
            guest.keys(turns[second as usize % 2]);
        }
    }
    assert!(offsets.len() >= MIN_TIMED_SECONDS, "the round ended too soon to time it");
    println!("{} seconds of one round, as the first guest saw them:", offsets.len());
    let last = milliseconds(offsets[offsets.len() - 1]);
    report.row(
        "off the beat, median",
        percentile(offsets.clone(), 50),
        MAX_OFFSET_MILLISECONDS,
        "ms",
    );
    report.row("off the beat, most", percentile(offsets, 100), MAX_OFFSET_MILLISECONDS, "ms");
    report.row("off the beat, at the end", last, MAX_OFFSET_MILLISECONDS, "ms");
}

/// Waits until the round's clock shows `seconds`, and says whether the guest is still in the round.
fn reaches(guest: &mut Terminal, seconds: u64) -> bool {
    let clock = format!("Round 1 · {seconds} s");
    let has_ended = |text: &str| text.contains("he round") || text.contains("this round");
    guest.wait_until(&clock, |screen| {
        screen.contents().contains(&clock) || has_ended(&screen.contents())
    });
    !has_ended(&guest.text())
}
