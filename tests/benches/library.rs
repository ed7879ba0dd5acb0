//! Collections of 130,000 generated games, and of ten times as many, on the real program.

#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gameboard::games::othello::{Color, Position, Square};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use support::{Home, Report, Terminal, milliseconds, percentile};

const GAMES: usize = 130_000;
const PLAYERS: u16 = 4000;
const EVENTS: u16 = 400;
const RUNS: usize = 3;
/// Each prefix after the first finds fewer games than the one before.
const SEARCH: [&str; 5] = ["p1", "2", "3", "4", " e00"];

struct Game {
    /// The event, Black and White.
    names: [u16; 3],
    moves: Vec<Square>,
    black_discs: u8,
}

/// Like real games, they share their openings.
fn generate(dice: &mut StdRng) -> Game {
    let (mut position, mut moves) = (Position::START, Vec::new());
    while !position.is_over() {
        let mut legal = position.legal_moves();
        let choices = if moves.len() < 14 { legal.len().min(2) } else { legal.len() };
        match legal.nth(dice.random_range(0..choices.max(1))) {
            Some(square) => moves.push(position.play(square).map(|_| square).unwrap()),
            None => position.pass().unwrap(),
        }
    }
    let names = [EVENTS, PLAYERS, PLAYERS].map(|count| dice.random_range(0..count));
    Game { names, moves, black_discs: position.discs(Color::Black).len() as u8 }
}

fn player(number: u16) -> String {
    format!("Surname P{number:04}")
}

fn event(number: u16) -> String {
    format!("Tournament E{number:03}")
}

fn wthor(games: &[Game]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 1, 1];
    bytes.extend((games.len() as u32).to_le_bytes());
    bytes.extend([0, 0, 0xea, 7, 8, 0, 22, 0]);
    for game in games {
        let end = bytes.len() + 68;
        bytes.extend(game.names.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend([game.black_discs; 2]);
        bytes.extend(game.moves.iter().map(|square| 10 * square.row() + square.column() + 11));
        bytes.resize(end, 0);
    }
    bytes
}

fn wthor_names(count: u16, width: usize, name: fn(u16) -> String) -> String {
    "\0".repeat(16) + &String::from_iter((0..count).map(|it| format!("{:\0<width$}", name(it))))
}

fn pgn(games: &[Game]) -> String {
    let mut text = String::new();
    for Game { names: [place, black, white], moves, black_discs } in games {
        let (place, black, white) = (event(*place), player(*black), player(*white));
        let result = format!("{black_discs}-{}", 64 - black_discs);
        writeln!(text, "[Event \"{place}\"]\n[Date \"2026\"]\n[Black \"{black}\"]").unwrap();
        writeln!(text, "[White \"{white}\"]\n[Result \"{result}\"]").unwrap();
        for (pair, number) in moves.chunks(2).zip(1..) {
            let pair: Vec<_> = pair.iter().map(Square::to_string).collect();
            writeln!(text, "{number}. {}", pair.join(" ")).unwrap();
        }
        text.push('\n');
    }
    text
}

/// The title of a panel, up to its frame.
fn title(text: &str, start: &str) -> Option<String> {
    Some(text.split_once(start)?.1.split_once(" ─")?.0.to_owned())
}

fn time(terminal: &mut Terminal, keys: &str, done: impl Fn(&str) -> bool) -> Duration {
    let started = Instant::now();
    terminal.keys(keys).wait_until(keys, |screen| done(&screen.contents()));
    started.elapsed()
}

fn peak_megabytes(terminal: &Terminal) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", terminal.pid())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

#[derive(Default)]
struct Times {
    launch: Vec<Duration>,
    usable: Vec<Duration>,
    whole: Vec<Duration>,
    keys: Vec<Duration>,
    search: Vec<Duration>,
    statistics: Vec<Duration>,
    megabytes: f64,
}

/// Opens the first row of the library, which holds `total` games.
fn run(home: &Home, total: usize, times: &mut Times) {
    let started = Instant::now();
    let mut terminal = home.open(&["samples"]);
    times.launch.push(terminal.wait_for("Your collections").look(|_| started.elapsed()));
    terminal.resize(160, 48).wait_for("Your saved games");
    let started = Instant::now();
    times.usable.push(time(&mut terminal, "<Enter>", |text| text.contains("· game 1 of")));
    for (key, number) in [("<Down>", 2), ("<Up>", 1)].into_iter().cycle() {
        let selected = format!("· game {number} of");
        times.keys.push(time(&mut terminal, key, |text| text.contains(&selected)));
        if terminal.text().contains(&format!("{total} games ─")) {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    times.whole.push(started.elapsed());

    terminal.keys("/").wait_for("Enter done");
    for typed in SEARCH {
        let before = title(&terminal.text(), ": ");
        let is_new = |text: &str| title(text, ": ").is_some_and(|now| Some(now) != before);
        times.search.push(time(&mut terminal, typed, is_new));
    }
    terminal.keys("<Esc>").wait_for(&format!(": {total} games ─"));
    terminal.keys("<Enter>").wait_for("Played here: ").keys("<Home>");
    terminal.wait_for(&format!("Played here: {total} games"));
    for number in 1..=58 {
        let shown = format!("Move {number} of");
        let is_counted = |text: &str| text.contains(&shown) && text.contains("Played here: ");
        times.statistics.push(time(&mut terminal, "<Right>", is_counted));
    }
    times.megabytes = times.megabytes.max(peak_megabytes(&terminal));
    terminal.keys("<C-q>").exit_status();
}

/// `copies` files of the same games. The budgets that depend on size grow with them.
fn measure(report: &mut Report, ending: &str, content: &[u8], copies: usize) -> f64 {
    let home = Home::new();
    home.write("WTHOR.JOU", wthor_names(PLAYERS, 20, player));
    home.write("WTHOR.TRN", wthor_names(EVENTS, 26, event));
    let files = (0..copies).map(|copy| home.write(&format!("{copy}.{ending}"), content));
    let lines: String = files.map(|path| format!("othello {}\n", path.display())).collect();
    home.write("collections.txt", format!("gameboard collections 1\n{lines}"));
    let mut times = Times::default();
    (0..RUNS).for_each(|_| run(&home, copies * GAMES, &mut times));

    println!("{} games in .{ending}", copies * GAMES);
    let scale = copies as f64;
    report.row("  launch, median", percentile(times.launch, 50), 20.0, "ms");
    report.row("  the list is usable, median", percentile(times.usable, 50), 1000.0, "ms");
    report.row("  keys while it loads, 99th percentile", percentile(times.keys, 99), 8.0, "ms");
    report.row("  a search key, 90th percentile", percentile(times.search, 90), 50.0 * scale, "ms");
    report.row(
        "  statistics, 99th percentile",
        percentile(times.statistics, 99),
        50.0 * scale,
        "ms",
    );
    report.row("  peak memory", times.megabytes, 150.0 * scale, "MB");
    times.whole.sort();
    let whole = milliseconds(times.whole[RUNS / 2]);
    println!("  every game is read in {whole:.0} ms, median");
    whole
}

fn main() -> ExitCode {
    let mut dice = StdRng::seed_from_u64(1);
    let games: Vec<_> = (0..GAMES).map(|_| generate(&mut dice)).collect();
    let (mut report, wthor) = (Report::default(), wthor(&games));
    let once = measure(&mut report, "wtb", &wthor, 1);
    measure(&mut report, "pgn", pgn(&games).as_bytes(), 1);
    let tenfold = measure(&mut report, "wtb", &wthor, 10);
    println!("ten times as many take {:.1} times as long to read", tenfold / once);
    report.verdict()
}
