//! The cost of one step of a snake, at lengths from 10 to 1,000,000.

use std::collections::{HashSet, VecDeque};
use std::hint::black_box;
use std::time::Instant;

use gameboard::games::snake::{ArrayQueue, Cell, Direction, Rules, Size, Snake, Step};

const SIDE: u16 = 1024;
const STEPS: u32 = 1_000_000;
const ROUNDS: usize = 5;

fn main() {
    println!(
        "Nanoseconds a step on a board of {SIDE}x{SIDE}: median of {ROUNDS} rounds of {STEPS}"
    );
    println!(
        "{:>9} {:>12} {:>18} {:>12}",
        "length", "ArrayQueue", "VecDeque+HashSet", "Snake::step"
    );
    for length in (1..=6).map(|power| 10_usize.pow(power)) {
        let (ours, standard, whole) = (array_queue(length), standard(length), whole_step(length));
        println!("{length:>9} {ours:>12.1} {standard:>18.1} {whole:>12.1}");
    }
}

fn nanoseconds(mut step: impl FnMut()) -> f64 {
    let rounds = (0..ROUNDS).map(|_| {
        let start = Instant::now();
        (0..STEPS).for_each(|_| step());
        start.elapsed().as_secs_f64() * 1e9 / f64::from(STEPS)
    });
    let mut rounds: Vec<_> = rounds.collect();
    rounds.sort_by(f64::total_cmp);
    rounds[ROUNDS / 2]
}

/// Goes over every cell of the board, again and again.
fn tour() -> impl FnMut() -> Cell {
    let (mut count, side) = (0_u32, u32::from(SIDE));
    move || {
        count += 1;
        black_box(Cell::new((count % side) as u16, (count / side % side) as u16))
    }
}

fn array_queue(length: usize) -> f64 {
    let (mut body, mut next) = (ArrayQueue::new(), tour());
    (0..length).for_each(|_| body.enqueue(next()));
    nanoseconds(|| {
        let head = next();
        assert!(!body.contains(&head));
        body.dequeue();
        body.enqueue(head);
    })
}

fn standard(length: usize) -> f64 {
    let mut next = tour();
    let mut body: VecDeque<_> = (0..length).map(|_| next()).collect();
    let mut cells: HashSet<_> = body.iter().copied().collect();
    nanoseconds(|| {
        let head = next();
        assert!(!cells.contains(&head));
        body.pop_front().map(|tail| cells.remove(&tail));
        body.push_back(head);
        cells.insert(head);
    })
}

/// The rules in full: walls, obstacles, food and the list of free cells.
fn whole_step(length: usize) -> f64 {
    let mut snake = Snake::new(Rules::new(Size::new(SIDE, SIDE).unwrap()).with_wrap(true));
    // Stepping down before each lap of a row makes a helix that covers the board.
    let lap = (1..=SIDE).map(|step| if step == 1 { Direction::Down } else { Direction::Right });
    let mut helix = lap.cycle();
    for way in helix.by_ref().take(length - snake.length()) {
        snake.place_food(snake.neighbour(snake.head(), way).unwrap()).unwrap();
        assert_eq!(snake.step(way), Step::Ate);
    }
    nanoseconds(|| assert_eq!(helix.next().map(|way| snake.step(way)), Some(Step::Moved)))
}
