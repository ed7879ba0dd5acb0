//! The table of territories, by continent.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::warzone::engine::Engine;
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};
use crate::games::warzone::rules::{Armies, Board};
use crate::ui::{Painter, Scroll, Theme, fit, width};

/// From this width on, neighbours are shown with their armies.
const ROOMY: u16 = 70;

#[derive(Default)]
pub struct TerritoryList {
    pub scroll: Scroll,
}

#[derive(Clone, Copy)]
enum Row {
    Continent(ContinentId),
    Territory(TerritoryId),
}

impl TerritoryList {
    pub fn at(&self, map: &Map, position: Position) -> Option<TerritoryId> {
        match rows(map).nth(self.scroll.row_at(position)?)? {
            Row::Territory(territory) => Some(territory),
            Row::Continent(_) => None,
        }
    }

    /// Draws the rows in the window, which is moved to show `wanted` if there is one.
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        engine: &Engine,
        wanted: Option<TerritoryId>,
    ) {
        let Some(map) = engine.map() else { return };
        let keep = wanted.and_then(|wanted| {
            rows(map).position(|row| matches!(row, Row::Territory(id) if id == wanted))
        });
        let window = self.scroll.window(area, map.continents().len() + map.len(), keep);
        let board = engine.table().map(|table| table.war.board());
        let look = Look { map, board, theme: painter.theme, columns: area.width };
        painter.lines(
            area,
            rows(map).skip(window.start).map(|row| match row {
                Row::Continent(continent) => look.continent(continent, engine),
                Row::Territory(territory) => look.territory(territory),
            }),
        );
    }
}

fn rows(map: &Map) -> impl Iterator<Item = Row> {
    map.continents().flat_map(|continent| {
        let territories = map.continent(continent).territories().iter().copied();
        [Row::Continent(continent)].into_iter().chain(territories.map(Row::Territory))
    })
}

struct Look<'a> {
    map: &'a Map,
    board: Option<&'a Board>,
    theme: Theme,
    columns: u16,
}

impl<'a> Look<'a> {
    /// Its name and bonus, and how many of its territories each player holds.
    fn continent(&self, id: ContinentId, engine: &Engine) -> Line<'a> {
        let continent = self.map.continent(id);
        let mut spans = vec![
            Span::styled(fit(continent.name(), self.columns / 2), Style::new().bold()),
            Span::styled(format!(" {:+} ", continent.bonus()), self.theme.accent),
        ];
        for player in engine.players_in_order() {
            let size = continent.territories().len();
            let held = self.board.map_or(0, |board| size - board.lacks(player, id));
            let look = self.theme.player(player.index());
            let share = if held == size { "all".to_owned() } else { held.to_string() };
            spans.extend(
                (held > 0).then(|| Span::styled(format!(" {} {share}", look.mark), look.ink)),
            );
        }
        spans
            .push(Span::styled(format!(" {}", "─".repeat(self.columns.into())), self.theme.border));
        spans.into()
    }

    fn territory(&self, id: TerritoryId) -> Line<'a> {
        let (territory, (mark, ink)) = (self.map.territory(id), self.owner(id));
        let name_columns = self.columns.min(80) * 3 / 10;
        let name = fit(territory.name(), name_columns);
        let gap = " ".repeat(name_columns.saturating_sub(width(&name)).into());
        let armies = self.board.map(|board| board.armies(id));
        let count = armies.map(short).unwrap_or_default();
        let mut line = Line::from(vec![
            Span::styled(format!("{mark} {:<4}", territory.label()), ink.bold()),
            Span::styled(format!("{name}{gap}"), ink),
            Span::styled(
                format!("{count:>5} "),
                if armies > Some(0) { ink.bold() } else { self.theme.muted },
            ),
        ]);
        let mut neighbours = self.map.neighbours(id).iter();
        while let Some(&neighbour) = neighbours.next() {
            let (span, ellipsis) = (self.neighbour(neighbour), neighbours.len().min(1));
            if line.width() + span.width() + ellipsis > self.columns.into() {
                line.push_span(Span::styled("…", self.theme.muted));
                break;
            }
            line.push_span(span);
        }
        line
    }

    fn neighbour(&self, id: TerritoryId) -> Span<'a> {
        let (label, (mark, ink)) = (self.map.territory(id).label(), self.owner(id));
        let text = match self.board.map(|board| board.armies(id)) {
            Some(0) if self.columns >= ROOMY => format!("  {mark} {label}"),
            Some(armies) if self.columns >= ROOMY => format!("  {mark} {label} {}", short(armies)),
            Some(_) if self.theme.is_mono() => format!(" {mark}{label}"),
            _ => format!(" {label}"),
        };
        Span::styled(text, ink)
    }

    fn owner(&self, id: TerritoryId) -> (&'static str, Style) {
        match self.board.and_then(|board| board.owner(id)) {
            Some(owner) => {
                let look = self.theme.player(owner.index());
                (look.mark, Style::new().fg(look.ink))
            }
            None => ("·", Style::new()),
        }
    }
}

/// A number of armies in at most four characters.
pub fn short(armies: Armies) -> String {
    let scales = [(1, ""), (1_000, "k"), (1_000_000, "M"), (1_000_000_000, "G")];
    let mut fitting = scales.into_iter().map(|(scale, unit)| format!("{}{unit}", armies / scale));
    fitting
        .find(|text| text.len() <= 4)
        .unwrap_or_else(|| format!("{}T", armies / 1_000_000_000_000))
}
