//! The study board's panel of the moves that the player's collections have from its position.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color as Ink, Style};
use ratatui::text::{Line, Span};

use super::packing;
use super::statistics::{Counts, NextMove, PositionQuery};
use crate::collection::{self, Collection, GameId};
use crate::games::othello::game::OthelloGame;
use crate::games::othello::{Color, Position, Square};
use crate::runtime::{Click, Input, Key, Mouse, Task};
use crate::screen::{Binding, BoundScreen, ChosenGames, Context, Route, StudyPurpose};
use crate::session::{Game, LoadProgress, Script};
use crate::study::{SidePanel, StudyScreen};
use crate::text::{Tone, words};
use crate::ui::{Painter, Scroll};

const OPEN_GAMES: &[Key] = &[Key::char('i')];
const TOGGLE: &[Key] = &[Key::char('r')];
/// How long a frame waits for the counts before it is drawn without them.
const FRAME_WAIT: Duration = Duration::from_millis(3);
/// The frame, the line of headings, and one move or seven.
const MIN_HEIGHT: u16 = 4;
const MAX_HEIGHT: u16 = 10;
/// The greys of the bars for Black's wins, draws and White's wins, and the ink on each.
const BAR_COLOURS: [(u8, u8); 3] = [(238, 255), (245, 16), (254, 16)];

/// What the collections have in one position.
struct Found {
    collections: Vec<Collection>,
    games: Vec<GameId>,
    moves: Vec<NextMove>,
}

impl Found {
    fn count(position: Position, collections: Vec<Collection>, progress: &LoadProgress) -> Self {
        let mut query = PositionQuery::new(position);
        let games = collection::games(&collections).take_while(|_| progress.check().is_ok());
        let games = games.filter(|(_, game)| query.add(game)).map(|(id, _)| id).collect();
        Self { collections, games, moves: query.next_moves() }
    }
}

#[derive(Default)]
pub struct ExplorerPanel {
    /// The remembered collections; `None` until the first frame.
    paths: Option<Vec<PathBuf>>,
    is_hidden: bool,
    /// The position of `found` and `task`, and the revision of the collections that was last counted.
    asked: Option<(Position, u64)>,
    found: Option<Found>,
    task: Option<Task<Found>>,
    scroll: Scroll,
}

fn request_collections(cx: &mut Context) -> Vec<PathBuf> {
    let files = cx.store.collections().unwrap_or_else(|problem| {
        cx.report(&problem);
        Vec::new()
    });
    let own = files.into_iter().filter(|file| file.game == OthelloGame::ID);
    let paths: Vec<_> = own.map(|file| file.path).collect();
    for path in &paths {
        cx.collections.request(OthelloGame::ID, packing::list, path);
    }
    paths
}

impl ExplorerPanel {
    fn has_collections(&self) -> bool {
        self.paths.as_ref().is_some_and(|paths| !paths.is_empty())
    }

    fn has_games(&self) -> bool {
        self.found.as_ref().is_some_and(|found| !found.games.is_empty())
    }

    fn title(&self) -> String {
        let Some(found) = &self.found else { return "Played here".to_owned() };
        let is_loading = found.collections.iter().any(|collection| collection.is_loading);
        let games = words::count(found.games.len(), "game", "games");
        format!("Played here: {games}{}", if is_loading { " so far" } else { "" })
    }
}

impl SidePanel<OthelloGame> for ExplorerPanel {
    fn update(&mut self, game: &OthelloGame, cx: &mut Context) {
        let paths = self.paths.get_or_insert_with(|| request_collections(cx));
        if paths.is_empty() {
            return;
        }
        cx.collections.update(&cx.waker);
        let (position, revision) = (game.board.position, cx.collections.revision());
        if self.asked.is_some_and(|(asked, _)| asked != position) {
            (self.asked, self.found, self.task) = (None, None, None);
            self.scroll = Scroll::default();
        }
        if let Some(found) = self.task.as_ref().and_then(Task::poll) {
            (self.found, self.task) = (Some(found), None);
        }
        if self.task.is_some() || self.asked == Some((position, revision)) {
            return;
        }
        let loaded = paths.iter().filter_map(|path| cx.collections.get(Some(path)));
        let collections: Vec<_> = loaded.cloned().collect();
        for problem in collections.iter().filter_map(|collection| collection.problem.as_ref()) {
            cx.report(problem);
        }
        let is_new_position = self.asked.replace((position, revision)).is_none();
        let task =
            cx.tasks.spawn(cx.now, move |progress| Found::count(position, collections, progress));
        match is_new_position.then(|| cx.tasks.wait(&task, FRAME_WAIT)).flatten() {
            Some(found) => self.found = Some(found),
            None => self.task = Some(task),
        }
    }

