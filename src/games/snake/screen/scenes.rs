//! Each kind of game as a [`Scene`].

use ratatui::layout::Rect;

use super::viewport::{Body, Scene, Viewport};
use crate::games::snake::battle::Battle;
use crate::games::snake::game::{FULL_WORTH, SnakeGame};
use crate::games::snake::options::Background;
use crate::games::snake::replay::AnySnakeGame;
use crate::games::snake::rules::{Step, arena};
use crate::plugin::DrawPosition;
use crate::ui::Painter;

/// A snake that has crashed in a battle is drawn for this many steps.
const CRASH_STEPS: u16 = 3;

pub fn of_game(game: &SnakeGame) -> Scene<'_> {
    let snake = &game.snake;
    let blocks = Vec::from_iter(snake.obstacles().iter().copied());
    let (walls, obstacles) =
        if game.campaign.is_some() { (blocks, Vec::new()) } else { (Vec::new(), blocks) };
    let body = Body {
        cells: snake.body(),
        head: snake.head(),
        heading: snake.heading(),
        has_crashed: matches!(snake.ending(), Some(Step::Crashed(_))),
        colour: 0,
        mark: None,
    };
    Scene {
        size: snake.size(),
        wrap: game.variant.rules.wrap,
        walls,
        obstacles,
        food: snake.food(),
        bonus: game.bonus.map(|it| (it.cell, f32::from(it.worth()) / f32::from(FULL_WORTH))),
        bodies: vec![body],
        path: Vec::new(),
    }
}

pub fn of_battle(Battle { arena, .. }: &Battle) -> Scene<'_> {
    let shown = arena.snakes().iter().enumerate().filter(|(_, snake)| {
        !snake.body.is_empty() && snake.out_at.is_none_or(|at| arena.steps() < at + CRASH_STEPS)
    });
    let mut bodies = Vec::from_iter(shown.map(|(index, snake)| Body {
        cells: &snake.body,
        head: snake.head,
        heading: snake.heading,
        has_crashed: !snake.is_alive(),
        colour: index,
        mark: char::from_digit(index as u32 + 1, 10),
    }));
    bodies.sort_by_key(|body| !body.has_crashed);
    Scene {
        size: arena::SIZE,
        wrap: false,
        walls: Vec::new(),
        obstacles: Vec::new(),
        food: arena.food(),
        bonus: None,
        bodies,
        path: Vec::new(),
    }
}

impl DrawPosition for AnySnakeGame {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let scene = match self {
            Self::Solo(game) => of_game(game),
            Self::Battle(battle) => of_battle(battle),
        };
        Viewport::new(&scene, area, &painter.theme).draw(painter, &scene, Background::default());
    }
}
