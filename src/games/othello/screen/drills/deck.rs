//! How well each opening is known, and which is asked next.

use std::collections::VecDeque;

use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::openings::{OPENINGS, Opening};
use crate::screen::Context;
use crate::session::Game;
use crate::store::Streaks;

/// An opening is known once it has been played without a slip so many times in a row.
pub const KNOWN_STREAK: u8 = 3;
/// How many other drills come before one with a slip is asked again.
const REPEAT_AFTER: usize = 2;

/// One opening, played from one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drill {
    pub opening: &'static Opening,
    pub color: Color,
}

impl Drill {
    /// By its moves, since names are a matter of custom.
    fn key(self) -> String {
        format!("{} {}", self.color, self.opening.line).to_lowercase()
    }
}

/// The player's progress, and the drills that are still to come.
pub struct Deck {
    streaks: Streaks,
    queue: VecDeque<Drill>,
}

impl Deck {
    pub fn load(cx: &mut Context) -> Self {
        let streaks = cx.store.drill_streaks(OthelloGame::ID).unwrap_or_else(|problem| {
            cx.report(&problem);
            Streaks::new()
        });
        Self { streaks, queue: VecDeque::new() }
    }

    /// `None` for a drill that has never been played through.
    pub fn streak(&self, drill: Drill) -> Option<u8> {
        self.streaks.get(&drill.key()).copied()
    }

    /// The drills that have been begun and are not yet known.
    pub fn unfinished(&self) -> impl Iterator<Item = Drill> {
        let all =
            OPENINGS.iter().flat_map(|opening| Color::ALL.map(|color| Drill { opening, color }));
        all.filter(|&drill| self.streak(drill).is_some_and(|streak| streak < KNOWN_STREAK))
    }

    /// Queues `chosen`, and then whatever else is unfinished.
    pub fn deal(&mut self, chosen: &[Drill]) {
        let others = self.unfinished().filter(|drill| !chosen.contains(drill));
        self.queue = chosen.iter().copied().chain(others).collect();
    }

    pub fn take_next(&mut self) -> Option<Drill> {
        self.queue.pop_front()
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// Stores the result of a drill, and queues it again unless it is now known.
    pub fn record(&mut self, drill: Drill, is_clean: bool, cx: &mut Context) {
        let streak = if is_clean { self.streak(drill).unwrap_or(0).saturating_add(1) } else { 0 };
        self.set_streak(drill, Some(streak), cx);
        match streak {
            0 => self.queue.insert(REPEAT_AFTER.min(self.queue.len()), drill),
            1..KNOWN_STREAK => self.queue.push_back(drill),
            _ => {}
        }
    }

    pub fn forget(&mut self, drill: Drill, cx: &mut Context) {
        self.set_streak(drill, None, cx);
    }

    fn set_streak(&mut self, drill: Drill, streak: Option<u8>, cx: &mut Context) {
        if let Err(problem) = cx.store.set_drill_streak(OthelloGame::ID, &drill.key(), streak) {
            cx.report_unsaved(&problem);
        }
        self.streaks.remove(&drill.key());
        self.streaks.extend(streak.map(|streak| (drill.key(), streak)));
    }
}
