//! The high scores of the variant being played.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::snake::game::SnakeGame;
use crate::games::snake::options::Variant;
use crate::screen::Context;
use crate::session::Game;
use crate::store::Score;
use crate::ui::Theme;

const PLACES_SHOWN: usize = 5;

/// One table, best first, and the place in it that the game has just taken.
pub struct HighScores {
    pub table: Vec<Score>,
    new_place: Option<usize>,
}

impl HighScores {
    pub fn load(variant: Variant, cx: &mut Context) -> Self {
        let table =
            cx.store.scores(SnakeGame::ID, &variant.to_string()).unwrap_or_else(|problem| {
                cx.report(&problem);
                Vec::new()
            });
        Self { table, new_place: None }
    }

    /// Enters the score of a game that has ended, if it counts.
    pub fn enter(&mut self, game: &SnakeGame, cx: &mut Context) {
        if !game.ranked || game.score() == 0 {
            return;
        }
        let entered = cx.store.add_score(SnakeGame::ID, &game.variant.to_string(), game.score());
        let new_place = entered.unwrap_or_else(|problem| {
            cx.report_unsaved(&problem);
            None
        });
        *self = Self { new_place, ..Self::load(game.variant, cx) };
    }

    pub fn best(&self) -> u64 {
        self.table.first().map_or(0, |score| score.points)
    }

    pub fn has_new_best(&self) -> bool {
        self.new_place == Some(0)
    }

    /// The first places, and this game's wherever it is.
    pub fn lines(&self, theme: &Theme) -> Vec<Line<'static>> {
        let rows = self.table.iter().enumerate().filter_map(|(place, score)| {
            let is_new = self.new_place == Some(place);
            let row = format!("{:>2}. {:>7}   {} ", place + 1, score.points, score.date);
            let style = if is_new { theme.selected } else { Style::new() };
            (is_new || place < PLACES_SHOWN)
                .then(|| Line::from(Span::styled(row, style)).centered())
        });
        rows.collect()
    }
}
