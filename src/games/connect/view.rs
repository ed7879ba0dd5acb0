//! The board on screen: where its parts go, and what stands in each hole.

mod letters;
mod pixels;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::game::ConnectGame;
use super::reasons::Reason;
use super::rules::GridSize;
use super::setup::Colour;
use crate::plugin::DrawPosition;
use crate::ui::{Grid, Painter, Theme, ThemeName, centred};

const FRAME: Color = Color::Rgb(42, 92, 180);
const HOLE: Color = Color::Rgb(18, 28, 54);
/// The frame, and a lighter shade of it.
pub const GROUNDS: [Color; 2] = [FRAME, Color::Indexed(75)];
const WHITE: Color = Color::Indexed(231);
/// Text in an empty hole.
pub const ON_HOLE: Style = Style::new().fg(WHITE).bg(HOLE);

/// How a disc is set off from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// The latest move.
    Last,
    /// Part of the winning line.
    Lit,
    /// Not part of the winning line.
    Dimmed,
    /// Not played yet: an outline, perhaps with a sign in it.
    Planned(Option<char>),
}

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub colour: Colour,
    pub column: usize,
    /// The row, with a fraction while it falls. One past the top row is above the frame.
    pub height: f32,
    pub emphasis: Emphasis,
}

/// The discs of a game, with the last move and the winning line picked out.
pub fn discs(game: &ConnectGame) -> Vec<Disc> {
    let line: Vec<_> = game.board.winning_cells().collect();
    let last = game.last_cell();
    let disc = |cell @ (column, row)| {
        let emphasis = if line.contains(&cell) {
            Emphasis::Lit
        } else if !line.is_empty() {
            Emphasis::Dimmed
        } else if Some(cell) == last {
            Emphasis::Last
        } else {
            Emphasis::Plain
        };
        let colour = game.setup.colour(game.board.owner(column, row)?);
        Some(Disc { colour, column, height: row as f32, emphasis })
    };
    game.size().cells().filter_map(disc).collect()
}

/// Lights the discs that a reason is about, and outlines the cells where they would win.
pub fn show_reason(discs: &mut Vec<Disc>, reason: &Reason) {
    for disc in discs.iter_mut() {
        if reason.discs.contains(&(disc.column, disc.height as usize)) {
            disc.emphasis = Emphasis::Lit;
        }
    }
    for &(column, row) in &reason.targets {
        let height = row as f32;
        if !discs.iter().any(|disc| (disc.column, disc.height) == (column, height)) {
            let emphasis = Emphasis::Planned(Some('✚'));
            discs.push(Disc { colour: reason.colour, column, height, emphasis });
        }
    }
}

/// The shades of one colour of disc.
struct DiscShades {
    face: Color,
    edge: Color,
    dimmed: Color,
}

impl DiscShades {
    fn of(colour: Colour, theme: &Theme) -> Self {
        let palette = match theme.name {
            ThemeName::ColourBlind => [
                [0xf0_7020, 0xc0_5010, 0x80_4c28],
                [0xfa_f5b4, 0xc8_c080, 0x98_9878],
                [0x28_d0b0, 0x18_a088, 0x1c_6468],
            ],
            _ => [
                [0xec_5c54, 0xb8_2e2e, 0x84_2e2e],
                [0xf5_cc4e, 0xcc_9c28, 0x8c_7828],
                [0x62_cc7c, 0x2c_9c50, 0x28_6c44],
            ],
        };
        let [face, edge, dimmed] = palette[colour as usize].map(Color::from_u32);
        Self { face, edge, dimmed }
    }
}

pub fn face(colour: Colour, theme: &Theme) -> Color {
    DiscShades::of(colour, theme).face
}

/// Text on a colour's own background.
pub fn chip(colour: Colour, theme: &Theme) -> Style {
    Style::new().fg(Theme::ON_FILL).bg(face(colour, theme))
}

/// Text in a colour, in a shade that reads on dark and light backgrounds.
pub fn ink(colour: Colour, theme: &Theme) -> Style {
    let shades = if theme.name == ThemeName::ColourBlind { [166, 100, 30] } else { [167, 136, 64] };
    Style::new().fg(Color::Indexed(shades[colour as usize]))
}

/// A colour's mark on its own background.
pub fn badge(colour: Colour, theme: &Theme) -> Span<'static> {
    Span::styled(format!(" {} ", theme.player(colour as usize).mark), chip(colour, theme))
}

/// Where the board is on screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardView {
    size: GridSize,
    holes: Grid,
    /// The holes, with a rim on the right and the column numbers below.
    pub frame: Rect,
    /// The room above the frame, where discs wait.
    pub header: Rect,
}

