//! How a game begins: its options, and where chance put the obstacles and the first food.

use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::options::{BoardSize, Level, Options, parse_switch};
use super::{Cell, Rules, Size, Snake};
use crate::session::text::excerpt;
use crate::session::{Dice, words};

const STEP_MILLISECONDS: [u64; 10] = [200, 170, 145, 125, 105, 90, 78, 66, 56, 48];
/// Each level adds one obstacle for this many cells.
const CELLS_PER_OBSTACLE: usize = 300;
const CELLS_PER_LINE: usize = 12;
const KEYS: &str = "size, level, food, obstacles, wrap, pass-through, obstacles-at or food-at";

/// The options that shape a game. Each variant has its own high scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub rules: Rules,
    pub level: Level,
    pub obstacles: bool,
}

impl Variant {
    pub fn step_time(&self) -> Duration {
        Duration::from_millis(STEP_MILLISECONDS[self.level.get() - 1])
    }

    pub fn points_for_food(&self) -> u64 {
        10 * self.level.get() as u64
    }

    /// The setup of a new game.
    pub fn deal(&self, dice: &mut Dice) -> String {
        let mut snake = Snake::new(self.rules);
        let per_level = self.rules.size.area().div_ceil(CELLS_PER_OBSTACLE);
        let wanted = if self.obstacles { per_level * self.level.get() } else { 0 };
        let mut candidates = snake.free_cells().to_vec();
        candidates.shuffle(dice);
        let placed = candidates.into_iter().filter(|&cell| snake.place_obstacle(cell).is_ok());
        let obstacles: Vec<_> = placed.take(wanted).collect();
        serve_food(&mut snake, dice);

        let mut setup = self.to_string().replace(", ", "\n") + "\n";
        for (key, cells) in [("obstacles-at", obstacles.as_slice()), ("food-at", snake.food())] {
            for line in cells.chunks(CELLS_PER_LINE) {
                let line: Vec<_> = line.iter().map(Cell::to_string).collect();
                let _ = writeln!(setup, "{key} {}", line.join(" "));
            }
        }
        setup
    }
}

/// Names the table of high scores, so it must not change.
impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { size, wrap, pass_through, food } = self.rules;
        write!(f, "size {size}, level {}, food {food}", self.level.get())?;
        [("obstacles", self.obstacles), ("wrap", wrap), ("pass-through", pass_through)]
            .into_iter()
            .try_for_each(|(name, on)| write!(f, ", {name} {}", if on { "on" } else { "off" }))
    }
}

/// Where the next food goes, for a snake that wants some.
pub fn random_free_cell(snake: &Snake, dice: &mut Dice) -> Cell {
    let free = snake.free_cells();
    free[dice.random_range(0..free.len())]
}

/// Places all the food that is due.
pub fn serve_food(snake: &mut Snake, dice: &mut Dice) {
    while snake.wants_food() && snake.place_food(random_free_cell(snake, dice)).is_ok() {}
}

/// Reads what [`Variant::deal`] wrote.
pub fn read(setup: &str) -> Result<(Variant, Snake), String> {
    let mut draft = Draft::default();
    for line in setup.lines().filter(|line| !line.trim().is_empty()) {
        draft.read(line).map_err(|cause| format!("found \"{}\"; {cause}", excerpt(line)))?;
    }
    let size = draft.size.ok_or("the setup gives no size; expected \"size WxH\"")?;
    let variant = Options { size: BoardSize::Fixed(size), ..draft.options }.variant(size);
    if !variant.obstacles && !draft.obstacles.is_empty() {
        return Err("the setup places obstacles; expected \"obstacles on\"".to_owned());
    }
    let mut snake = Snake::new(variant.rules);
    let obstacles = draft.obstacles.iter().try_for_each(|&cell| snake.place_obstacle(cell));
    obstacles.map_err(|cause| format!("obstacles-at: {cause}"))?;
    let food = draft.food.iter().try_for_each(|&cell| snake.place_food(cell));
    food.map_err(|cause| format!("food-at: {cause}"))?;
    if snake.wants_food() {
        return Err(
            "the setup is short of food; expected \"food-at X,Y\" for each piece".to_owned()
        );
    }
    Ok((variant, snake))
}

#[derive(Default)]
struct Draft {
    size: Option<Size>,
    options: Options,
    obstacles: Vec<Cell>,
    food: Vec<Cell>,
}

impl Draft {
    fn read(&mut self, line: &str) -> Result<(), String> {
        let (key, value) = words::split_first(line);
        let cells = || value.split_whitespace().map(parse).collect::<Result<Vec<Cell>, _>>();
        match key.to_lowercase().as_str() {
            "size" => self.size = Some(parse(value)?),
            "level" => self.options.level = parse(value)?,
            "food" => self.options.food = parse(value)?,
            "obstacles" => self.options.obstacles = parse_switch(value)?,
            "wrap" => self.options.wrap = parse_switch(value)?,
            "pass-through" => self.options.pass_through = parse_switch(value)?,
            "obstacles-at" => self.obstacles.extend(cells()?),
            "food-at" => self.food.extend(cells()?),
            _ => return Err(format!("expected {KEYS}")),
        }
        Ok(())
    }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|cause: T::Err| cause.to_string())
}
