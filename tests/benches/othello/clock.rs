//! Whether the engine keeps to its time and its memory, over a whole game from a cold start.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use gameboard::games::othello::Position;
use gameboard::games::othello::search::{Engine, Level};

use crate::matches::{Game, Ours, Player};

pub fn measure(move_time: Duration, threads: usize) {
    let (mut player, mut game) = (Ours::new(Level::TOP, move_time, threads), Game::new(1));
    let (mut longest, mut positions) = (Duration::ZERO, Vec::new());
    while !game.position.is_over() {
        positions.push(game.position);
        let start = Instant::now();
        game.play(player.choose(&game));
        longest = longest.max(start.elapsed());
    }
    drop(player);
    println!("The longest move took {longest:.1?} of {move_time:?}");
    let waits = positions.iter().map(|position| wait_for_stop(position, threads));
    println!("The longest wait for a stop was {:.2?}", waits.max().unwrap_or_default());
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("The most memory in use was {}", peak.trim());
    }
}

fn wait_for_stop(position: &Position, threads: usize) -> Duration {
    let (stop, mut engine) = (AtomicBool::new(false), Engine::new(threads));
    thread::scope(|scope| {
        let analysis = scope.spawn(|| engine.analyse(position, u8::MAX, &stop, &mut |_| {}));
        thread::sleep(Duration::from_millis(20));
        let start = Instant::now();
        stop.store(true, Ordering::Relaxed);
        analysis.join().unwrap();
        start.elapsed()
    })
}
