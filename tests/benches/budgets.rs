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
const OTHELLO: &[&str] = &["<Right>", "<Left>", "d", "3", "u"];
const CONNECT: &[&str] = &["4", "<Left>", "<Enter>", "t", "<Right>", "u", "u"];
const SNAKE: &[&str] = &["<Enter>", "<Up>", " ", " ", " ", "n", "<Enter>", "<F3>"];
const OWNERSHIP: &[&str] = &["<Right>", "<Enter>", "<Down>", "<Enter>", "<Left>", "<Up>", "u"];
const SAMPLES: &[&str] = &["<Down>", "<Enter>", "<End>", "<Left>", "<Esc>"];
const FIRST_SAMPLES: &[&str] = &["<Down>", "<Enter>", "<End>", "<Left>", "<Esc>", "<Up>"];
const REALMS: &str = "new realms expert expert<Enter>";
const MASTER: &str = "new realms master<Enter>";

/// Megabytes at the peak.
const IN_PLAY: f64 = 30.0;
const WITH_AN_ENGINE: f64 = 150.0;

struct Scenario {
    name: &'static str,
    tab: &'static str,
    /// The keys that get a game going.
    start: &'static [&'static str],
    /// The keys to time, over and over.
    keys: &'static [&'static str],
    memory_budget: f64,
}

#[rustfmt::skip]
const SCENARIOS: &[Scenario] = &[
    Scenario { name: "warzone", tab: "warzone", start: &["new<Enter>"], keys: WARZONE_TURN, memory_budget: IN_PLAY },
    Scenario { name: "realms", tab: "warzone", start: &[REALMS], keys: WARZONE_TURN, memory_budget: IN_PLAY },
    Scenario { name: "realms map", tab: "warzone", start: &[REALMS, "<Right>"], keys: ON_THE_MAP, memory_budget: IN_PLAY },
    Scenario { name: "master", tab: "warzone", start: &[MASTER, "<Right>"], keys: ON_THE_MAP, memory_budget: WITH_AN_ENGINE },
    Scenario { name: "othello", tab: "othello", start: &["v"], keys: OTHELLO, memory_budget: WITH_AN_ENGINE },
    Scenario { name: "connect", tab: "connect", start: &["v"], keys: CONNECT, memory_budget: WITH_AN_ENGINE },
    Scenario { name: "snake", tab: "snake", start: &["<F3>"], keys: SNAKE, memory_budget: IN_PLAY },
    Scenario { name: "ownership", tab: "ownership", start: &["<Esc>"], keys: OWNERSHIP, memory_budget: IN_PLAY },
    Scenario { name: "first samples", tab: "samples", start: &[], keys: FIRST_SAMPLES, memory_budget: IN_PLAY },
    // Othello's and Connect's open on the study board, where the engine reviews them.
    Scenario { name: "all samples", tab: "samples", start: &[], keys: SAMPLES, memory_budget: WITH_AN_ENGINE },
];

fn main() -> ExitCode {
    let mut report = Report::default();
    report.row("binary", fs::metadata(PROGRAM).unwrap().len() as f64 / 1e6, 18.0, "MB");
    for scenario in SCENARIOS {
        measure(&mut report, scenario);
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

fn measure(report: &mut Report, &Scenario { name, tab, start, keys, memory_budget }: &Scenario) {
    let home = Home::new();
    let mut terminal = launch(&home, tab);
    let at_launch = peak_megabytes(&terminal);
    for key in start {
        terminal.time_frame(key).expect("the key did nothing");
    }
    let pressed = keys.iter().cycle().take(4 * FRAMES);
    let frames: Vec<_> = pressed.filter_map(|key| terminal.time_frame(key)).take(FRAMES).collect();
    assert_eq!(frames.len(), FRAMES, "{name}: most keys did nothing on\n{}", terminal.text());
    // An analysis fills its table only in time.
    std::thread::sleep(IDLE);
    let in_play = peak_megabytes(&terminal);
    terminal.keys("<C-q>").exit_status();

    // These launches have a game to take up again.
    let launches = (0..LAUNCHES).map(|_| {
        let started = Instant::now();
        let _running = launch(&home, tab);
        started.elapsed()
    });
    report.row(
        &format!("{name}: first frame, median"),
        percentile(launches.collect(), 50),
        20.0,
        "ms",
    );
    report.row(
        &format!("{name}: key to frame, 99th percentile"),
        percentile(frames, 99),
        8.0,
        "ms",
    );
    report.row(&format!("{name}: memory at launch"), at_launch, 12.0, "MB");
    report.row(&format!("{name}: peak memory in play"), in_play, memory_budget, "MB");
    report.row(&format!("{name}: wake-ups and bytes at idle"), idle_activity(tab) as f64, 0.0, "");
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

fn peak_megabytes(terminal: &Terminal) -> f64 {
    status_values(terminal, "VmHWM:")[0] as f64 * 1024.0 / 1e6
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