impl BoardView {
    /// The largest board that fits in `area`, with or without a row of room above it.
    pub fn fit(area: Rect, size: GridSize, with_header: bool) -> Option<Self> {
        let (columns, rows) = (size.columns() as u16, size.rows() as u16);
        let room = Rect::new(0, 0, area.width.checked_sub(1)?, area.height.checked_sub(1)?);
        let mut cell = Grid::square(room, columns, rows + u16::from(with_header))?.cell;
        let mut above = if with_header { cell.height } else { 0 };
        // Discs of one character are hard to read, so the header shrinks to a line first.
        let below_a_line = Rect { height: room.height - 1, ..room };
        if above == 1 {
            cell = Grid::square(below_a_line, columns, rows)?.cell;
            above = cell.height.min(room.height - rows * cell.height);
        }
        let Size { width, height } = cell;
        let whole = centred(area, columns * width + 1, above + rows * height + 1);
        let frame = Rect { y: whole.y + above, height: whole.height - above, ..whole };
        let holes = Rect { width: frame.width - 1, height: frame.height - 1, ..frame };
        Some(Self {
            size,
            holes: Grid { area: holes, cell },
            frame,
            header: Rect { height: above, ..whole },
        })
    }

    /// The column that `at` is in or above.
    pub fn column_at(&self, at: Position) -> Option<usize> {
        let column = at.x.checked_sub(self.frame.x)?.checked_div(self.holes.cell.width)?;
        self.whole().contains(at).then(|| usize::from(column).min(self.size.columns() - 1))
    }

    /// The column and the row of the hole at `at`.
    pub fn cell_at(&self, at: Position) -> Option<(usize, usize)> {
        let (column, down) = self.holes.cell_at(at)?;
        Some((column.into(), self.size.rows() - 1 - usize::from(down)))
    }

    /// Whether a disc is a single character.
    pub fn is_cramped(&self) -> bool {
        self.pitch() <= 2
    }

    pub fn whole(&self) -> Rect {
        self.header.union(self.frame)
    }

    /// The part of the header that is above a column's holes.
    pub fn above(&self, column: usize) -> Rect {
        let Rect { x, width, .. } = self.holes.cell(column as u16, 0);
        Rect { x: x + 1, width: width - 1, ..self.header }
    }

    /// The side of a cell in pixels, which are half a character high.
    fn pitch(&self) -> i32 {
        self.holes.cell.width.into()
    }

    /// The middle pixel of a disc, counted from the corner of `whole`.
    fn centre(&self, column: usize, height: f32) -> (i32, i32) {
        let pitch = self.pitch();
        let down = ((self.size.rows() as f32 - 1.0 - height) * pitch as f32).round() as i32;
        (column as i32 * pitch + pitch / 2, 2 * i32::from(self.header.height) + down + pitch / 2)
    }

    /// The character that holds a pixel, if it is on the board or in the header.
    fn character(&self, (x, y): (i32, i32)) -> Option<Rect> {
        let whole = self.whole();
        let (x, y) = (u16::try_from(x).ok()?, u16::try_from(y.div_euclid(2)).ok()?);
        (x < whole.width && y < whole.height).then(|| Rect::new(whole.x + x, whole.y + y, 1, 1))
    }

    /// The row of characters through the middle of a disc.
    pub fn across(&self, disc: &Disc) -> Option<Rect> {
        let Rect { y, .. } = self.character(self.centre(disc.column, disc.height))?;
        Some(Rect { y, height: 1, ..self.above(disc.column) })
    }

    /// Draws the frame and `discs`, and picks out the number of the `chosen` column.
    pub fn draw(&self, painter: &mut Painter<'_>, discs: &[Disc], chosen: Option<usize>) {
        if painter.theme.has_pixels() && !self.is_cramped() {
            pixels::draw(self, painter, discs);
        } else {
            letters::draw(self, painter, discs);
        }
        for column in 0..self.size.columns() {
            let foot = Rect { y: self.frame.bottom() - 1, height: 1, ..self.above(column) };
            let style = Style::new().fg(WHITE).bg(FRAME).bold();
            let style = if chosen == Some(column) { style.reversed() } else { style };
            let label = match (column + 1, foot.width) {
                (number, ..=1) => (number % 10).to_string(),
                (number @ ..=9, 3..) | (number, 4..) => format!(" {number} "),
                (number, _) => number.to_string(),
            };
            painter.middle(foot, Span::styled(label, style));
        }
    }
}

impl DrawPosition for ConnectGame {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        if let Some(view) = BoardView::fit(area, self.size(), false) {
            view.draw(painter, &discs(self), self.moves.last().copied());
        }
    }
}
