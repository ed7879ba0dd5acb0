//! The computer's snakes in a battle. They see the board, and not the turns that others have typed.

use std::collections::VecDeque;

use clap::ValueEnum;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::games::snake::rules::arena::{Arena, ArenaSnake, SIZE, neighbour};
use crate::games::snake::rules::{Cell, Direction};
use crate::session::Dice;

/// How often the easy level takes any open cell, and not the one nearest to food.
const WANDER_CHANCE: f64 = 0.2;
/// What a move is worth, in cells of territory.
const STEP_TO_FOOD: i32 = -2;
const MEETING_WON: i32 = 500;
const MEETING_LOST: i32 = -3000;
const MISSING_CELL: i32 = -100;
/// The room that each level wants, in lengths of its body.
const MEDIUM_ROOM: usize = 1;
const HARD_ROOM: usize = 2;
/// Food that is further away than this counts as none.
const FOOD_RANGE: u16 = 30;
const UNREACHED: u16 = u16::MAX;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Skill {
    /// Heads for food, and looks one cell ahead
    Easy,
    /// Also keeps out of tight spots, and away from longer heads
    Medium,
    /// Also fights for room, and cuts others off
    Hard,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    /// The next step of the living snake `index`.
    pub fn steer(self, arena: &Arena, index: usize, dice: &mut Dice) -> Direction {
        let board = Board::new(arena);
        let snake = &arena.snakes()[index];
        let mut moves = board.moves(snake);
        moves.shuffle(dice);
        let best = match self {
            Self::Easy if dice.random_bool(WANDER_CHANCE) => moves.first(),
            Self::Easy => moves.iter().min_by_key(|&&(_, cell)| {
                arena.food().iter().map(|&food| cell.distance(food)).min()
            }),
            Self::Medium => moves.iter().max_by_key(|&&(_, cell)| board.safety(index, cell)),
            Self::Hard => {
                let rivals = board.rivals(index);
                moves.iter().max_by_key(|&&(_, cell)| board.worst_case(snake, cell, &rivals))
            }
        };
        best.map_or(snake.heading, |&(direction, _)| direction)
    }
}

/// For each cell, the step on which a snake could first be there.
type Distances = Vec<u16>;

/// Another snake, with each cell that it can enter next and the distances by way of that cell.
struct Rival {
    length: usize,
    moves: Vec<(Cell, Distances)>,
}

struct Board<'a> {
    arena: &'a Arena,
    /// For each cell, the first step on which no body is there, if nobody eats.
    free_at: Vec<u16>,
}

impl<'a> Board<'a> {
    fn new(arena: &'a Arena) -> Self {
        let mut free_at = vec![0; SIZE.area()];
        for (_, snake) in arena.alive() {
            for (&cell, step) in snake.body.iter().zip(1 + snake.growth as u16..) {
                free_at[SIZE.index(cell)] = step;
            }
        }
        Self { arena, free_at }
    }

    /// The steps that hit neither the wall nor a body.
    fn moves(&self, snake: &ArenaSnake) -> Vec<(Direction, Cell)> {
        let steps =
            Direction::ALL.into_iter().filter_map(|way| Some((way, neighbour(snake.head, way)?)));
        steps.filter(|&(_, cell)| self.free_at[SIZE.index(cell)] <= 1).collect()
    }

    /// A breadth-first search from `first`, through cells that are free on arrival.
    fn distances(&self, first: Cell) -> Distances {
        let mut distances = vec![UNREACHED; SIZE.area()];
        distances[SIZE.index(first)] = 1;
        let mut queue = VecDeque::from([first]);
        while let Some(cell) = queue.pop_front() {
            let step = distances[SIZE.index(cell)] + 1;
            for next in Direction::ALL.into_iter().filter_map(|way| neighbour(cell, way)) {
                let index = SIZE.index(next);
                if distances[index] == UNREACHED && self.free_at[index] <= step {
                    distances[index] = step;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    fn others(&self, index: usize) -> impl Iterator<Item = &ArenaSnake> {
        self.arena.alive().filter(move |&(other, _)| other != index).map(|(_, snake)| snake)
    }

    /// The value of entering `cell`, for a snake that does not ask where the others will go.
    fn safety(&self, index: usize, cell: Cell) -> i32 {
        let length = self.arena.snakes()[index].length();
        let distances = self.distances(cell);
        let is_contested = self
            .others(index)
            .any(|other| other.head.distance(cell) == 1 && other.length() >= length);
        let value =
            self.prospects(MEDIUM_ROOM * length, &distances, |index| distances[index] != UNREACHED);
        value + if is_contested { MEETING_LOST } else { 0 }
    }

    /// The nearest first.
    fn rivals(&self, index: usize) -> Vec<Rival> {
        let head = self.arena.snakes()[index].head;
        let mut others = Vec::from_iter(self.others(index));
        others.sort_by_key(|other| other.head.distance(head));
        let rivals = others.into_iter().map(|other| {
            let cells = self.moves(other).into_iter();
            let moves = cells.map(|(_, cell)| (cell, self.distances(cell))).collect();
            Rival { length: other.length(), moves }
        });
        rivals.filter(|rival| !rival.moves.is_empty()).collect()
    }

    /// The value of entering `cell` after the nearest rival's best reply. The board is shared out
    /// as a Voronoi diagram: each cell goes to the snake that can be there first.
    fn worst_case(&self, snake: &ArenaSnake, cell: Cell, rivals: &[Rival]) -> i32 {
        let length = snake.length();
        let own = self.distances(cell);
        let Some((nearest, others)) = rivals.split_first() else {
            return self.prospects(HARD_ROOM * length, &own, |index| own[index] != UNREACHED);
        };
        let is_first = |index: usize, rival: &Rival, theirs: &Distances| {
            own[index] < theirs[index]
                || own[index] == theirs[index] && own[index] != UNREACHED && length > rival.length
        };
        let beats_others = Vec::from_iter((0..SIZE.area()).map(|index| {
            others.iter().all(|rival| rival.moves.iter().all(|way| is_first(index, rival, &way.1)))
        }));
        let replies = nearest.moves.iter().map(|(reply, theirs)| {
            let is_own = |index: usize| beats_others[index] && is_first(index, nearest, theirs);
            let territory = (0..SIZE.area()).filter(|&index| is_own(index)).count() as i32;
            let meeting = match is_own(SIZE.index(cell)) {
                false => MEETING_LOST,
                true if *reply == cell => MEETING_WON,
                true => 0,
            };
            territory + meeting + self.prospects(HARD_ROOM * length, &own, is_own)
        });
        replies.min().unwrap_or(0)
    }

    /// What the cells that a snake can count on offer it: the room that it wants, and food nearby.
    fn prospects(
        &self,
        wanted_room: usize,
        distances: &Distances,
        is_own: impl Fn(usize) -> bool,
    ) -> i32 {
        let room = (0..SIZE.area()).filter(|&index| is_own(index)).count();
        let food = self.arena.food().iter().map(|&food| SIZE.index(food));
        let to_food = food.filter(|&index| is_own(index)).map(|index| distances[index]);
        MISSING_CELL * wanted_room.saturating_sub(room) as i32
            + STEP_TO_FOOD * i32::from(to_food.fold(FOOD_RANGE, u16::min))
    }
}
