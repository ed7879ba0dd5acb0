//! Three charts by turn, over a table of each player's luck.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::stats::{GameStats, Measure};
use crate::runtime::{Click, Mouse};
use crate::ui::{Chart, Painter, centred, fit};

const NAME_COLUMNS: usize = 14;

pub struct Charts {
    stats: GameStats,
    /// A place in the history.
    selected: usize,
    charts: [Chart; 3],
}

impl Charts {
    pub fn new(stats: GameStats) -> Self {
        Self { selected: stats.history.len() - 1, stats, charts: Default::default() }
    }

    pub fn turn(&self) -> u32 {
        self.stats.first_turn + self.selected as u32
    }

    pub fn select_turn(&mut self, turn: u32) {
        self.selected = 0;
        self.step(turn.saturating_sub(self.stats.first_turn) as isize);
    }

    pub fn step(&mut self, turns: isize) {
        let last = self.stats.history.len() - 1;
        self.selected = self.selected.saturating_add_signed(turns).min(last);
    }

    pub fn mouse(&mut self, Mouse { click, at }: Mouse) {
        if let Click::Wheel(rows) = click {
            self.step(rows.signum());
        } else if let Some(point) = self.charts.iter().find_map(|chart| chart.point_at(at)) {
            self.selected = point;
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let stats = &self.stats;
        let rows = [Length(1), Fill(1), Length(stats.names.len() as u16 + 4)];
        let [heading, charts, luck] = Layout::vertical(rows).areas(centred(area, 180, 44));
        let moment = match self.turn() {
            _ if stats.has_ended && self.selected + 1 == stats.history.len() => "At the end".into(),
            0 => "Before the picks".to_owned(),
            turn => format!("As turn {turn} opened"),
        };
        let summary = Span::styled(format!("  {}", stats.summary), painter.theme.muted);
        painter.middle(heading, vec![Span::styled(moment, painter.theme.heading), summary]);
        let places: [Rect; 3] = Layout::horizontal([Fill(1); 3]).areas(charts);
        self.charts = Measure::ALL.map(|measure| {
            draw_chart(stats, measure, self.selected, painter, places[measure as usize])
        });
        draw_luck(stats, painter, luck);
    }
}

fn draw_chart(
    stats: &GameStats,
    measure: Measure,
    selected: usize,
    painter: &mut Painter<'_>,
    area: Rect,
) -> Chart {
    let series: Vec<_> = (0..stats.names.len()).map(|seat| stats.series(seat, measure)).collect();
    let (theme, top) = (painter.theme, series.iter().flatten().copied().max().unwrap_or(0));
    let inside = painter.text_panel(area, &format!("{}, 0 to {top}", measure.title()), false);
    let [plot, figures] =
        Layout::vertical([Fill(1), Length(series.len().div_ceil(3) as u16)]).areas(inside);
    let chart = Chart { area: plot, points: stats.history.len() };
    chart.lines(painter, &series, top, selected);
    let figure = |(seat, values): (usize, &Vec<u64>)| {
        Span::styled(
            format!("{}{:<5} ", theme.player(seat).mark, values[selected]),
            theme.player(seat).ink,
        )
    };
    let spans: Vec<_> = series.iter().enumerate().map(figure).collect();
    painter.lines(figures, spans.chunks(3).map(|row| Line::from(row.to_vec())));
    chart
}

fn draw_luck(stats: &GameStats, painter: &mut Painter<'_>, area: Rect) {
    let (theme, inside) = (painter.theme, painter.text_panel(area, "Luck in battle", false));
    let heading = format!(
        "{:NAME_COLUMNS$}  {:>6}{:>10}{:>9}{:>10}{:>7}",
        "", "lost", "expected", "killed", "expected", "luck"
    );
    let rows = stats.luck.iter().enumerate().map(|(seat, luck)| {
        let (look, gain) = (theme.player(seat), luck.gain().round() as i64);
        let figures = format!(
            "{:6}{:10.1}{:9}{:10.1}{gain:+7}",
            luck.lost, luck.expected_lost, luck.killed, luck.expected_killed
        );
        let name = stats.title(seat);
        let name = format!("{} {:NAME_COLUMNS$}", look.mark, fit(&name, NAME_COLUMNS as u16));
        let name = Span::styled(name, look.ink);
        Line::from(vec![
            name,
            figures.into(),
            Span::styled(format!(" {}", luck.rating()), Style::new().bold()),
        ])
    });
    let note = match stats.is_fogged {
        true => "Until the game ends, all this is only what the fog has let you see.",
        false => "Fair dice leave one player in three at least a bit lucky or unlucky.",
    };
    let note = Line::styled(note, theme.muted);
    painter
        .lines(inside, [Line::styled(heading, theme.muted)].into_iter().chain(rows).chain([note]));
}
