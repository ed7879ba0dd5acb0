//! The conditions of a new game: its start and its clock.

use serde::{Deserialize, Serialize};

use super::OthelloScreen;
use crate::games::othello::openings::random_start;
use crate::games::othello::rules::{ParseTimeControlError, TimeControl};
use crate::games::othello::setup::Setup;
use crate::screen::Context;
use crate::ui::{Answers, FieldId, Form};

/// Minutes and increments.
const USUAL_CLOCKS: [(u16, u16); 6] = [(1, 1), (3, 2), (5, 3), (10, 5), (15, 10), (30, 0)];
const NO_CLOCK: &str = "none";

/// A time control or `"none"` in the settings.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StoredClock(pub Option<TimeControl>);

impl TryFrom<String> for StoredClock {
    type Error = ParseTimeControlError;

    fn try_from(text: String) -> Result<Self, ParseTimeControlError> {
        let has_clock = !text.trim().eq_ignore_ascii_case(NO_CLOCK);
        has_clock.then(|| text.parse()).transpose().map(Self)
    }
}

impl From<StoredClock> for String {
    fn from(StoredClock(clock): StoredClock) -> Self {
        clock.map_or(NO_CLOCK.to_owned(), |clock| clock.to_string())
    }
}

/// Their fields in the dialog.
pub struct ConditionFields {
    random_start: FieldId<bool>,
    clock: FieldId<Option<TimeControl>>,
}

impl ConditionFields {
    pub fn add(
        form: &mut Form,
        screen: &OthelloScreen,
        apply: impl Fn(&Answers) -> bool + Clone + 'static,
    ) -> Self {
        let (is_random, present) = (screen.preferences.random_start, screen.preferences.clock.0);
        let random_start = form
            .add_choice("Start", [false, true], is_random, |&is_random| {
                if is_random { "random and even" } else { "the usual one" }
            })
            .note("A random start is eight moves after which neither side is ahead.")
            .shown_if(apply.clone())
            .id();
        let usual =
            USUAL_CLOCKS.map(|(minutes, increment)| Some(TimeControl { minutes, increment }));
        let mut clocks = Vec::from_iter(usual.into_iter().chain([None, present]));
        clocks.sort_unstable();
        clocks.dedup();
        let clock = form
            .add_choice("Clock", clocks, present, |clock| match *clock {
                None => NO_CLOCK.to_owned(),
                Some(TimeControl { minutes, increment: 0 }) => format!("{minutes} min"),
                Some(TimeControl { minutes, increment }) => {
                    format!("{minutes} min + {increment} s a move")
                }
            })
            .note("Each side's time. Whoever runs out loses, and no move can be taken back.")
            .shown_if(apply)
            .id();
        Self { random_start, clock }
    }

    /// Remembers the answers, and starts a game of these `players` under them.
    pub fn start(
        &self,
        screen: &mut OthelloScreen,
        players: Setup,
        answers: &Answers,
        cx: &mut Context,
    ) {
        let (is_random, clock) = (answers.get(&self.random_start), answers.get(&self.clock));
        screen.preferences.random_start = is_random;
        screen.preferences.clock = StoredClock(clock);
        screen.preferences.save(cx);
        start(screen, Setup { clock, ..players }, is_random, cx);
    }
}

/// Starts a game from the usual position or from a random one.
pub fn start(screen: &mut OthelloScreen, setup: Setup, is_random: bool, cx: &mut Context) {
    let moves = if is_random { random_start(cx.seed()) } else { Vec::new() };
    let plies = Vec::from_iter(moves.into_iter().map(Some));
    screen.start_local(&Setup { random_moves: plies.len(), ..setup }, &plies, cx);
}
