use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::snake::{Autopilot, Cell, Direction, Rules, Size, Snake, Step, setup};
use crate::session::Dice;

fn open_board(width: u16, height: u16) -> Snake {
    Snake::new(Rules::new(Size::new(width, height).unwrap()))
}

/// Plays until the game is over or the autopilot is stuck, and counts the steps.
fn play(snake: &mut Snake, mut place: impl FnMut(&Snake) -> Cell) -> usize {
    let (mut autopilot, mut steps) = (Autopilot::new(snake), 0);
    while snake.ending().is_none() && !autopilot.is_stuck() {
        while snake.wants_food() {
            snake.place_food(place(snake)).unwrap();
        }
        snake.step(autopilot.steer(snake));
        steps += 1;
    }
    steps
}

fn by_chance(seed: u64) -> impl FnMut(&Snake) -> Cell {
    let mut dice = Dice::seed_from_u64(seed);
    move |snake| setup::random_free_cell(snake, &mut dice, |_| false)
}

fn nearest_free_cell(snake: &Snake, to: Cell) -> Cell {
    let distance = |cell: &&Cell| cell.x().abs_diff(to.x()) + cell.y().abs_diff(to.y());
    *snake.free_cells().iter().min_by_key(distance).unwrap()
}

/// Grows the snake along `turns`, as a player might have.
fn grow(snake: &mut Snake, turns: &str) {
    for turn in turns.chars() {
        let way = Direction::ALL.into_iter().find(|way| way.name().starts_with(turn)).unwrap();
        snake.place_food(snake.neighbour(snake.head(), way).unwrap()).unwrap();
        assert_eq!(snake.step(way), Step::Ate);
    }
}

#[test]
fn it_fills_every_board_with_an_even_side_wherever_the_food_falls() {
    let sizes = (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height)));
    for (width, height) in sizes.filter(|(width, height)| width * height % 2 == 0) {
        let feeders: [&mut dyn FnMut(&Snake) -> Cell; 3] = [
            &mut by_chance(1),
            &mut |snake| nearest_free_cell(snake, snake.head()),
            &mut |snake| nearest_free_cell(snake, *snake.body().front().unwrap()),
        ];
        for (number, feeder) in feeders.into_iter().enumerate() {
            let mut snake = open_board(width, height);
            play(&mut snake, feeder);
            assert_eq!(snake.ending(), Some(Step::Won), "{width}x{height}, feeder {number}");
        }
    }
}

#[test]
fn it_takes_few_steps() {
    let mean = |side: u16, games: u64| {
        let steps = (0..games).map(|seed| play(&mut open_board(side, side), by_chance(seed)));
        steps.sum::<usize>() / games as usize
    };
    assert!((800..940).contains(&mean(10, 30)));
    assert!((30_000..42_000).contains(&mean(30, 1)));
}

#[test]
fn it_fills_most_of_a_board_with_obstacles_or_two_odd_sides() {
    for obstacles in [&[][..], &[Cell::new(6, 2), Cell::new(11, 8)]] {
        let mut snake = open_board(15, 11);
        obstacles.iter().for_each(|&cell| snake.place_obstacle(cell).unwrap());
        play(&mut snake, by_chance(1));
        assert!(!matches!(snake.ending(), Some(Step::Crashed(_))));
        assert!(snake.length() > snake.winning_length() * 9 / 10, "{}", snake.length());
    }
}

#[test]
fn it_coils_in_a_pocket_until_the_tail_lets_it_out_and_then_fills_the_board() {
    // The head ends in the top left corner, in a room of 3x3 whose wall has yet to open.
    let mut snake = open_board(10, 10);
    grow(&mut snake, "ullurrruuul");
    play(&mut snake, by_chance(1));
    assert_eq!(snake.ending(), Some(Step::Won));
}

#[test]
fn it_plans_afresh_when_its_advice_is_ignored() {
    let mut snake = open_board(8, 8);
    let mut autopilot = Autopilot::new(&snake);
    snake.place_food(Cell::new(7, 4)).unwrap();
    assert_eq!(autopilot.steer(&snake), Direction::Right);
    snake.step(Direction::Up);
    assert!((0..12).any(|_| snake.step(autopilot.steer(&snake)) == Step::Ate));
}

#[test]
fn a_plan_for_a_vast_board_stays_within_its_budget() {
    let (mut snake, mut dice) = (open_board(120, 60), Dice::seed_from_u64(1));
    let mut autopilot = Autopilot::new(&snake);
    while snake.length() < 60 {
        setup::place_due_food(&mut snake, &mut dice);
        let before = autopilot.work();
        snake.step(autopilot.steer(&snake));
        assert!(autopilot.work() - before < 320_000);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(96))]

    #[test]
    fn it_never_crashes_under_any_rules(
        (width, height, food) in (2..12_u16, 2..12_u16, 1..4_usize),
        (wrap, pass_through, seed) in any::<(bool, bool, u64)>(),
        obstacles in proptest::collection::vec((0..12_u16, 0..12_u16), 0..12),
    ) {
        let rules = Rules::new(Size::new(width, height)?).with_food(food);
        let mut snake = Snake::new(rules.with_wrap(wrap).with_pass_through(pass_through));
        obstacles.into_iter().for_each(|(x, y)| _ = snake.place_obstacle(Cell::new(x, y)));
        play(&mut snake, by_chance(seed));
        prop_assert!(!matches!(snake.ending(), Some(Step::Crashed(_))));
        prop_assert!(snake.ending().is_some() || !pass_through);
        prop_assert!(snake.length() >= snake.winning_length() * 3 / 4);
    }

    #[test]
    fn it_saves_every_tangle_that_can_be_saved(seed: u64, length in 8..30_usize) {
        let (mut snake, mut dice) = (open_board(6, 6), Dice::seed_from_u64(seed));
        while snake.length() < length {
            let is_free = |way: &Direction| {
                snake.neighbour(snake.head(), *way).is_some_and(|to| snake.free_cells().contains(&to))
            };
            let ways: Vec<_> = Direction::ALL.into_iter().filter(is_free).collect();
            let Some(way) = ways.choose(&mut dice) else { break };
            grow(&mut snake, &way.name()[..1]);
        }
        setup::place_due_food(&mut snake, &mut dice);
        let (enough, mut autopilot) = (snake.length() + 2, Autopilot::new(&snake));
        let possible = most_steps(&snake, enough);
        let made = (0..enough).take_while(|_| matches!(snake.step(autopilot.steer(&snake)), Step::Moved | Step::Ate));
        prop_assert_eq!(made.count(), possible);
    }
}

/// How many steps the best player survives, up to `enough`, if no more food falls.
fn most_steps(snake: &Snake, enough: usize) -> usize {
    let mut most = 0;
    for way in Direction::ALL {
        let mut next = snake.clone();
        if most < enough && !matches!(next.step(way), Step::Crashed(_)) {
            most = most.max(1 + most_steps(&next, enough - 1));
        }
    }
    most
}
