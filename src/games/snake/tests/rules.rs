use std::collections::HashSet;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use crate::games::snake::Direction::{Down, Left, Right, Up};
use crate::games::snake::options::Variant;
use crate::games::snake::setup::{Setup, random_free_cell};
use crate::games::snake::{Cell, Crash, Direction, Rules, Size, Snake, Step};
use crate::session::Dice;

fn rules(width: u16, height: u16) -> Rules {
    Rules::new(Size::new(width, height).unwrap())
}

/// A straight snake, fed up to `length`.
fn grown(rules: Rules, length: usize) -> Snake {
    let mut snake = Snake::new(rules);
    while snake.length() < length {
        snake.place_food(snake.neighbour(snake.head(), Right).unwrap()).unwrap();
        assert_eq!(snake.step(Right), Step::Ate);
    }
    snake
}

fn random_start(rules: Rules, level: i64, dice: &mut Dice) -> Snake {
    let variant = Variant {
        rules,
        level: level.try_into().unwrap(),
        obstacles: true,
        bonus: false,
        speed_up: false,
    };
    let setup = Setup::random(variant, dice);
    let reread = setup.to_string().parse::<Setup>().unwrap().snake;
    assert_eq!(reread.free_cells(), setup.snake.free_cells());
    reread
}

#[test]
fn the_head_may_follow_the_tail_but_not_enter_the_body() {
    let circle = |mut snake: Snake| [Down, Left, Up].map(|way| snake.step(way))[2];
    assert_eq!(circle(grown(rules(9, 9), 4)), Step::Moved);
    assert_eq!(circle(grown(rules(9, 9), 5)), Step::Crashed(Crash::Body));
    assert_eq!(circle(grown(rules(9, 9).with_pass_through(true), 5)), Step::Moved);
}

#[test]
fn walls_and_obstacles_end_the_game_and_wrapping_does_not() {
    let mut walled = Snake::new(rules(2, 2));
    assert_eq!([Right, Up].map(|way| walled.step(way)), [Step::Crashed(Crash::Wall); 2]);

    let mut wrapped = Snake::new(rules(4, 2).with_wrap(true));
    assert_eq!([Right, Right, Right, Down].map(|way| wrapped.step(way)), [Step::Moved; 4]);
    assert_eq!(wrapped.head(), Cell::new(0, 0));

    let mut blocked = Snake::new(rules(8, 8));
    blocked.place_obstacle(Cell::new(3, 3)).unwrap();
    assert_eq!([Right, Up].map(|way| blocked.step(way))[1], Step::Crashed(Crash::Obstacle));
}

#[test]
fn reversing_goes_straight_on() {
    let mut snake = Snake::new(rules(8, 8));
    assert_eq!((snake.step(Left), snake.head()), (Step::Moved, Cell::new(3, 4)));
}

#[test]
fn food_is_equally_likely_on_every_free_cell() {
    let (snake, mut dice) = (grown(rules(5, 2), 4), Dice::seed_from_u64(1));
    let draws: Vec<_> = (0..6000).map(|_| random_free_cell(&snake, &mut dice, |_| false)).collect();
    for cell in snake.size().cells() {
        let expected = if snake.body().contains(&cell) { 0..1 } else { 900..1100 };
        assert!(expected.contains(&draws.iter().filter(|&&draw| draw == cell).count()), "{cell}");
    }
}

#[test]
fn each_level_has_more_obstacles() {
    let count =
        |level| random_start(rules(39, 19), level, &mut Dice::seed_from_u64(1)).obstacles().len();
    assert_eq!([1, 2, 10].map(count), [3, 6, 30]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn obstacles_make_no_island_or_dead_end(width in 2..24_u16, height in 2..16_u16, seed: u64) {
        let snake = &random_start(rules(width, height), 10, &mut Dice::seed_from_u64(seed));
        let is_open = |cell: &Cell| !snake.obstacles().contains(cell);
        let (mut seen, mut waiting) = (HashSet::from([snake.head()]), vec![snake.head()]);
        while let Some(cell) = waiting.pop() {
            let exits = Direction::ALL.iter().filter_map(|&way| snake.neighbour(cell, way));
            let exits: Vec<_> = exits.filter(is_open).collect();
            prop_assert!(exits.len() >= 2, "{} is a dead end", cell);
            waiting.extend(exits.into_iter().filter(|&exit| seen.insert(exit)));
        }
        prop_assert_eq!(seen.len(), snake.winning_length());
        prop_assert!((0..width).all(|x| is_open(&Cell::new(x, snake.head().y()))));
    }

    #[test]
    fn every_cell_is_free_or_holds_one_kind_of_thing(
        (width, height, food) in (2..7_u16, 2..6_u16, 1..6_usize),
        (wrap, pass_through, seed) in any::<(bool, bool, u64)>(),
    ) {
        let rules = rules(width, height).with_wrap(wrap).with_pass_through(pass_through);
        let mut dice = Dice::seed_from_u64(seed);
        let mut snake = random_start(rules.with_food(food), 1, &mut dice);
        for _ in 0..400 {
            let mut next = snake.clone();
            if !matches!(next.step(Direction::ALL[dice.random_range(0..4)]), Step::Crashed(_)) {
                snake = next;
            }
            while snake.wants_food() {
                snake.place_food(random_free_cell(&snake, &mut dice, |_| false)).unwrap();
            }
            let body: HashSet<_> = snake.body().iter().collect();
            let others = snake.free_cells().iter().chain(snake.food()).chain(snake.obstacles().iter());
            let mut all: Vec<_> = others.chain(body).copied().collect();
            all.sort_by_key(|cell| (cell.y(), cell.x()));
            prop_assert!(all.into_iter().eq(snake.size().cells()));
            prop_assert_eq!(snake.food().is_empty(), snake.ending() == Some(Step::Won));
        }
    }
}
