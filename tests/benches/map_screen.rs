//! Laying out and panning large maps, timed from key to frame on the real program at 200x60.
//!
//! `cargo bench --bench map_screen -- MAP...` takes map files; without any, it makes one of 255
//! territories. Each figure is the median of three runs.

#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use support::{Home, PROGRAM, Terminal};

const LAYOUT_BUDGET: Duration = Duration::from_millis(50);
const FRAME_BUDGET: Duration = Duration::from_millis(8);
/// Shift with right, down, left and up.
const PAN: [&str; 4] = ["\x1b[1;2C", "\x1b[1;2B", "\x1b[1;2D", "\x1b[1;2A"];
const FRAMES: usize = 120;

/// 17 by 15 territories, a little out of line, each with up to six borders.
fn patchwork() -> String {
    let continents = (0..15).map(|continent| format!("Realm {continent}=3\n"));
    let territories = (0..17 * 15).map(|id: i32| {
        let (x, y) = (id % 17, id / 17);
        let around =
            [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)].map(|(dx, dy)| (x + dx, y + dy));
        let inside = around.into_iter().filter(|(x, y)| (0..17).contains(x) && (0..15).contains(y));
        let neighbours: String = inside.map(|(x, y)| format!(",Land {}", 17 * y + x)).collect();
        let (left, top) = (30 * x + id * 7 % 19, 30 * y + id * 11 % 17);
        format!("Land {id},{left},{top},Realm {}{neighbours}\n", x / 6 + y / 3 * 3)
    });
    format!(
        "[Continents]\n{}[Territories]\n{}",
        String::from_iter(continents),
        String::from_iter(territories)
    )
}

/// The frame that opens a game, which also reads the map, deals and saves; the slowest zoom; and
/// the 99th percentile of panning.
fn measure(map: &Path) -> [Duration; 3] {
    let home = Home::new();
    let mut terminal = Terminal::open(home.path(), PROGRAM, &["warzone", "--seed", "1"], (200, 60));
    terminal.wait_for("new game").keys(&format!("<F2><Down><Enter>/{}<Enter>", map.display()));
    // The course rules fill the whole map at once.
    terminal
        .wait_for("Turn limit")
        .keys("<Down><Down><Down><Down><Down><Left><Left>")
        .wait_for("‹ course ›");

    // A key that is timed waits for the output to stop, so none of it is left for the next.
    terminal.time_frame("<Down>");
    let started = Instant::now();
    terminal.keys("<Enter>").wait_for("to deploy here");
    let opening = started.elapsed();
    terminal.time_frame("<Enter>");
    let mut time = |key: &str| terminal.time_frame(key);
    let zoom = ["-", "+", "+"].into_iter().filter_map(&mut time).max().unwrap_or_default();
    let mut frames: Vec<_> = PAN.into_iter().cycle().take(FRAMES).filter_map(time).collect();
    assert!(frames.len() > FRAMES / 2, "the map is too small to pan");
    frames.sort();
    [opening, zoom, frames[(frames.len() - 1) * 99 / 100]]
}

fn main() -> ExitCode {
    let files = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut maps: Vec<PathBuf> = files.map(|file| std::path::absolute(file).unwrap()).collect();
    let home = Home::new();
    if maps.is_empty() {
        maps.push(home.write("patchwork.map", patchwork()));
    }
    let mut status = ExitCode::SUCCESS;
    println!("{:36}{:>10}{:>10}{:>10}", "map", "opening", "zoom", "pan, 99%");
    for map in maps {
        let runs = [(); 3].map(|()| measure(&map));
        let [opening, zoom, pan] = [0, 1, 2].map(|figure| {
            let mut times = runs.map(|run| run[figure]);
            times.sort();
            times[1]
        });
        println!(
            "{:36}{opening:>10.1?}{zoom:>10.1?}{pan:>10.1?}",
            map.file_name().unwrap().to_string_lossy()
        );
        if opening.max(zoom) > LAYOUT_BUDGET || pan > FRAME_BUDGET {
            status = ExitCode::FAILURE;
        }
    }
    status
}
