//! How a game begins: its variant or its stage, and where chance put the obstacles and the food.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::options::{OptionError, Options, Variant, parse_switch};
use super::rules::{Cell, Size, Snake, SnakeError};
use super::stage::{Campaign, Stage, StageError};
use crate::session::Dice;
use crate::text::{excerpt, words};

/// Each level adds one obstacle for this many cells.
const CELLS_PER_OBSTACLE: usize = 300;
const CELLS_PER_LINE: usize = 12;

/// The position before the first step.
pub struct Setup {
    pub variant: Variant,
    /// In the order in which they were placed, which the snake's own set forgets.
    pub obstacles: Vec<Cell>,
    pub snake: Snake,
    pub campaign: Option<Campaign>,
}

/// Why some text is not a setup.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("found \"{}\"; {cause}", excerpt(.line))]
    Line { line: String, cause: LineError },
    #[error("the setup gives no size; expected \"size WxH\"")]
    NoSize,
    #[error("the setup places obstacles; expected \"obstacles on\"")]
    UnwantedObstacles,
    #[error("stage: {0}")]
    Stage(#[from] StageError),
    #[error("obstacles-at: {0}")]
    Obstacle(SnakeError),
    #[error("food-at: {0}")]
    Food(SnakeError),
    #[error("the setup is short of food; expected \"food-at X,Y\" for each piece")]
    TooLittleFood,
}

/// What is wrong with one line of a setup.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error(
        "expected size, level, food, obstacles, wrap, pass-through, bonus, speed-up, stages, stage, \
         obstacles-at or food-at"
    )]
    UnknownKey,
    #[error("expected the numbers of the first stage and the last, such as 3 16")]
    StageNumbers,
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Board(#[from] SnakeError),
}

impl Setup {
    /// A new game, with its obstacles and food placed by `dice`.
    pub fn random(variant: Variant, dice: &mut Dice) -> Self {
        let mut snake = Snake::new(variant.rules);
        let per_level = variant.rules.size.area().div_ceil(CELLS_PER_OBSTACLE);
        let wanted = if variant.obstacles { per_level * variant.level.get() } else { 0 };
        let mut candidates = snake.free_cells().to_vec();
        candidates.shuffle(dice);
        let placed = candidates.into_iter().filter(|&cell| snake.place_obstacle(cell).is_ok());
        let obstacles = placed.take(wanted).collect();
        place_due_food(&mut snake, dice);
        Self { variant, obstacles, snake, campaign: None }
    }

    /// The start of a campaign, with its food placed by `dice`.
    pub fn of_campaign(campaign: Campaign, dice: &mut Dice) -> Self {
        let stage = &campaign.stage;
        let mut snake = stage.snake();
        place_food_avoiding(&mut snake, dice, |cell| stage.maze.is_dead_end(cell));
        Self { variant: stage.variant(), obstacles: Vec::new(), snake, campaign: Some(campaign) }
    }
}

/// Where the next food goes, for a snake that wants some. It is a cell to `avoid` only if all are.
pub fn random_free_cell(snake: &Snake, dice: &mut Dice, avoid: impl Fn(Cell) -> bool) -> Cell {
    let free = snake.free_cells();
    let cell = free[dice.random_range(0..free.len())];
    if !avoid(cell) {
        return cell;
    }
    let others = Vec::from_iter(free.iter().copied().filter(|&cell| !avoid(cell)));
    others.choose(dice).copied().unwrap_or(cell)
}

pub fn place_due_food(snake: &mut Snake, dice: &mut Dice) {
    place_food_avoiding(snake, dice, |_| false);
}

fn place_food_avoiding(snake: &mut Snake, dice: &mut Dice, avoid: impl Fn(Cell) -> bool) {
    while snake.wants_food() && snake.place_food(random_free_cell(snake, dice, &avoid)).is_ok() {}
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.campaign {
            Some(campaign) => {
                if let Some(numbers) = &campaign.numbers {
                    writeln!(f, "stages {} {}", numbers.start(), numbers.end())?;
                }
                campaign.stage.lines().iter().try_for_each(|line| writeln!(f, "stage {line}"))?;
            }
            None => writeln!(f, "{}", self.variant.to_string().replace(", ", "\n"))?,
        }
        for (key, cells) in [("obstacles-at", &self.obstacles[..]), ("food-at", self.snake.food())]
        {
            for line in cells.chunks(CELLS_PER_LINE) {
                let line: Vec<_> = line.iter().map(Cell::to_string).collect();
                writeln!(f, "{key} {}", line.join(" "))?;
            }
        }
        Ok(())
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut builder = SetupBuilder::default();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            builder
                .read(line)
                .map_err(|cause| SetupError::Line { line: line.to_owned(), cause })?;
        }
        builder.build()
    }
}

/// What the lines read so far have said.
#[derive(Default)]
struct SetupBuilder {
    size: Option<Size>,
    options: Options,
    stage: Vec<String>,
    numbers: Option<RangeInclusive<usize>>,
    obstacles: Vec<Cell>,
    food: Vec<Cell>,
}

impl SetupBuilder {
    fn read(&mut self, line: &str) -> Result<(), LineError> {
        let (key, value) = words::split_first(line);
        let cells = || value.split_whitespace().map(str::parse).collect::<Result<Vec<Cell>, _>>();
        match key.to_lowercase().as_str() {
            "size" => self.size = Some(value.parse()?),
            "level" => self.options.level = value.parse()?,
            "food" => self.options.food = value.parse()?,
            "obstacles" => self.options.obstacles = parse_switch(value)?,
            "wrap" => self.options.wrap = parse_switch(value)?,
            "pass-through" => self.options.pass_through = parse_switch(value)?,
            "bonus" => self.options.bonus = parse_switch(value)?,
            "speed-up" => self.options.speed_up = parse_switch(value)?,
            "stage" => self.stage.push(value.to_owned()),
            "stages" => self.numbers = Some(parse_numbers(value).ok_or(LineError::StageNumbers)?),
            "obstacles-at" => self.obstacles.extend(cells()?),
            "food-at" => self.food.extend(cells()?),
            _ => return Err(LineError::UnknownKey),
        }
        Ok(())
    }

    fn build(self) -> Result<Setup, SetupError> {
        let (variant, mut snake, campaign) = if self.stage.is_empty() {
            let variant = self.options.variant(self.size.ok_or(SetupError::NoSize)?);
            (variant, Snake::new(variant.rules), None)
        } else {
            let stage = Stage::from_lines(&self.stage)?;
            (stage.variant(), stage.snake(), Some(Campaign::new(stage, self.numbers)))
        };
        if !variant.obstacles && !self.obstacles.is_empty() {
            return Err(SetupError::UnwantedObstacles);
        }
        for &cell in &self.obstacles {
            snake.place_obstacle(cell).map_err(SetupError::Obstacle)?;
        }
        for &cell in &self.food {
            snake.place_food(cell).map_err(SetupError::Food)?;
        }
        if snake.wants_food() {
            return Err(SetupError::TooLittleFood);
        }
        Ok(Setup { variant, obstacles: self.obstacles, snake, campaign })
    }
}

fn parse_numbers(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = words::split_first(text);
    let [first, last] = [first.parse::<u8>().ok()?, last.parse().ok()?].map(usize::from);
    (1..=last).contains(&first).then_some(first..=last)
}
