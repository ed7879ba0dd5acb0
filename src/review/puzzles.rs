//! The puzzles of one game, each asked until it is solved at the first try.

mod panel;
mod search;

use std::collections::{BTreeSet, VecDeque};

use ratatui::layout::{Rect, Size};

use super::Reviewable;
use crate::runtime::{Click, Input, Job, Key, Mouse, Sound};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Screen, keys};
use crate::ui::{Painter, cycle};
use search::{Puzzle, Search};

const ABOUT: &str = "Each puzzle is a position from one of your games in which you had a win or a draw, \
    only one or two moves kept it, and you played another. A search to the end of the game proves the \
    answer. When your games hold no more, the puzzles come from games that the computer plays.\n\n\
    Click a move, type it, or choose it with the arrows. A puzzle comes back until you solve it at the \
    first try.";

/// How many other puzzles come before a missed one is asked again.
const DELAY: usize = 3;

#[derive(Default)]
struct Attempt {
    /// A place in the puzzle's list of moves.
    cursor: usize,
    typed: String,
    /// The wrong moves tried, and last the right one if it has been found.
    tried: Vec<String>,
    is_revealed: bool,
}

pub struct PuzzleScreen<G> {
    /// The first is on the board.
    queue: VecDeque<Puzzle<G>>,
    attempt: Attempt,
    solved: BTreeSet<String>,
    /// Reports each puzzle, and then `None`.
    job: Option<Job<Option<Puzzle<G>>>>,
    board: Rect,
}

impl<G: Reviewable> PuzzleScreen<G> {
    fn is_found(&self) -> bool {
        self.queue
            .front()
            .zip(self.attempt.tried.last())
            .is_some_and(|(puzzle, last)| puzzle.is_answer(last))
    }

    fn is_settled(&self) -> bool {
        self.attempt.is_revealed || self.is_found()
    }

    fn is_asking(&self) -> bool {
        !self.queue.is_empty() && !self.is_settled()
    }

    fn is_solved(&self) -> bool {
        self.is_found() && self.attempt.tried.len() == 1
    }

    fn moves(&self) -> impl Iterator<Item = &str> {
        self.queue
            .front()
            .into_iter()
            .flat_map(|puzzle| &puzzle.scores)
            .map(|(name, _)| name.as_str())
    }

    fn aim(&mut self, step: isize) {
        self.attempt.cursor = cycle(self.attempt.cursor, step, self.moves().count());
    }

    fn answer(&mut self, cx: &mut Context) {
        let Some(name) = self.moves().nth(self.attempt.cursor).map(str::to_owned) else { return };
        self.attempt.tried.retain(|tried| *tried != name);
        self.attempt.tried.push(name);
        cx.sound(if self.is_found() { Sound::WIN } else { Sound::REFUSED });
        if let Some(key) =
            self.queue.front().filter(|_| self.is_solved()).map(|puzzle| search::key(&puzzle.game))
        {
            cx.store
                .add_solved_puzzle(G::ID, &key)
                .unwrap_or_else(|problem| cx.report_unsaved(&problem));
            self.solved.insert(key);
        }
    }

    /// Adds a character to the move being typed, which starts afresh if no move goes on that way.
    fn type_move(&mut self, letter: char, cx: &mut Context) {
        let attempts = [format!("{}{letter}", self.attempt.typed), letter.to_string()];
        let found = attempts.into_iter().find_map(|typed| {
            let (place, name) = self
                .moves()
                .enumerate()
                .find(|(_, name)| name.to_lowercase().starts_with(&typed))?;
            Some((place, name.len() == typed.len(), typed))
        });
        let Some((place, is_whole, typed)) = found else {
            self.attempt.typed.clear();
            return cx.sound(Sound::REFUSED);
        };
        (self.attempt.cursor, self.attempt.typed) = (place, typed);
        if is_whole {
            self.answer(cx);
        }
    }

    fn next(&mut self) {
        let is_solved = self.is_solved();
        if let Some(puzzle) = self.queue.pop_front().filter(|_| !is_solved) {
            let place = if self.is_settled() || !self.attempt.tried.is_empty() {
                DELAY
            } else {
                usize::MAX
            };
            self.queue.insert(place.min(self.queue.len()), puzzle);
        }
        self.attempt = Attempt::default();
    }
}

impl<G: Reviewable> PuzzleScreen<G> {
    pub fn new(cx: &mut Context) -> Self {
        let solved = cx
            .store
            .solved_puzzles(G::ID)
            .inspect_err(|problem| cx.report(problem))
            .unwrap_or_default();
        Self {
            queue: VecDeque::new(),
            attempt: Attempt::default(),
            solved,
            job: None,
            board: Rect::ZERO,
        }
    }
}

impl<G: Reviewable> Screen for PuzzleScreen<G> {
    fn bindings() -> Vec<Binding<Self>> {
        const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
        vec![
            Binding::simple_keyed(ARROWS, "choose", |screen: &mut Self, key| {
                let (across, down) = keys::direction(key);
                screen.aim(across + down);
            })
            .when(Self::is_asking)
            .named("←→")
            .explained("go through the legal moves"),
            Binding::new(keys::CONFIRM, "play", Self::answer)
                .when(Self::is_asking)
                .explained("answer with the chosen move"),
            Binding::simple(keys::CONFIRM, "next", Self::next)
                .when(Self::is_settled)
                .explained("go on, once it is answered"),
            Binding::simple(keys::HINT, "answer", |screen: &mut Self| {
                screen.attempt.is_revealed = true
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
        panel::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match *input {
            _ if !self.is_asking() => {}
            Input::Key(key) => {
                key.lower_case().typed().into_iter().for_each(|letter| self.type_move(letter, cx))
            }
            Input::Mouse(Mouse { click: click @ (Click::Left | Click::Hover), at }) => {
                let pointed = G::move_at(self.board, &cx.theme, at);
                let Some(place) = self.moves().position(|name| Some(name) == pointed.as_deref())
                else {
                    return;
                };
                self.attempt.cursor = place;
                if click == Click::Left {
                    self.answer(cx);
                }
            }
            _ => {}
        }
    }
}

impl<G: Reviewable> Lifecycle for PuzzleScreen<G> {
    fn update(&mut self, cx: &mut Context) {
        while let Some(report) = self.job.as_ref().and_then(Job::poll) {
            match report {
                Some(puzzle) => self.queue.push_back(puzzle),
                None => self.job = None,
            }
        }
        if self.queue.is_empty() && self.job.is_none() {
            let (store, solved) = (cx.store.clone(), self.solved.clone());
            self.job = Some(cx.spawn(move |reporter| {
                Search::<G>::new(solved, reporter.cancelled())
                    .run(&store, |puzzle| _ = reporter.report(Some(puzzle)));
                reporter.report(None);
            }));
        }
    }
}
