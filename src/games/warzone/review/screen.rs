//! The review's screen: the charts, or a turn on the map.

use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect, Size};

use super::charts::Charts;
use super::stats::{self, GameStats};
use super::turns::TurnBrowser;
use crate::games::warzone::engine::{Engine, GameView, Snapshot, View};
use crate::games::warzone::renderer::{PAN_KEYS, ZOOM_KEYS, pan_of, zoom_of};
use crate::review;
use crate::runtime::{Input, Job, Key};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::session::Record;
use crate::text::{FileError, Tone};
use crate::ui::{Painter, centred};

const ABOUT: &str = "The charts show each player's territories, armies and income as each turn opened.\n\n\
    Luck sets the armies that a player lost and killed in battle against the exact average for the very \
    same battles. The last column is the difference, in armies, and how unusual it is for fair dice.\n\n\
    The map shows any turn order by order, and marks what has changed hands in it. While a game with \
    fog is on, the charts and the map hold only what you knew at the time.";

const RATINGS: [(&str, &str); 4] = [
    ("ordinary", "two players in three"),
    ("a bit lucky, or unlucky", "each about one player in seven"),
    ("lucky, or unlucky", "each about one in fifty"),
    ("very lucky, or unlucky", "each about one in seven hundred"),
];
const PROGRESS_STEPS: usize = 20;

enum Report {
    Progress(usize),
    Done(Result<Box<Review>, FileError>),
}

/// A game as one viewer knows it, and its charts.
struct Review {
    game: Snapshot,
    charts: Charts,
}

impl Review {
    fn of(game: Snapshot) -> Option<Box<Self>> {
        let charts = Charts::new(GameStats::of(game.view(), game.view().game()?));
        Some(Box::new(Self { game, charts }))
    }
}

#[derive(Default)]
enum Mode {
    #[default]
    Charts,
    Map(Box<TurnBrowser>),
}

#[derive(Default)]
pub struct ReviewScreen {
    review: Option<Box<Review>>,
    mode: Mode,
    progress: usize,
    job: Option<Job<Report>>,
}

impl ReviewScreen {
    pub fn of_record(record: Record, cx: &Context) -> Self {
        let (moves, mut shown) = (record.moves().len(), 0);
        let job = Some(cx.spawn(move |reporter| {
            let game = stats::last_game(record, |position| {
                let progress = position * PROGRESS_STEPS / moves;
                if std::mem::replace(&mut shown, progress) != progress {
                    reporter.report(Report::Progress(progress));
                }
                !reporter.cancelled().load(Relaxed)
            });
            if let Some(review) = game.map(Review::of).transpose() {
                reporter.report(Report::Done(review));
            }
        }));
        Self { job, ..Self::default() }
    }

    /// The charts of a game that is open, as its viewer knows it.
    pub fn of_view(view: View<'_>) -> Self {
        Self { review: Review::of(view.snapshot()), ..Self::default() }
    }

    /// The same, showing the latest turn on the map.
    pub fn on_map(view: View<'_>) -> Self {
        let mut screen = Self::of_view(view);
        screen.switch_mode();
        screen
    }

    /// The other mode opens on the same turn.
    fn switch_mode(&mut self) {
        let Some(Review { game, charts }) = self.review.as_deref_mut() else { return };
        let Some(game) = game.view().game() else { return };
        match std::mem::take(&mut self.mode) {
            Mode::Charts => self.mode = Mode::Map(Box::new(TurnBrowser::new(game, charts.turn()))),
            Mode::Map(browser) => charts.select_turn(browser.turn(game)),
        }
    }

    fn is_on_map(&self) -> bool {
        matches!(self.mode, Mode::Map(_))
    }

