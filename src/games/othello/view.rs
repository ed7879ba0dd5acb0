//! The picture of a board, as large and as fine as the room and the theme allow.

mod letters;
mod pixels;

use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::style::{Color as Paint, Stylize};
use ratatui::text::Span;

use super::game::OthelloGame;
use super::search::Value;
use super::state::GameState;
use super::{Color, Square, Squares};
use crate::plugin::DrawPosition;
use crate::text::Tone;
use crate::ui::{Painter, Theme, centred};

pub const FELT: Paint = Paint::Rgb(42, 128, 89);
pub const LEGAL: Paint = Paint::Rgb(124, 196, 154);
const CURSOR: Paint = Paint::Rgb(240, 204, 96);
const LAST_MOVE: Paint = Paint::Rgb(236, 128, 46);

/// The columns left of the board, which hold the row numbers.
const GUTTER: u16 = 2;

pub fn paint_of(color: Color) -> Paint {
    if color == Color::Black { Paint::Rgb(20, 22, 26) } else { Paint::Rgb(242, 240, 234) }
}

/// What to show on the board.
pub struct Scene<'a> {
    pub board: &'a GameState,
    /// Whether to mark where the side to move may play.
    pub shows_moves: bool,
    pub cursor: Option<Square>,
    /// How far the last move's discs have turned over, from 0 to 1.
    pub turning: f32,
    pub tags: &'a [Tag],
}

/// A few characters on an empty square, such as the value of the move there.
pub struct Tag {
    pub square: Square,
    pub text: String,
    /// [`Tone::Good`] for the best move, and [`Tone::Warning`] or [`Tone::Error`] for a bad one.
    pub tone: Tone,
}

/// A value in discs. An estimate has its tenths, if `width` characters can hold them.
pub fn format_value(value: Value, width: usize) -> String {
    match value.discs.round() as i32 {
        _ if !value.exact && width >= 5 => format!("{:+.1}", value.discs),
        0 => "0".to_owned(),
        discs => format!("{discs:+}"),
    }
}

impl<'a> Scene<'a> {
    /// A board with nothing moving or marked on it.
    pub fn still(board: &'a GameState) -> Self {
        Self { board, shows_moves: false, cursor: None, turning: 1.0, tags: &[] }
    }

    fn tag(&self, square: Square) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.square == square)
    }

    fn legal(&self) -> Squares {
        if self.shows_moves && self.turning >= 1.0 {
            self.board.position.legal_moves()
        } else {
            Squares::default()
        }
    }

    /// The discs that a move at the cursor would flip.
    fn threatened(&self) -> Squares {
        let chosen = self.cursor.filter(|&cursor| self.legal().contains(cursor));
        chosen.map(|cursor| self.board.position.flips(cursor)).unwrap_or_default()
    }

    fn is_last_move(&self, square: Square) -> bool {
        self.board.last_move().is_some_and(|(_, last)| last == square)
    }

    /// The face that a disc shows, and how much of its width. Nearer discs turn over first.
    fn face(&self, square: Square) -> Option<(Color, f32)> {
        let color = self.board.position.disc(square)?;
        let Some((_, from)) =
            self.board.last_move().filter(|_| self.board.flipped.contains(square))
        else {
            return Some((color, 1.0));
        };
        let distance =
            square.row().abs_diff(from.row()).max(square.column().abs_diff(from.column()));
        let turned = ((self.turning - 0.07 * f32::from(distance)) / 0.5).clamp(0.0, 1.0);
        Some((
            if turned < 0.5 { !color } else { color },
            (turned * std::f32::consts::PI).cos().abs(),
        ))
    }
}

/// How the squares are made.
#[derive(Clone, Copy, Debug, Default)]
enum Rendering {
    /// Of pixels, this many from one grid line to the next.
    Pixels(u16),
    /// Of characters, with lines between squares that are this many rows apart.
    Ruled(u16),
    /// A character each, for a small pane.
    #[default]
    Compact,
}

impl Rendering {
    fn largest(room: Size, theme: &Theme) -> Self {
        let (width, height) =
            (room.width.saturating_sub(GUTTER + 1), room.height.saturating_sub(1));
        let pixels = (width / 8).min((2 * height).saturating_sub(1) / 8);
        let rows = (width / 16).min(height.saturating_sub(1) / 8);
        match (pixels, rows) {
            (5.., _) if theme.has_pixels() => Self::Pixels(pixels),
            // Even, so that a square has a middle row.
            (_, 2..) => Self::Ruled(rows & !1),
            _ => Self::Compact,
        }
    }

