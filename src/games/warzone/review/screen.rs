//! Three charts by turn, over a table of each player's luck.

use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::stats::{GameStats, Measure};
use crate::games::warzone::engine::Engine;
use crate::review;
use crate::runtime::{Click, Input, Job, Mouse};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::session::Record;
use crate::text::{FileError, Tone};
use crate::ui::{Chart, Painter, centred, fit};

const ABOUT: &str = "The charts show each player's territories, armies and income as each turn opened.\n\n\
    Luck sets the armies that a player lost and killed in battle against the exact average for the very \
    same battles. The last column is the difference, in armies, and how unusual it is for fair dice.";

const RATINGS: [(&str, &str); 4] = [
    ("ordinary", "two players in three"),
    ("a bit lucky, or unlucky", "each about one player in seven"),
    ("lucky, or unlucky", "each about one in fifty"),
    ("very lucky, or unlucky", "each about one in seven hundred"),
];
const PROGRESS_STEPS: usize = 20;

enum Report {
    Progress(usize),
    Done(Result<GameStats, FileError>),
}

#[derive(Default)]
pub struct StatsScreen {
    stats: Option<GameStats>,
    progress: usize,
    job: Option<Job<Report>>,
    /// A place in the census.
    selected: usize,
    charts: [Chart; 3],
}

impl StatsScreen {
    fn step(&mut self, turns: isize) {
        let last = self.stats.as_ref().map_or(0, |stats| stats.history.len() - 1);
        self.selected = self.selected.saturating_add_signed(turns).min(last);
    }
}

impl StatsScreen {
    pub fn new(record: Record, cx: &Context) -> Self {
        let (moves, mut shown) = (record.moves().len(), 0);
        let job = Some(cx.spawn(move |reporter| {
            let stats = GameStats::of(record, |position| {
                let progress = position * PROGRESS_STEPS / moves;
                if std::mem::replace(&mut shown, progress) != progress {
                    reporter.report(Report::Progress(progress));
                }
                !reporter.cancelled().load(Relaxed)
            });
            reporter.report(Report::Done(stats));
        }));
        Self { job, ..Self::default() }
    }
}

impl Screen for StatsScreen {
    fn bindings() -> Vec<Binding<Self>> {
        vec![
            Binding::simple_keyed(keys::LEFT_RIGHT, "turn", |screen: &mut Self, key| {
                screen.step(keys::direction(key).0)
            })
            .named("←→")
            .explained("the figures of the turn before or after"),
            review::back_binding(),
            review::new_game_binding::<Self, Engine>(),
        ]
    }

    fn help(&self) -> Help {
        Help::new(ABOUT).table("With fair dice", RATINGS)
    }
}

impl Component for StatsScreen {
    fn minimum_size(&self) -> Size {
        Size::new(76, 20)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let Some(stats) = &self.stats else {
            let [label, gauge] = Layout::vertical([Length(1); 2]).areas(centred(area, 30, 2));
            painter.middle(label, "Replaying the game…");
            return painter.gauge(gauge, self.progress, PROGRESS_STEPS, painter.theme.accent);
        };
        let players = stats.names.len() as u16;
        let whole = centred(area, 180, 44);
        let [heading, charts, luck] =
            Layout::vertical([Length(1), Fill(1), Length(players + 4)]).areas(whole);
        let moment = match self.selected + 1 {
            last if stats.has_ended && last == stats.history.len() => "At the end".to_owned(),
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

    fn input(&mut self, input: &Input, _: &mut Context) {
        match *input {
            Input::Mouse(Mouse { click: Click::Wheel(rows), .. }) => self.step(rows.signum()),
            Input::Mouse(Mouse { at, .. }) => {
                self.selected = self
                    .charts
                    .iter()
                    .find_map(|chart| chart.point_at(at))
                    .unwrap_or(self.selected);
            }
            _ => {}
        }
    }
}

impl Lifecycle for StatsScreen {
    fn update(&mut self, cx: &mut Context) {
        while let Some(report) = self.job.as_ref().and_then(Job::poll) {
            match report {
                Report::Progress(progress) => self.progress = progress,
                Report::Done(Ok(stats)) => {
                    self.selected = stats.history.len() - 1;
                    self.stats = Some(stats);
                }
                Report::Done(Err(problem)) => {
                    cx.navigate(Route::Back);
                    cx.notify(Tone::Warning, format!("There is no review: {}.", problem.cause));
                }
            }
        }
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
        "{:14}{:>8}{:>10}{:>9}{:>10}{:>7}",
        "", "lost", "expected", "killed", "expected", "luck"
    );
    let rows = stats.names.iter().zip(&stats.luck).enumerate().map(|(seat, (name, luck))| {
        let (look, gain) = (theme.player(seat), luck.gain().round() as i64);
        let figures = format!(
            "{:8}{:10.1}{:9}{:10.1}{gain:+7}",
            luck.lost, luck.expected_lost, luck.killed, luck.expected_killed
        );
        let name = Span::styled(format!("{} {:12}", look.mark, fit(name, 12)), look.ink);
        Line::from(vec![
            name,
            figures.into(),
            Span::styled(format!(" {}", luck.rating()), Style::new().bold()),
        ])
    });
    let note = Line::styled(
        "Fair dice leave one player in three at least a bit lucky or unlucky.",
        theme.muted,
    );
    painter
        .lines(inside, [Line::styled(heading, theme.muted)].into_iter().chain(rows).chain([note]));
}
