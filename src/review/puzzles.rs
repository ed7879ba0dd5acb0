//! The puzzles of one game, each asked until it is solved at the first try.

mod panel;
mod puzzle;
mod search;

use std::collections::{BTreeSet, VecDeque};

use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

use super::board::board_and_side;
use super::history::MoveHistory;
use super::traits::Reviewable;
use super::typing::{NameMatch, TypedName};
use crate::runtime::{Click, Input, Job, Key, Mouse, Sound};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Screen, keys};
use crate::ui::{Painter, cycle};
use puzzle::{Attempt, Puzzle, Stage};
use search::PuzzleSearch;

const ABOUT: &str = "Each puzzle is a position from one of your games in which you had a win or a draw, \
    only one or two moves kept it, and you played another. A search to the end of the game proves the \
    answer. When your games hold no more, the puzzles come from games that the computer plays.\n\n\
    Click a move, type it, or choose it with the arrows. A puzzle comes back until you solve it at the \
    first try. Where it asks for a win in so many moves, you play on to the win, and the wins get \
    longer as you solve more.";

/// How many other puzzles come before a missed one is asked again.
const REPEAT_AFTER: usize = 3;
const MAX_SIDE_WIDTH: u16 = 44;

/// Asks puzzles one after another, and searches for more when they run out.
pub struct PuzzleScreen<G: MoveHistory> {
    /// The first is on the board.
    queue: VecDeque<Puzzle<G>>,
    attempt: Attempt<G::Move>,
    typed: TypedName,
    /// The keys of all puzzles that were ever solved.
    solved: BTreeSet<String>,
    /// Reports each puzzle, and then `None`.
    job: Option<Job<Option<Puzzle<G>>>>,
    board: Rect,
}

impl<G: Reviewable> PuzzleScreen<G> {
    pub fn new(cx: &mut Context) -> Self {
        let solved = cx.store.solved_puzzles(G::ID).unwrap_or_else(|problem| {
            cx.report(&problem);
            BTreeSet::new()
        });
        Self {
            queue: VecDeque::new(),
            attempt: Attempt::new(),
            typed: TypedName::default(),
            solved,
            job: None,
            board: Rect::ZERO,
        }
    }

    fn is_answered(&self) -> bool {
        self.attempt.stage != Stage::Asking
    }

    fn is_asking(&self) -> bool {
        !self.queue.is_empty() && !self.is_answered()
    }

    fn move_cursor(&mut self, step: isize) {
        if let Some(puzzle) = self.queue.front() {
            self.attempt.cursor =
                cycle(self.attempt.cursor, step, self.attempt.current(puzzle).scores.len());
        }
    }

    fn answer(&mut self, cx: &mut Context) {
        let Some(puzzle) = self.queue.front() else { return };
        if !self.attempt.answer(puzzle) {
            cx.sound(Sound::REFUSED);
        } else if self.is_answered() {
            cx.sound(Sound::WIN);
        }
        if self.is_answered() && self.attempt.is_flawless {
            let key = puzzle.game.puzzle_key();
            if let Err(problem) = cx.store.add_solved_puzzle(G::ID, &key) {
                cx.report_unsaved(&problem);
            }
            self.solved.insert(key);
        }
    }

    fn next(&mut self) {
        let attempt = std::mem::replace(&mut self.attempt, Attempt::new());
        let Some(puzzle) = self.queue.pop_front() else { return };
        match attempt.stage {
            Stage::Finished if attempt.is_flawless => {}
            Stage::Asking if attempt.is_flawless => self.queue.push_back(puzzle),
            _ => self.queue.insert(REPEAT_AFTER.min(self.queue.len()), puzzle),
        }
    }
}

impl<G: Reviewable> Screen for PuzzleScreen<G> {
    fn bindings() -> Vec<Binding<Self>> {
        const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
        vec![
            Binding::simple_keyed(ARROWS, "choose", |screen: &mut Self, key| {
                let (across, down) = keys::direction(key);
                screen.move_cursor(across + down);
            })
            .when(Self::is_asking)
            .named("←→")
            .explained("go through the legal moves"),
            Binding::new(keys::CONFIRM, "play", Self::answer)
                .when(Self::is_asking)
                .explained("answer with the chosen move"),
            Binding::simple(keys::CONFIRM, "next", Self::next)
                .when(Self::is_answered)
                .explained("go on, once it is answered"),
            Binding::simple(keys::HINT, "answer", |screen: &mut Self| {
                if let Some(puzzle) = screen.queue.front() {
                    screen.attempt.reveal(puzzle);
                }
            })
            .when(Self::is_asking)
            .explained("show the answer"),
            Binding::simple(keys::PUZZLES, "skip", Self::next)
                .when(Self::is_asking)
                .explained("leave it for later"),
            super::back_binding(),
            super::new_game_binding::<Self, G>(),
        ]
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }
}

impl<G: Reviewable> Component for PuzzleScreen<G> {
    fn minimum_size(&self) -> Size {
        Size::new(64, 18)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let Some(puzzle) = self.queue.front() else {
            return painter
                .middle(area, Span::styled("Looking for a puzzle…", painter.theme.muted));
        };
        let [board, side] = board_and_side::<G>(area, MAX_SIDE_WIDTH, &painter.theme);
        panel::draw_board(painter, board, puzzle, &self.attempt);
        panel::draw_text(painter, side, puzzle, &self.attempt, self.solved.len());
        self.board = board;
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Some(puzzle) = self.queue.front().filter(|_| self.is_asking()) else { return };
        let puzzle = self.attempt.current(puzzle);
        let (pointed, is_chosen) = match *input {
            Input::Key(key) => {
                let Some(letter) = key.lower_case().typed() else { return };
                match self.typed.push(letter, &puzzle.game) {
                    NameMatch::None => return cx.sound(Sound::REFUSED),
                    NameMatch::Prefix(legal) => (Some(legal), false),
                    NameMatch::Whole(legal) => (Some(legal), true),
                }
            }
            Input::Mouse(Mouse { click: click @ (Click::Left | Click::Hover), at }) => {
                (puzzle.game.move_at(self.board, &cx.theme, at), click == Click::Left)
            }
            _ => return,
        };
        let Some(index) = puzzle.moves().position(|legal| Some(legal) == pointed) else { return };
        self.attempt.cursor = index;
        if is_chosen {
            self.answer(cx);
        }
    }
}

impl<G: Reviewable> Lifecycle for PuzzleScreen<G> {
    fn update(&mut self, cx: &mut Context) {
        while let Some(report) = self.job.as_ref().and_then(Job::poll) {
            match report {
                Some(puzzle) => {
                    // Shorter wins go first, but not before the puzzle on the board.
                    let is_longer = |other: &Puzzle<G>| other.moves_to_win > puzzle.moves_to_win;
                    let place = self.queue.iter().skip(1).position(is_longer);
                    self.queue.insert(place.map_or(self.queue.len(), |at| at + 1), puzzle);
                }
                None => self.job = None,
            }
        }
        if self.queue.is_empty() && self.job.is_none() {
            let (store, solved) = (cx.store.clone(), self.solved.clone());
            self.job = Some(cx.spawn(move |reporter| {
                PuzzleSearch::<G>::new(solved, reporter.cancelled()).run(&store, |puzzle| {
                    reporter.report(Some(puzzle));
                });
                reporter.report(None);
            }));
        }
    }
}