    fn height(&self, room: u16) -> u16 {
        let is_shown = self.has_collections() && !self.is_hidden && room >= MIN_HEIGHT;
        if is_shown { room.min(MAX_HEIGHT) } else { 0 }
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let inside = painter.text_panel(area, &self.title(), false);
        let Some(found) = &self.found else { return };
        let muted = painter.theme.muted;
        if self.has_games() {
            // A small window's key bar has no room for this key.
            let edge = Rect { y: inside.bottom(), height: 1, ..inside };
            let hint =
                vec![Span::styled(" i", painter.theme.accent), Span::styled(" lists them ", muted)];
            painter.line(edge, Line::from(hint).right_aligned());
        }
        if found.moves.is_empty() {
            let text = "No game in your collections goes on from here.";
            painter.paragraph(inside, text, muted);
            return;
        }
        let [heading, list] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let columns = Layout::horizontal([Length(4), Length(7), Fill(1)]).spacing(1);
        let [name, games, results] = columns.areas(heading);
        painter.line(name, Line::styled("Move", muted));
        painter.line(games, Line::styled("Games", muted).right_aligned());
        painter.line(results, Span::styled("Black", muted));
        painter.middle(results, Span::styled("draw", muted));
        painter.line(results, Line::from(Span::styled("White", muted)).right_aligned());
        let shown = self.scroll.window(list, found.moves.len(), None);
        for (row, next) in list.rows().zip(&found.moves[shown]) {
            let [name, games, results] = columns.areas(row);
            painter.line(name, Span::styled(next.square.to_string(), painter.theme.accent));
            painter.line(games, Line::from(next.counts.games.to_string()).right_aligned());
            draw_results(painter, results, next.counts);
        }
        self.scroll.draw_bar(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Square> {
        let &Input::Mouse(Mouse { click, at }) = input else { return None };
        match (click, self.scroll.row_at(at)) {
            (Click::Wheel(rows), _) => self.scroll.by(rows),
            (Click::Left, Some(row)) => return Some(self.found.as_ref()?.moves.get(row)?.square),
            (Click::Left, None) => open_games(self, cx),
            _ => {}
        }
        None
    }
}

/// A bar in three parts, each with its percentage if that fits. Without colour, just the figures.
fn draw_results(painter: &mut Painter<'_>, area: Rect, counts: Counts) {
    let parts = [counts.black_wins, counts.draws, counts.white_wins];
    let decided: usize = parts.iter().sum();
    if decided == 0 {
        return painter.middle(area, Span::styled("no result", painter.theme.muted));
    }
    let share = |part: usize, whole: usize| (part * whole + decided / 2) / decided;
    let labels = parts.map(|part| format!("{}%", share(part, 100)));
    if painter.theme.is_mono() {
        let [black, draws, white] = labels;
        painter.line(area, black);
        painter.middle(area, draws);
        return painter.line(area, Line::from(white).right_aligned());
    }
    let (mut before, mut spans) = (0, Vec::new());
    for ((part, label), (ground, ink)) in parts.into_iter().zip(labels).zip(BAR_COLOURS) {
        let cells = share(before + part, area.width.into()) - share(before, area.width.into());
        let label = if label.len() <= cells { label.as_str() } else { "" };
        let style = Style::new().bg(Ink::Indexed(ground)).fg(Ink::Indexed(ink));
        spans.push(Span::styled(format!("{label:^cells$}"), style));
        before += part;
    }
    painter.line(area, spans);
}

/// Lists the games over the board. Each opens at the move that reaches the position.
fn open_games(panel: &ExplorerPanel, cx: &mut Context) {
    let (Some(found), Some((position, _))) = (&panel.found, panel.asked) else { return };
    if found.games.is_empty() {
        return;
    }
    let discs = |position: &Position| Color::ALL.map(|it| position.discs(it).len()).iter().sum();
    let wanted: usize = discs(&position);
    let open = move |script: &Script, cx: &mut Context| match StudyScreen::<OthelloGame>::open(
        script,
        StudyPurpose::Replay,
        cx,
    ) {
        Ok(mut study) => {
            let start = study.position().board.start;
            study.show_move(wanted.saturating_sub(discs(&start)));
            BoundScreen::new(study).stack(cx);
        }
        Err(problem) => cx.notify(Tone::Error, problem.to_string()),
    };
    let (collections, games) = (found.collections.clone(), found.games.clone());
    let chosen =
        ChosenGames { title: "From this position", collections, games, open: Box::new(open) };
    cx.navigate(Route::Games(chosen));
}

pub fn bindings() -> Vec<Binding<StudyScreen<OthelloGame>>> {
    type Screen = StudyScreen<OthelloGame>;
    vec![
        Binding::new(OPEN_GAMES, "games", |screen: &mut Screen, cx| open_games(&screen.panel, cx))
            .when(|screen| screen.is_studying() && screen.panel.has_games())
            .explained("list the games of your collections that reach this position"),
        Binding::simple(TOGGLE, "played here", |screen: &mut Screen| {
            screen.panel.is_hidden = !screen.panel.is_hidden;
        })
        .when(|screen| screen.is_studying() && screen.panel.has_collections())
        .explained("show or hide the moves of the collections that were opened in the Samples tab"),
    ]
}