    fn browse(&mut self, act: impl FnOnce(&mut TurnBrowser, GameView<'_>)) {
        let game = self.review.as_ref().and_then(|review| review.game.view().game());
        if let (Mode::Map(browser), Some(game)) = (&mut self.mode, game) {
            act(browser, game);
        }
    }

    fn chart_bindings() -> [Binding<Self>; 2] {
        [
            Binding::simple_keyed(keys::LEFT_RIGHT, "turn", |screen: &mut Self, key| {
                if let Some(review) = &mut screen.review {
                    review.charts.step(keys::direction(key).0);
                }
            })
            .named("←→")
            .explained("the figures of the turn before or after"),
            Binding::simple(&[Key::ENTER], "map", Self::switch_mode)
                .explained("step through that turn on the map"),
        ]
    }

    fn map_bindings() -> [Binding<Self>; 6] {
        [
            Binding::simple_keyed(keys::LEFT_RIGHT, "order", |screen: &mut Self, key| {
                screen.browse(|browser, game| browser.step(keys::direction(key).0 > 0, game))
            })
            .named("←→")
            .explained("the order before or after"),
            Binding::simple_keyed(keys::UP_DOWN, "turn", |screen: &mut Self, key| {
                screen.browse(|browser, game| browser.skip(keys::direction(key).1, game))
            })
            .named("↑↓")
            .explained("the turn before or after"),
            Binding::simple_keyed(keys::ENDS, "last, first", |screen: &mut Self, key| {
                let turns = if key == Key::HOME { isize::MIN } else { isize::MAX };
                screen.browse(|browser, game| browser.skip(turns, game))
            })
            .explained("the end or the start of the game")
            .in_help_only(),
            Binding::simple_keyed(ZOOM_KEYS, "zoom", |screen: &mut Self, key| {
                screen.browse(|browser, _| browser.zoom(zoom_of(key), None))
            })
            .named("+-")
            .explained("zoom in or out"),
            Binding::simple_keyed(PAN_KEYS, "pan", |screen: &mut Self, key| {
                let (right, down) = pan_of(key);
                screen.browse(|browser, _| browser.pan(right, down))
            })
            .named("Shift-←↑↓→")
            .explained("pan the map")
            .in_help_only(),
            Binding::simple(&[Key::ENTER], "charts", Self::switch_mode)
                .explained("the charts at this turn"),
        ]
    }
}

impl Screen for ReviewScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let charts = Self::chart_bindings().map(|it| it.when(|screen| !screen.is_on_map()));
        let map = Self::map_bindings().map(|it| it.when(Self::is_on_map).under("On the map"));
        let both = [review::back_binding(), review::new_game_binding::<Self, Engine>()];
        charts.into_iter().chain(map).chain(both).collect()
    }

    fn help(&self) -> Help {
        Help::new(ABOUT).table("With fair dice", RATINGS)
    }
}

impl Component for ReviewScreen {
    fn minimum_size(&self) -> Size {
        if self.is_on_map() { Size::new(60, 16) } else { Size::new(76, 20) }
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match &mut self.review {
            Some(review) if matches!(self.mode, Mode::Charts) => review.charts.draw(painter, area),
            Some(_) => self.browse(|browser, game| browser.draw(painter, area, game)),
            None => {
                let [label, gauge] = Layout::vertical([Length(1); 2]).areas(centred(area, 30, 2));
                painter.middle(label, "Replaying the game…");
                painter.gauge(gauge, self.progress, PROGRESS_STEPS, painter.theme.accent);
            }
        }
    }

    fn input(&mut self, input: &Input, _: &mut Context) {
        let Input::Mouse(mouse) = *input else { return };
        match &mut self.review {
            Some(review) if matches!(self.mode, Mode::Charts) => review.charts.mouse(mouse),
            _ => self.browse(|browser, game| browser.mouse(mouse, game)),
        }
    }
}

impl Lifecycle for ReviewScreen {
    fn update(&mut self, cx: &mut Context) {
        while let Some(report) = self.job.as_ref().and_then(Job::poll) {
            match report {
                Report::Progress(progress) => self.progress = progress,
                Report::Done(Ok(review)) => self.review = Some(review),
                Report::Done(Err(problem)) => {
                    cx.navigate(Route::Back);
                    cx.notify(Tone::Warning, format!("There is no review: {}.", problem.cause));
                }
            }
        }
    }
}
