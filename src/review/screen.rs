//! The review of one game, which fills in from the background.

mod panels;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::analyser::{Comparison, Effort};
use super::board::board_and_side;
use super::history::{self, MoveHistory};
use super::moves::{self, ReviewedMove};
use super::traits::Reviewable;
use crate::runtime::{Click, Input, Job, Key, Mouse};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::session::{Record, Session};
use crate::text::FileError;
use crate::ui::{Chart, Painter, Scroll, cycle};

const ABOUT: &str = "The board shows the position before a move, with that move and any better one \
    marked on it. The chart shows who stood better after each move.\n\n\
    A value is exact where the search has seen every line to the end. The others are estimates: they say \
    \"about\", and are paler in the chart.\n\n\
    Retrying starts a copy against the computer, so the game itself stays as it was.";

const MARKS: [(&str, &str); 4] = [
    ("★ best", "no move is better"),
    ("+ good", "a little short of the best"),
    ("? mistake", "it gives much away, or turns a win into a draw"),
    ("! blunder", "it throws the game away"),
];

const MAX_SIDE_WIDTH: u16 = 76;
const MIN_HEIGHT_FOR_LIST: u16 = 32;

/// What the background job has found out about one move.
struct AnalysisReport<M> {
    effort: Effort,
    index: usize,
    comparison: Option<Comparison<M>>,
}

/// Steps through a game, with the engine's opinion of each move.
pub struct ReviewScreen<G: MoveHistory> {
    /// Never empty.
    moves: Vec<ReviewedMove<G>>,
    selected: usize,
    /// Until the player selects a move, the selection follows the worst mistake.
    has_selected: bool,
    /// How many moves have had the full effort.
    fully_analysed: usize,
    job: Job<AnalysisReport<G::Move>>,
    chart: Chart,
    list: Scroll,
}

impl<G: Reviewable> ReviewScreen<G> {
    pub fn new(record: Record, cx: &mut Context) -> Result<Self, FileError> {
        let moves = moves::from_record::<G>(record)?;
        let mut copy = moves.clone();
        let job = cx.spawn(move |reporter| {
            let mut analyser = G::Analyser::default();
            for effort in [Effort::Quick, Effort::Full] {
                moves::analyse(
                    &mut copy,
                    &mut analyser,
                    effort,
                    reporter.cancelled(),
                    |index, reviewed| {
                        reporter.report(AnalysisReport {
                            effort,
                            index,
                            comparison: reviewed.comparison,
                        });
                    },
                );
            }
        });
        Ok(Self {
            selected: moves.len() - 1,
            moves,
            has_selected: false,
            fully_analysed: 0,
            job,
            chart: Chart::default(),
            list: Scroll::default(),
        })
    }

    fn select(&mut self, index: usize) {
        self.selected = index.min(self.moves.len() - 1);
        self.has_selected = true;
    }

    fn step(&mut self, moves: isize) {
        self.select(self.selected.saturating_add_signed(moves));
    }

    /// Selects the next mistake or the one before, wrapping round the end of the game.
    fn step_to_mistake(&mut self, direction: isize) {
        let count = self.moves.len();
        let mut onward = (1..=count as isize).map(|n| cycle(self.selected, n * direction, count));
        if let Some(index) = onward.find(|&index| self.moves[index].is_mistake()) {
            self.select(index);
        }
    }

    /// Any mistake of a person ranks above those of the computer.
    fn worst_mistake(&self) -> Option<usize> {
        let mistakes = self.moves.iter().enumerate().filter(|(_, reviewed)| reviewed.is_mistake());
        let rank = |reviewed: &ReviewedMove<G>| {
            let fall = reviewed.comparison.map_or(
                0.0,
                |Comparison { best_value, played_value, .. }| {
                    G::chart_height(best_value.score) - G::chart_height(played_value.score)
                },
            );
            (reviewed.before.awaits_human(), reviewed.mark(), (1e3 * fall) as i32)
        };
        mistakes.max_by_key(|(_, reviewed)| rank(reviewed)).map(|(index, _)| index)
    }

