//! Results by game and level. They are counted from the saved games, so nothing else is stored.

mod advice;

use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::plugin::{GameEntry, LevelHooks};
use crate::runtime::{Click, Input, Job, Mouse, Reporter};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::store::Store;
use crate::text::{FileError, words};
use crate::ui::{Painter, centred, cycle};
use advice::{Advice, ResultCounts, ResultHistory};

const ABOUT: &str = "Your finished games against the computer, counted from the saved games. Retries, and \
    games whose players changed part way, are left out.\n\n\
    The advice goes by your last five games at the level that you played last: one level up if you won two \
    more than you lost, and one down if you lost three more than you won.";

const PANEL: Size = Size::new(40, 19);
/// Panels that do not fit at this width are reached by scrolling.
const NARROWEST_PANEL: u16 = 32;

/// The results of one game.
struct GamePanel {
    entry: &'static GameEntry,
    hooks: LevelHooks,
    level_names: Vec<String>,
    /// `None` until the saved games are read.
    results: Option<ResultHistory>,
    area: Rect,
}

/// What the background job has read for one panel.
struct ResultsReport {
    panel: usize,
    results: ResultHistory,
    unreadable: Vec<FileError>,
}

/// A panel for each game that has computer levels.
pub struct ResultsScreen {
    panels: Vec<GamePanel>,
    selected: usize,
    unreadable: Vec<FileError>,
    job: Job<ResultsReport>,
}

fn read_results(
    games: Vec<(&'static str, LevelHooks)>,
    store: &Store,
    reporter: &Reporter<ResultsReport>,
) {
    for (panel, (game, hooks)) in games.into_iter().enumerate() {
        let mut results = ResultHistory::default();
        let mut unreadable = Vec::new();
        for saved in store.saved_games([game]) {
            if reporter.cancelled().load(Relaxed) {
                return;
            }
            match saved.read().and_then(hooks.result) {
                Ok(result) => results.0.extend(result),
                Err(problem) => unreadable.push(problem),
            }
        }
        reporter.report(ResultsReport { panel, results, unreadable });
    }
}

impl ResultsScreen {
    pub fn new(games: &'static [GameEntry], cx: &mut Context) -> Self {
        let panels: Vec<_> = games.iter().filter_map(GamePanel::new).collect();
        let selected = panels.iter().position(|panel| panel.entry.id == cx.tab).unwrap_or(0);
        let games = panels.iter().map(|panel| (panel.entry.id, panel.hooks)).collect();
        let store = cx.store.clone();
        let job = cx.spawn(move |reporter| read_results(games, &store, &reporter));
        Self { panels, selected, unreadable: Vec::new(), job }
    }

    fn play_advised(&mut self, cx: &mut Context) {
        if let Some(panel) = self.panels.get(self.selected)
            && let Some(results) = &panel.results
        {
            let level = results.advice(&panel.level_names).level;
            let record = (panel.hooks.new_game)(level, cx.seed());
            cx.navigate(Route::Back);
            cx.navigate(Route::Play(record));
        }
    }

    fn selected_game(&self) -> &'static str {
        self.panels.get(self.selected).map_or("", |panel| panel.entry.id)
    }
}

impl Screen for ResultsScreen {
    fn bindings() -> Vec<Binding<Self>> {
        vec![
            Binding::simple_keyed(keys::LEFT_RIGHT, "game", |screen: &mut Self, key| {
                screen.selected =
                    cycle(screen.selected, keys::direction(key).0, screen.panels.len());
            })
            .named("←→")
            .explained("choose a game"),
            Binding::new(keys::CONFIRM, "play that level", Self::play_advised)
                .explained("a new game at the level advised"),
            Binding::new(keys::PUZZLES, "puzzles", |screen: &mut Self, cx| {
                cx.navigate(Route::Puzzles(screen.selected_game()))
            }),
            super::back_binding(),
            Binding::new(keys::NEW, "new", |screen: &mut Self, cx| {
                cx.navigate(Route::Back);
                cx.navigate(Route::NewGame(screen.selected_game()));
            })
            .explained("new game")
            .in_help_only(),
        ]
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }
}