    /// Columns, and half rows, from one square to the next.
    fn pitch(self) -> u16 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Ruled(rows) => 2 * rows,
            Self::Compact => 2,
        }
    }

    fn size(self) -> Size {
        Size::new(
            8 * self.pitch() + 1,
            4 * self.pitch() + u16::from(!matches!(self, Self::Compact)),
        )
    }
}

/// Where a board is on screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardView {
    rendering: Rendering,
    area: Rect,
}

impl BoardView {
    /// The largest board that fits in the middle of `room`, with its labels.
    pub fn fit(room: Rect, theme: &Theme) -> Self {
        let rendering = Rendering::largest(room.as_size(), theme);
        let Size { width, height } = rendering.size();
        let whole = centred(room, width + GUTTER, height + 1);
        Self {
            rendering,
            area: Rect::new(whole.x + GUTTER, whole.y + 1, width, height).intersection(room),
        }
    }

    /// The room that the board and its labels take.
    pub fn size(&self) -> Size {
        Size::new(self.area.width + GUTTER, self.area.height + 1)
    }

    pub fn square_at(&self, at: Point) -> Option<Square> {
        let along = |offset: u16| (offset / self.rendering.pitch()).min(7) as u8;
        self.area
            .contains(at)
            .then(|| Square::new(along(at.x - self.area.x), along(2 * (at.y - self.area.y) + 1)))?
    }

    /// The character in the middle of a square.
    pub fn middle(&self, square: Square) -> Point {
        let along =
            |index: u8| u16::from(index) * self.rendering.pitch() + self.rendering.pitch() / 2;
        Point::new(self.area.x + along(square.column()), self.area.y + along(square.row()) / 2)
    }

    /// How many characters of a tag fit in a square.
    pub fn tag_width(&self) -> usize {
        usize::from(self.rendering.pitch() - 1)
    }

    fn draw_tag(&self, painter: &mut Painter<'_>, tag: &Tag, scene: &Scene<'_>) {
        let (room, middle) = (self.rendering.pitch() - 1, self.middle(tag.square));
        let x = self.area.x + u16::from(tag.square.column()) * self.rendering.pitch() + 1;
        let mut span = match Theme::ground(tag.tone) {
            Some(ground) => tag.text.as_str().fg(Theme::ON_FILL).bg(ground).bold().underlined(),
            None => tag.text.as_str().fg(paint_of(Color::White)).bg(FELT),
        };
        if matches!(self.rendering, Rendering::Pixels(_)) {
            span = span.not_underlined();
            if scene.cursor == Some(tag.square) {
                span = span.fg(Theme::ON_FILL).bg(CURSOR);
            }
        } else if scene.cursor == Some(tag.square) {
            span = span.reversed();
        }
        painter.middle(Rect::new(x, middle.y, room, 1), span);
    }

    pub fn draw(&self, painter: &mut Painter<'_>, scene: &Scene<'_>) {
        if self.area.as_size() != self.rendering.size() {
            return;
        }
        match self.rendering {
            Rendering::Pixels(pitch) => pixels::draw(painter, self, pitch, scene),
            Rendering::Ruled(rows) => letters::draw_ruled(painter, self, rows, scene),
            Rendering::Compact => letters::draw_compact(painter, self, scene),
        }
        scene.tags.iter().for_each(|tag| self.draw_tag(painter, tag, scene));
        let theme = painter.theme;
        for square in Squares::ALL.filter(|square| square.row() == square.column()) {
            let (name, middle) = (square.to_string(), self.middle(square));
            let style = |line_of: fn(Square) -> u8| {
                let has_cursor = scene.cursor.map(line_of) == Some(line_of(square));
                if has_cursor { theme.heading } else { theme.muted }
            };
            painter.line(
                Rect::new(middle.x, self.area.y - 1, 1, 1),
                Span::styled(&name[..1], style(Square::column)),
            );
            painter.line(
                Rect::new(self.area.x - GUTTER, middle.y, 1, 1),
                Span::styled(&name[1..], style(Square::row)),
            );
        }
    }
}

impl DrawPosition for OthelloGame {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        BoardView::fit(area, &painter.theme).draw(painter, &Scene::still(&self.board));
    }
}

/// A disc on the colour of the board, for a panel.
pub fn badge(color: Color, theme: &Theme) -> Span<'static> {
    let disc = letters::glyph(color, theme);
    Span::styled(format!(" {} ", disc.content), disc.style.bg(FELT))
}