    fn retry(&mut self, cx: &mut Context) {
        let before = &self.moves[self.selected].before;
        let (_, moves) = before.history();
        let mut session = Session::<G>::new(before.retry_setup(), 0);
        if moves.into_iter().all(|played| history::play(&mut session, played).is_ok()) {
            cx.navigate(Route::Play(session.record().clone()));
        }
    }
}

impl<G: Reviewable> Screen for ReviewScreen<G> {
    fn bindings() -> Vec<Binding<Self>> {
        let mut bindings = vec![
            Binding::simple_keyed(keys::LEFT_RIGHT, "move", |screen: &mut Self, key| {
                screen.step(keys::direction(key).0)
            })
            .named("←→")
            .explained("the move before or after"),
            Binding::simple_keyed(keys::UP_DOWN, "mistake", |screen: &mut Self, key| {
                screen.step_to_mistake(keys::direction(key).1)
            })
            .when(|screen| screen.moves.iter().any(ReviewedMove::is_mistake))
            .named("↑↓")
            .explained("the mistake before or after"),
            Binding::new(keys::CONFIRM, "retry", Self::retry)
                .explained("play on from before this move, against the computer"),
            super::back_binding(),
            Binding::simple_keyed(keys::ENDS, "ends", |screen: &mut Self, key| {
                screen.select(if key == Key::END { usize::MAX } else { 0 });
            })
            .explained("the last move, or the first")
            .in_help_only(),
            super::new_game_binding::<Self, G>(),
        ];
        bindings.extend(super::practice_bindings::<Self, G>());
        bindings
    }

    fn help(&self) -> Help {
        Help::new(ABOUT).table("Marks", MARKS)
    }
}

impl<G: Reviewable> Component for ReviewScreen<G> {
    fn minimum_size(&self) -> Size {
        Size::new(64, 18)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [board, side] = board_and_side::<G>(area, MAX_SIDE_WIDTH, &painter.theme);
        let comment_height = if side.width >= 56 { 6 } else { 8 };
        let list_height = if side.height >= MIN_HEIGHT_FOR_LIST { side.height * 2 / 5 } else { 0 };
        let rows = [Length(comment_height), Fill(2), Length(list_height), Length(6)];
        let [comment, chart, list, summary] = Layout::vertical(rows).areas(side);

        let (moves, selected) = (&self.moves, self.selected);
        panels::draw_board(painter, board, &moves[selected]);
        let title = format!("Move {} of {}", selected + 1, moves.len());
        panels::draw_comment(painter, comment, &title, &moves[selected]);
        self.chart = panels::draw_chart(painter, chart, moves, selected);
        if list.is_empty() {
            self.list = Scroll::default();
        } else {
            panels::draw_list(painter, list, moves, selected, &mut self.list);
        }
        panels::draw_summary(painter, summary, moves, self.fully_analysed);
    }

    fn input(&mut self, input: &Input, _: &mut Context) {
        match *input {
            Input::Mouse(Mouse { click: Click::Wheel(rows), .. }) => self.step(rows.signum()),
            Input::Mouse(Mouse { click: Click::Left | Click::Drag, at }) => {
                if let Some(index) = self.chart.point_at(at).or(self.list.row_at(at)) {
                    self.select(index);
                }
            }
            _ => {}
        }
    }
}

impl<G: Reviewable> Lifecycle for ReviewScreen<G> {
    fn update(&mut self, _: &mut Context) {
        while let Some(AnalysisReport { effort, index, comparison }) = self.job.poll() {
            self.moves[index].comparison = comparison;
            self.fully_analysed += usize::from(effort == Effort::Full);
            if index == 0 && !self.has_selected {
                self.selected = self.worst_mistake().unwrap_or(self.selected);
            }
        }
    }
}
