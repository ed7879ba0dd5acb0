//! Results by game and level. They are counted from the saved games, so nothing else is stored.

mod tally;

use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::plugin::{GameEntry, Ladder};
use crate::runtime::{Click, Input, Job, Mouse, Reporter};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::session::Record;
use crate::store::Store;
use crate::text::{FileError, words};
use crate::ui::{Painter, centred, cycle};
use tally::Tally;

const ABOUT: &str = "Your finished games against the computer, counted from the saved games. Retries, and \
    games whose players changed part way, are left out.\n\n\
    The advice goes by your last five games at the level that you played last: one level up if you won two \
    more than you lost, and one down if you lost three more than you won.";

const PANEL: Size = Size::new(40, 19);

struct Column {
    entry: &'static GameEntry,
    ladder: Ladder,
    levels: Vec<String>,
    /// `None` until it is counted.
    tally: Option<Tally>,
    area: Rect,
}

struct Count {
    column: usize,
    tally: Tally,
    unreadable: Vec<FileError>,
}

pub struct ResultsScreen {
    columns: Vec<Column>,
    selected: usize,
    unreadable: Vec<FileError>,
    job: Job<Count>,
}

fn count(ladders: Vec<(&'static str, Ladder)>, store: &Store, reporter: &Reporter<Count>) {
    for (column, (game, ladder)) in ladders.into_iter().enumerate() {
        let (mut tally, mut unreadable) = (Tally::default(), Vec::new());
        for saved in
            store.saved_games([game]).iter().take_while(|_| !reporter.cancelled().load(Relaxed))
        {
            match saved.read().and_then(ladder.result) {
                Ok(standing) => tally.0.extend(standing),
                Err(problem) => unreadable.push(problem),
            }
        }
        reporter.report(Count { column, tally, unreadable });
    }
}

impl ResultsScreen {
    fn play_advised(&mut self, cx: &mut Context) {
        if let Some(Column { entry, ladder, levels, tally: Some(tally), .. }) =
            self.columns.get(self.selected)
        {
            cx.navigate(Route::Back);
            cx.navigate(Route::Play(Record::new(
                entry.id,
                &(ladder.setup)(tally.advice(levels).0),
            )));
        }
    }

    fn selected_game(&self) -> &'static str {
        self.columns.get(self.selected).map_or("", |column| column.entry.id)
    }
}

impl ResultsScreen {
    pub fn new(games: &'static [GameEntry], cx: &mut Context) -> Self {
        let columns = games.iter().filter_map(|entry| {
            let ladder = entry.review_hooks?.ladder?;
            Some(Column { entry, ladder, levels: (ladder.levels)(), tally: None, area: Rect::ZERO })
        });
        let columns: Vec<_> = columns.collect();
        let (ladders, store) = (
            columns.iter().map(|column| (column.entry.id, column.ladder)).collect(),
            cx.store.clone(),
        );
        let selected = columns.iter().position(|column| column.entry.id == cx.tab).unwrap_or(0);
        let job = cx.spawn(move |reporter| count(ladders, &store, &reporter));
        Self { columns, selected, unreadable: Vec::new(), job }
    }
}

impl Screen for ResultsScreen {
    fn bindings() -> Vec<Binding<Self>> {
        vec![
            Binding::simple_keyed(keys::LEFT_RIGHT, "game", |screen: &mut Self, key| {
                screen.selected =
                    cycle(screen.selected, keys::direction(key).0, screen.columns.len());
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
        let whole = centred(area, PANEL.width * self.columns.len() as u16, PANEL.height + 3);
        let [panels, trouble] = Layout::vertical([Length(PANEL.height), Fill(1)]).areas(whole);
        let places = Layout::horizontal(self.columns.iter().map(|_| Fill(1))).split(panels);
        for (index, (column, &place)) in self.columns.iter_mut().zip(places.iter()).enumerate() {
            column.area = place;
            column.draw(painter, index == self.selected);
        }
        if let Some(first) = self.unreadable.first() {
            let games = words::count(self.unreadable.len(), "saved game", "saved games");
            painter.paragraph(
                trouble,
                &format!("{games} could not be read. {first}"),
                painter.theme.error,
            );
        }
    }

    fn input(&mut self, input: &Input, _: &mut Context) {
        if let Input::Mouse(Mouse { click: Click::Left, at }) = *input {
            self.selected = self
                .columns
                .iter()
                .position(|column| column.area.contains(at))
                .unwrap_or(self.selected);
        }
    }
}

impl Lifecycle for ResultsScreen {
    fn update(&mut self, _: &mut Context) {
        while let Some(Count { column, tally, unreadable }) = self.job.poll() {
            self.columns[column].tally = Some(tally);
            self.unreadable.extend(unreadable);
        }
    }
}

impl Column {
    fn draw(&self, painter: &mut Painter<'_>, is_selected: bool) {
        let (theme, inside) =
            (painter.theme, painter.text_panel(self.area, self.entry.title, is_selected));
        let Some(tally) = &self.tally else {
            return painter.middle(inside, Span::styled("Counting…", theme.muted));
        };
        let (advised, reason) = tally.advice(&self.levels);
        let [header, table, _, advice, why] =
            Layout::vertical([Length(1), Length(10), Length(1), Length(1), Fill(1)]).areas(inside);
        painter.line(
            header,
            Span::styled(format!("{:10}{:>5}{:>6}{:>5}", "", "won", "drawn", "lost"), theme.muted),
        );
        for (row, (level, name)) in table.rows().zip(self.levels.iter().enumerate()) {
            let [won, drawn, lost] = tally.counts(level);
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
            Span::styled(format!("Try {} next.", self.levels[advised]), theme.heading),
        );
        painter.paragraph(why, &reason, Style::new());
    }
}
