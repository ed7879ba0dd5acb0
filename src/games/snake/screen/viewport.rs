//! Draws a [`Scene`] at whatever scale there is room for.
//!
//! Lengths are in pixels, which are one column wide and half a row high, and so square.

mod blocks;
mod characters;
mod palette;
mod picture;
mod scene;

use ratatui::layout::{Margin, Position, Rect, Size as ScreenSize};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::Block;

use crate::games::snake::options::Background;
use crate::games::snake::rules::{Cell, Direction, Size};
use crate::ui::{Painter, Theme, centred};
use palette::Palette;
pub use scene::{Body, Scene};

/// The least scale for play: two characters to a cell.
const CHARACTER_SCALE: u16 = 2;
/// The least scale at which a picture has room for eyes.
const PICTURE_SCALE: u16 = 4;
const MAX_SCALE: u16 = 12;
/// Characters do not grow, so spreading them any further would lose the snake.
const MAX_CHARACTER_SCALE: u16 = 6;
/// A board that fits the window takes larger cells as long as it keeps this many.
const MIN_SCALED_BOARD: (u16, u16) = (28, 16);
const MIN_FITTED_BOARD: (u16, u16) = (12, 8);
const WALLS: u16 = 2;

const SOLID_WALL: border::Set<'static> = border::Set {
    top_left: "▄",
    top_right: "▄",
    bottom_left: "▀",
    bottom_right: "▀",
    vertical_left: "█",
    vertical_right: "█",
    horizontal_top: "▄",
    horizontal_bottom: "▀",
};
const OPEN_WALL: border::Set<'static> = border::Set {
    vertical_left: "·",
    vertical_right: "·",
    horizontal_top: "·",
    horizontal_bottom: "·",
    ..border::ROUNDED
};

/// The board that fills `room`, walls included.
pub fn fitted_board(room: ScreenSize) -> Size {
    let (width, height) = pixels_inside(room);
    let largest = (width / MIN_SCALED_BOARD.0).min(height / MIN_SCALED_BOARD.1);
    let scale = (largest / 2 * 2).clamp(CHARACTER_SCALE, MAX_SCALE);
    Size::nearest((width / scale).max(MIN_FITTED_BOARD.0), (height / scale).max(MIN_FITTED_BOARD.1))
}

/// The least room in which a board can be played.
pub fn room_for(board: Size) -> ScreenSize {
    ScreenSize::new(board.width() * CHARACTER_SCALE + WALLS, board.height() + WALLS)
}

fn pixels_inside(room: ScreenSize) -> (u16, u16) {
    (room.width.saturating_sub(WALLS), room.height.saturating_sub(WALLS).saturating_mul(2))
}

/// Where the board is on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// Inside the walls.
    area: Rect,
    /// Pixels to a cell.
    scale: i32,
    /// The cell at the top left. It follows the head when the board does not fit.
    first: (i32, i32),
    is_picture: bool,
}

impl Viewport {
    pub fn new(scene: &Scene<'_>, room: Rect, theme: &Theme) -> Self {
        let (width, height) = pixels_inside(room.as_size());
        let size = scene.size;
        let (scale, is_picture) = match (width / size.width()).min(height / size.height()) {
            ..CHARACTER_SCALE if theme.has_pixels() => (1, true),
            most @ PICTURE_SCALE.. if theme.has_pixels() => (most.min(MAX_SCALE), true),
            most => ((most / 2 * 2).clamp(CHARACTER_SCALE, MAX_CHARACTER_SCALE), false),
        };
        let columns = size.width().min(width / scale);
        let rows = size.height().min(height / scale);
        let first = |head: u16, shown: u16, side: u16| {
            i32::from(head.saturating_sub(shown / 2).min(side - shown))
        };
        let head = scene.bodies.last().map_or(Cell::new(0, 0), |body| body.head);
        Self {
            area: centred(
                room.inner(Margin::new(1, 1)),
                columns * scale,
                (rows * scale).div_ceil(2),
            ),
            scale: scale.into(),
            first: (first(head.x(), columns, size.width()), first(head.y(), rows, size.height())),
            is_picture,
        }
    }

    /// The board with its walls.
    pub fn frame(&self) -> Rect {
        self.area.outer(Margin::new(1, 1))
    }

    /// How many pixels across and down `at` is from the middle of `cell`.
    pub fn offset(&self, cell: Cell, at: Position) -> (i32, i32) {
        let (x, y) = self.corner(cell);
        let across = i32::from(at.x) - i32::from(self.area.x);
        let down = 2 * (i32::from(at.y) - i32::from(self.area.y)) + 1;
        (across - x - self.scale / 2, down - y - self.scale / 2)
    }

    /// A place for a label of one row, next to a head and clear of the body behind it.
    pub fn label_place(&self, head: Cell, heading: Direction, columns: u16) -> Rect {
        let (x, y) = self.corner(head);
        let x = i32::from(self.area.x) + x + (self.scale - i32::from(columns)) / 2;
        let below = if heading == Direction::Down { y + self.scale + 1 } else { y - 2 };
        let y = i32::from(self.area.y) + below.div_euclid(2);
        Rect::new(x.max(0) as u16, y.max(0) as u16, columns, 1).clamp(self.frame())
    }

    pub fn draw(&self, painter: &mut Painter<'_>, scene: &Scene<'_>, background: Background) {
        if self.area.is_empty() {
            return;
        }
        let palette = Palette::new(background, &painter.theme);
        let walls = match scene.wrap {
            true => OPEN_WALL,
            false if painter.theme.is_mono() => border::DOUBLE,
            false => SOLID_WALL,
        };
        painter
            .render(self.frame(), Block::bordered().border_set(walls).border_style(palette.wall));
        if self.is_picture {
            picture::draw(painter, self, scene, &palette);
        } else {
            characters::draw(painter, self, scene, &palette);
        }
    }

    /// The top left pixel of a cell.
    fn corner(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = (i32::from(cell.x()), i32::from(cell.y()));
        ((x - self.first.0) * self.scale, (y - self.first.1) * self.scale)
    }

    /// The cells that show.
    fn cells(&self, size: Size) -> impl Iterator<Item = Cell> + use<> {
        let span = |first: i32, pixels: u16, side: u16| {
            first as u16..side.min(first as u16 + pixels / self.scale as u16)
        };
        let columns = span(self.first.0, self.area.width, size.width());
        let rows = span(self.first.1, 2 * self.area.height, size.height());
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// The style of a label that belongs to the snake of this colour.
pub fn badge(colour: usize, background: Background, theme: &Theme) -> Style {
    match theme.is_mono() {
        true => theme.selected,
        false => Style::new()
            .fg(Theme::ON_FILL)
            .bg(Palette::new(background, theme).skin(colour).head)
            .bold(),
    }
}
