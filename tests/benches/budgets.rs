//! The application's budgets, measured on the real program in a pseudo-terminal of 200x60.
//! Memory and wake-ups are read from `/proc`, so they need Linux.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::{ExitCode, Stdio};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use support::{Home, PROGRAM, Report, Terminal, percentile};

const LAUNCHES: usize = 21;
const FRAMES: usize = 300;
const IDLE: Duration = Duration::from_secs(2);

const WARZONE_TURN: &[&str] = &["issueorder<Enter>", "e", "n", "d", "t", "<Tab>", "<Enter>"];
const ON_THE_MAP: &[&str] = &["<Right>", "+", "-", "t", "<Enter>", "t", "u", "r", "e", " "];

/// Each tab, the keys that get a game going, and the keys to time, over and over.
const TABS: &[(&str, &[&str], &[&str])] = &[
    ("warzone", &["new<Enter>"], WARZONE_TURN),
    ("warzone", &["new realms expert expert<Enter>"], WARZONE_TURN),
    ("warzone", &["new realms expert expert<Enter>", "<Right>"], ON_THE_MAP),
    ("othello", &["v"], &["<Right>", "<Left>", "d", "3", "u"]),
    ("connect", &["v"], &["4", "<Left>", "<Enter>", "t", "<Right>", "u", "u"]),
    ("snake", &["<F3>"], &["<Enter>", "<Up>", " ", " ", " ", "n", "<Enter>", "<F3>"]),
    ("ownership", &["<Esc>"], &["<Right>", "<Enter>", "<Down>", "<Enter>", "<Left>", "<Up>", "u"]),
    ("samples", &[], &["<Down>", "<Enter>", "<End>", "<Left>", "<Esc>"]),
];

fn main() -> ExitCode {
    let mut report = Report::default();
    report.row("binary", fs::metadata(PROGRAM).unwrap().len() as f64 / 1e6, 18.0, "MB");
    for &(tab, start, keys) in TABS {
        measure_tab(&mut report, tab, start, keys);
    }
    report.row("a million ownership commands", ownership_commands(), 1000.0, "ms");
    report.verdict()
}

fn launch(home: &Home, tab: &str) -> Terminal {
    let mut terminal = Terminal::open(home.path(), PROGRAM, &[tab, "--seed", "1"], (200, 60));
    terminal.wait_until("the key bar", |screen| {
        screen.rows(0, 200).last().is_some_and(|row| row.contains("quit"))
    });
    terminal
}

fn measure_tab(report: &mut Report, tab: &str, start: &[&str], keys: &[&str]) {
    let home = Home::new();
    let mut terminal = launch(&home, tab);
    let memory = status_values(&terminal, "VmHWM:")[0] as f64 * 1024.0 / 1e6;
    let mut time = |key: &&str| terminal.time_frame(key).expect("the key drew nothing");
    start.iter().map(&mut time).for_each(drop);
    let frames: Vec<_> = keys.iter().cycle().take(FRAMES).map(time).collect();
    terminal.keys("<C-q>").exit_status();

    // These launches have a game to take up again.
    let launches = (0..LAUNCHES).map(|_| {
        let started = Instant::now();
        let _running = launch(&home, tab);
        started.elapsed()
    });
    report.row(
        &format!("{tab}: first frame, median"),
        percentile(launches.collect(), 50),
        20.0,
        "ms",
    );
    report.row(&format!("{tab}: key to frame, 99th percentile"), percentile(frames, 99), 8.0, "ms");
    report.row(&format!("{tab}: memory at launch"), memory, 12.0, "MB");
    report.row(&format!("{tab}: wake-ups and bytes at idle"), idle_activity(tab) as f64, 0.0, "");
}

fn idle_activity(tab: &str) -> usize {
    let home = Home::new();
    let terminal = launch(&home, tab);
    let activity = || {
        status_values(&terminal, "voluntary_ctxt_switches:").iter().sum::<usize>()
            + terminal.bytes()
    };
    std::thread::sleep(IDLE / 4);
    let before = activity();
    std::thread::sleep(IDLE);
    activity() - before
}

/// One field of `/proc` status, for each thread.
fn status_values(terminal: &Terminal, field: &str) -> Vec<usize> {
    let values = fs::read_dir(format!("/proc/{}/task", terminal.pid())).unwrap().map(|task| {
        let status = fs::read_to_string(task.unwrap().path().join("status")).unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        value.split_whitespace().next().unwrap().parse().unwrap()
    });
    values.collect()
}

/// Milliseconds for the whole process, on the largest board, with a tenth of the commands `ucs`.
fn ownership_commands() -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut file = String::from("i\n2000 2000\n");
    for value in 0..1_000_000 {
        let (player, row, column) = (
            random.random_range(1..=2),
            random.random_range(0..2000),
            random.random_range(0..2000),
        );
        file += &match random.random_range(0..100_000) {
            0 => format!("uncs {player}\n"),
            1..10_000 => format!("ucs {player} {value}\n"),
            10_000..20_000 => format!("ko {row} {column}\n"),
            20_000..30_000 => format!("unc {player} {row} {column}\n"),
            _ => format!("uc {player} {row} {column} {value}\n"),
        };
    }
    let home = Home::new();
    home.write("million.txt", file);
    let started = Instant::now();
    assert!(
        home.process(&["ownership", "run", "million.txt"])
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    started.elapsed().as_secs_f64() * 1e3
}