impl Component for ResultsScreen {
    fn minimum_size(&self) -> Size {
        Size::new(64, PANEL.height + 1)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let room = usize::from(area.width / NARROWEST_PANEL).max(1).min(self.panels.len());
        let first = self.selected.min(self.panels.len() - room);
        let whole = centred(area, PANEL.width * room as u16, PANEL.height + 3);
        let rows = [Length(PANEL.height), Length((room < self.panels.len()).into()), Fill(1)];
        let [top, more, problems] = Layout::vertical(rows).areas(whole);
        let places = Layout::horizontal(vec![Fill(1); room]).split(top);
        for (index, panel) in self.panels.iter_mut().enumerate() {
            let place = index.checked_sub(first).and_then(|place| places.get(place));
            panel.area = place.copied().unwrap_or_default();
            match place {
                Some(_) => panel.draw(painter, index == self.selected),
                None if index + 1 == first => {
                    painter.line(more, Line::from(format!(" ← {}", panel.entry.title)))
                }
                None if index == first + room => painter
                    .line(more, Line::from(format!("{} → ", panel.entry.title)).right_aligned()),
                None => {}
            }
        }
        if let Some(first) = self.unreadable.first() {
            let games = words::count(self.unreadable.len(), "saved game", "saved games");
            painter.paragraph(
                problems,
                &format!("{games} could not be read. {first}"),
                painter.theme.error,
            );
        }
    }

    fn input(&mut self, input: &Input, _: &mut Context) {
        if let Input::Mouse(Mouse { click: Click::Left, at }) = *input {
            self.selected = self
                .panels
                .iter()
                .position(|panel| panel.area.contains(at))
                .unwrap_or(self.selected);
        }
    }
}

impl Lifecycle for ResultsScreen {
    fn update(&mut self, _: &mut Context) {
        while let Some(ResultsReport { panel, results, unreadable }) = self.job.poll() {
            self.panels[panel].results = Some(results);
            self.unreadable.extend(unreadable);
        }
    }
}

impl GamePanel {
    fn new(entry: &'static GameEntry) -> Option<Self> {
        let hooks = entry.review_hooks?.levels?;
        Some(Self { entry, hooks, level_names: (hooks.names)(), results: None, area: Rect::ZERO })
    }

    fn draw(&self, painter: &mut Painter<'_>, is_selected: bool) {
        let theme = painter.theme;
        let inside = painter.text_panel(self.area, self.entry.title, is_selected);
        let Some(results) = &self.results else {
            return painter.middle(inside, Span::styled("Counting…", theme.muted));
        };
        let Advice { level: advised, reason } = results.advice(&self.level_names);
        let [header, table, _, advice, why] =
            Layout::vertical([Length(1), Length(10), Length(1), Length(1), Fill(1)]).areas(inside);
        painter.line(
            header,
            Span::styled(format!("{:10}{:>5}{:>6}{:>5}", "", "won", "drawn", "lost"), theme.muted),
        );
        for (row, (level, name)) in table.rows().zip(self.level_names.iter().enumerate()) {
            let ResultCounts { won, drawn, lost } = results.counts(level);
            let games = won + drawn + lost;
            let (pointer, style) = match games {
                _ if level == advised => ('▸', theme.heading),
                0 => (' ', theme.muted),
                _ => (' ', Style::new()),
            };
            painter.line(
                row,
                Line::styled(format!("{pointer} {name:8}{won:5}{drawn:6}{lost:5}"), style),
            );
            if games > 0 {
                let [_, bar] = Layout::horizontal([Length(28), Fill(1)]).areas(row);
                painter.gauge(bar, 2 * won + drawn, 2 * games, theme.good);
            }
        }
        painter.line(
            advice,
            Span::styled(format!("Try {} next.", self.level_names[advised]), theme.heading),
        );
        painter.paragraph(why, &reason, Style::new());
    }
}
