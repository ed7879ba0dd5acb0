//! The rows of the tab's lists, and the columns of those that are games.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::own_games::OwnGame;
use super::query::{Column, Order};
use crate::collection::{Field, PackedGame};
use crate::ui::{Painter, fit, width};

const NAME_WIDTH: usize = 16;
/// A list this wide has room for the whole of a date.
const WIDE: u16 = 80;

pub enum Row<'a> {
    Heading(&'a str),
    Remark(&'a str),
    /// The names of the columns.
    Columns,
    File {
        name: String,
        about: String,
    },
    Own(&'a OwnGame),
    Collected {
        game: &'a PackedGame,
        file: &'a str,
        number: usize,
    },
}

/// How a list shares its width among [`Column::ALL`].
pub struct Columns {
    layout: Layout,
    names: [&'static str; 4],
    is_wide: bool,
    order: Order,
}

impl Columns {
    pub fn of_own_games(width: u16, order: Order) -> Self {
        let is_wide = width >= WIDE;
        let widths = match is_wide {
            true => [Fill(1), Length(12), Fill(1), Length(17)],
            false => [Fill(1), Length(10), Length(width / 3), Length(6)],
        };
        let layout = Layout::horizontal(widths).spacing(1 + u16::from(is_wide));
        Self { layout, names: ["Players", "Result", "Event or level", "Date"], is_wide, order }
    }

    pub fn of_collection(width: u16, order: Order) -> Self {
        let is_wide = width >= WIDE;
        let widths = match is_wide {
            true => [Fill(5), Length(10), Fill(3), Length(10)],
            false => [Fill(5), Length(6), Fill(2), Length(4)],
        };
        let layout = Layout::horizontal(widths).spacing(1 + u16::from(is_wide));
        Self { layout, names: Column::ALL.map(Column::name), is_wide, order }
    }

    pub fn areas(&self, row: Rect) -> [Rect; 4] {
        self.layout.areas(row)
    }

    fn draw_names(&self, painter: &mut Painter<'_>, row: Rect) {
        for ((column, name), area) in Column::ALL.into_iter().zip(self.names).zip(self.areas(row)) {
            let label = match (self.order.column == Some(column), self.order.is_reversed) {
                (false, _) => Span::styled(name, painter.theme.muted),
                (true, false) => Span::styled(format!("{name}▴"), painter.theme.accent),
                (true, true) => Span::styled(format!("{name}▾"), painter.theme.accent),
            };
            // The mark may take the gap after its column.
            painter.line(Rect { width: area.width + 1, ..area }, label);
        }
    }
}

fn players(game: &PackedGame) -> String {
    join(" - ", [Field::FirstPlayer, Field::SecondPlayer].map(|field| game.get(field)))
}

fn join<const N: usize>(gap: &str, parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(gap)
}

impl Row<'_> {
    /// All that the row says, however little of it fits.
    pub fn details(&self) -> String {
        let whole = |game: &PackedGame| {
            let [result, event] = [Field::Result, Field::Event].map(|field| game.get(field));
            join(" · ", [&players(game), result, event])
        };
        match self {
            Self::Heading(_) | Self::Remark(_) | Self::Columns => String::new(),
            Self::File { name, about } => join(" · ", [name, about]),
            Self::Own(OwnGame { name, columns, saved, .. }) => {
                let known = columns.as_ref().map(|it| whole(&it.game)).unwrap_or_default();
                join(" · ", [name.as_deref().unwrap_or_default(), &saved.label(), &known])
            }
            Self::Collected { game, file, number } => {
                let place = format!("game {number} of {file}");
                join(" · ", [&whole(game), game.get(Field::Date), &place])
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, row: Rect, columns: &Columns, selected: bool) {
        let theme = painter.theme;
        let [plain, muted, error] = [Style::new(), theme.muted, theme.error]
            .map(|it| if selected { Style::new() } else { it });
        if selected {
            painter.fill(row, theme.selected);
        }
        let [players_area, result, event, date] = columns.areas(row);
        let mut write = |area: Rect, text: &str, style| {
            painter.line(area, Span::styled(fit(text, area.width), style));
        };
        match *self {
            Self::Heading(text) => write(row, text, theme.heading),
            Self::Remark(text) => write(row, &format!(" {text}"), muted),
            Self::Columns => columns.draw_names(painter, row),
            Self::File { ref name, ref about } => {
                let name = format!(" {name:NAME_WIDTH$} ");
                let about = fit(about, row.width.saturating_sub(width(&name)));
                painter.line(row, Line::from(vec![Span::raw(name), Span::styled(about, muted)]));
            }
            Self::Own(own) => {
                let game = own.columns.as_ref().map(|columns| &columns.game);
                let get = |field| game.map_or("", |game| game.get(field));
                match (&own.name, game) {
                    (Some(name), _) => write(players_area, name, plain.bold()),
                    (None, Some(game)) => write(players_area, &players(game), plain),
                    (None, None) => {}
                }
                let is_bad = game.is_some_and(|game| game.fault().is_some());
                write(result, get(Field::Result), if is_bad { error } else { plain });
                let kind = Some(get(Field::Event)).filter(|event| !event.is_empty());
                write(event, kind.unwrap_or(own.entry.title), muted);
                let when = if columns.is_wide { own.saved.label() } else { own.saved.day() };
                write(date, &when, muted);
            }
            Self::Collected { game, number, .. } => {
                if let Some(fault) = game.fault() {
                    return write(row, &join(" · ", [&players(game), &fault.cause]), error);
                }
                let names = [Field::FirstPlayer, Field::SecondPlayer].map(|field| game.get(field));
                let halves: [Rect; 2] =
                    Layout::horizontal([Fill(1); 2]).spacing(1).areas(players_area);
                if names == ["", ""] {
                    write(players_area, &format!("Game {number}"), plain);
                } else {
                    halves.into_iter().zip(names).for_each(|(area, name)| write(area, name, plain));
                }
                write(result, game.get(Field::Result), plain);
                write(event, game.get(Field::Event), muted);
                // Cut without a mark, a date is its year.
                painter.line(date, Span::styled(game.get(Field::Date), muted));
            }
        }
    }
}
