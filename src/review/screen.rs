//! The review of one game, which fills in from the background.

mod panels;

use ratatui::layout::{Rect, Size};

use super::assessment::{Turn, assess, turns_in};
use super::{Comparison, Effort, Reviewable};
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

struct Finding {
    effort: Effort,
    index: usize,
    comparison: Option<Comparison>,
}

pub struct ReviewScreen<G> {
    turns: Vec<Turn<G>>,
    selected: usize,
    /// Until the player chooses a move, the review shows the one most worth a look.
    has_chosen: bool,
    /// How many turns have had the full effort.
    judged: usize,
    job: Job<Finding>,
    chart: Chart,
    list: Scroll,
}

impl<G: Reviewable> ReviewScreen<G> {
    fn select(&mut self, index: usize) {
        (self.selected, self.has_chosen) = (index.min(self.turns.len().saturating_sub(1)), true);
    }

    fn step(&mut self, moves: isize) {
        self.select(self.selected.saturating_add_signed(moves));
    }

    /// Goes to the next mistake or the one before, round the end of the game if need be.
    fn jump(&mut self, direction: isize) {
        let count = self.turns.len();
        let mut onward = (1..=count as isize).map(|n| cycle(self.selected, n * direction, count));
        if let Some(index) = onward.find(|&index| self.turns[index].is_mistake()) {
            self.select(index);
        }
    }

    /// The worst mistake, and a person's rather than the computer's.
    fn most_telling(&self) -> Option<usize> {
        let mistakes = self.turns.iter().enumerate().filter(|(_, turn)| turn.is_mistake());
        let weight = |turn: &Turn<G>| {
            let drop = turn
                .comparison
                .as_ref()
                .map_or(0.0, |c| G::height(c.of_best.score) - G::height(c.of_played.score));
            (turn.before.awaits_human(), turn.mark(), (1e3 * drop) as i32)
        };
        mistakes.max_by_key(|(_, turn)| weight(turn)).map(|(index, _)| index)
    }

    fn retry(&mut self, cx: &mut Context) {
        if let Some(Turn { before, .. }) = self.turns.get(self.selected)
            && let Ok(mut session) = Session::<G>::from_text(&before.practice(), 0)
            && before.history().1.iter().all(|played| session.play_text(played).is_ok())
        {
            cx.navigate(Route::Play(session.record().clone()));
        }
    }
}

impl<G: Reviewable> ReviewScreen<G> {
    pub fn new(record: Record, cx: &mut Context) -> Result<Self, FileError> {
        let mut turns = turns_in::<G>(record)?;
        let shown = turns.clone();
        let job = cx.spawn(move |reporter| {
            let mut judge = G::Judge::default();
            for effort in [Effort::Glance, Effort::Full] {
                assess(&mut turns, &mut judge, effort, reporter.cancelled(), |index, turn| {
                    reporter.report(Finding { effort, index, comparison: turn.comparison.clone() });
                });
            }
        });
        Ok(Self {
            selected: shown.len() - 1,
            turns: shown,
            has_chosen: false,
            judged: 0,
            job,
            chart: Chart::default(),
            list: Scroll::default(),
        })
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
                screen.jump(keys::direction(key).1)
            })
            .when(|screen| screen.turns.iter().any(Turn::is_mistake))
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
        panels::draw(self, painter, area);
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
        while let Some(Finding { effort, index, comparison }) = self.job.poll() {
            self.turns[index].comparison = comparison;
            self.judged += usize::from(effort == Effort::Full);
            if index == 0 && !self.has_chosen {
                self.selected = self.most_telling().unwrap_or(self.selected);
            }
        }
    }
}
