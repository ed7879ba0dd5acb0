//! Othello's judgement, for the review, the puzzles and the results. Scores are in discs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Color as Paint;

use super::game::OthelloGame;
use super::notation::position;
use super::search::{Engine, Level, Rated};
use super::setup::Setup;
use super::state::GameState;
use super::view::{BoardView, FELT, LEGAL, Scene, Tag};
use super::{Color, Position, Square};
use crate::plugin::LevelResult;
use crate::review::{Comparison, Effort, Judge, Paints, Pointer, Ranked, Reviewable, Worth};
use crate::ui::{Painter, Theme};

/// The opponent in a retry of a game that had no computer in it.
const RETRY_LEVEL: u8 = 5;
const SPARRING_LEVEL: u8 = 3;
/// Estimates that are closer than this cannot be told apart.
const LEAST_LOSS: f32 = 1.0;

/// The depth of an estimate, and the most empty squares that are solved instead.
fn reach(effort: Effort) -> (u8, usize) {
    match effort {
        Effort::Glance => (4, 12),
        Effort::Full => (11, 20),
    }
}

/// The most empty squares in a puzzle.
fn puzzle_reach(effort: Effort) -> usize {
    match effort {
        Effort::Glance => 12,
        Effort::Full => 16,
    }
}

/// On one thread, so that a review always comes out the same.
pub struct OthelloJudge(Engine);

impl Default for OthelloJudge {
    fn default() -> Self {
        Self(Engine::new(1))
    }
}

impl OthelloJudge {
    /// Every legal move, best first.
    fn values(&mut self, board: &GameState, depth: u8, cancel: &AtomicBool) -> Option<Vec<Rated>> {
        let mut deepest = None;
        self.0
            .analyse(&board.position, depth, cancel, &mut |values| deepest = Some(values.to_vec()));
        deepest.filter(|_| !cancel.load(Ordering::Relaxed))
    }
}

impl Judge<OthelloGame> for OthelloJudge {
    fn compare(
        &mut self,
        game: &OthelloGame,
        played: &str,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison> {
        let (depth, solved) = reach(effort);
        let values = self.values(
            &game.board,
            if game.board.empties() <= solved { 60 } else { depth },
            cancel,
        )?;
        let played = values.iter().find(|rated| played.parse() == Ok(rated.square))?;
        // The four first moves are reflections of one another.
        let is_better = |best: &&Rated| {
            best.value.discs - played.value.discs >= LEAST_LOSS
                && game.board.position != Position::START
        };
        let best = values.first().filter(is_better).unwrap_or(played);
        let [of_best, of_played] = [best, played]
            .map(|Rated { value, .. }| Worth { score: value.discs, exact: value.exact });
        Some(Comparison { best: best.square.to_string(), of_best, of_played })
    }

    fn prove(
        &mut self,
        game: &OthelloGame,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(String, i32)>> {
        let mut values = (game.board.empties() <= puzzle_reach(effort))
            .then(|| self.values(&game.board, 60, cancel))??;
        values.sort_by_key(|rated| rated.square);
        values
            .iter()
            .map(|rated| {
                rated.value.exact.then(|| (rated.square.to_string(), rated.value.discs as i32))
            })
            .collect()
    }

    fn spar(&mut self, seed: u64) -> OthelloGame {
        let (mut game, level) =
            (OthelloGame::default(), Level::new(SPARRING_LEVEL).unwrap_or(Level::TOP));
        let (unhurried, never) = (Duration::from_secs(60), AtomicBool::new(false));
        while let Some(best) = self.0.choose(
            &game.board.position,
            level,
            unhurried,
            seed << 6 | game.board.empties() as u64,
            &never,
        ) && game.board.play(best.square).is_ok()
        {}
        game
    }
}

impl Reviewable for OthelloGame {
    type Judge = OthelloJudge;

    const MISTAKE: f32 = 6.0;
    const BLUNDER: f32 = 16.0;

    fn refusal(&self) -> Option<&'static str> {
        (self.setup.endpoint.is_some() && self.board.turn().is_some())
            .then_some("this network game is still being played")
    }

    fn history(&self) -> (String, Vec<String>) {
        (self.setup.to_string(), self.board.moves().map(|square| square.to_string()).collect())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.board.position.legal_moves().map(|square| square.to_string()).collect()
    }

    fn key(&self) -> String {
        position::write(&self.board.position, 'X')
    }

    fn practice(&self) -> String {
        let level = self.setup.levels.into_iter().flatten().next().or(Level::new(RETRY_LEVEL));
        let players = Setup::against(level.unwrap_or(Level::TOP), self.board.position.turn());
        Setup { start: self.setup.start, is_practice: true, ..players }.to_string()
    }

    fn side(&self, seat: usize) -> String {
        Color::ALL[seat].to_string()
    }

    fn phrase(&self, Worth { score, exact }: Worth) -> String {
        match (exact, score.round() as i32) {
            (true, 0) => "a draw".to_owned(),
            (true, discs @ 1..) => format!("a win by {discs}"),
            (true, discs) => format!("a loss by {}", -discs),
            (false, 64..) => "a likely wipe-out of the other side".to_owned(),
            (false, ..=-64) => "a likely wipe-out".to_owned(),
            (false, 0) => "about an even game".to_owned(),
            (false, discs @ 1..) => format!("a lead of about {discs}"),
            (false, discs) => format!("a deficit of about {}", -discs),
        }
    }

    fn height(score: f32) -> f32 {
        (score / 32.0).tanh() / 2_f32.tanh()
    }

    fn paints(&self, _: &Theme) -> Paints {
        Paints {
            grounds: [FELT, LEGAL],
            seats: [[16, 238], [253, 247]].map(|seat| seat.map(Paint::Indexed)),
        }
    }

    fn board_width(room: Rect, theme: &Theme) -> u16 {
        BoardView::fit(room, theme).size().width
    }

    fn draw_pointing(&self, painter: &mut Painter<'_>, area: Rect, pointers: &[(&str, Pointer)]) {
        let (view, mut cursor, mut tags) = (BoardView::fit(area, &painter.theme), None, Vec::new());
        for &(name, pointer) in pointers {
            match (name.parse::<Square>(), pointer) {
                (Ok(square), Pointer::Marked(mark)) => {
                    tags.push(Tag { square, text: mark.label(view.tag_width()), tone: mark.tone() })
                }
                (square, _) => cursor = square.ok(),
            }
        }
        let scene = Scene {
            shows_moves: cursor.is_some(),
            cursor,
            tags: &tags,
            ..Scene::still(&self.board)
        };
        view.draw(painter, &scene);
    }

    fn move_at(area: Rect, theme: &Theme, at: Point) -> Option<String> {
        BoardView::fit(area, theme).square_at(at).map(|square| square.to_string())
    }
}

impl Ranked for OthelloGame {
    fn levels() -> Vec<String> {
        (1..=Level::TOP.number()).map(|number| format!("level {number}")).collect()
    }

    fn standing(&self) -> Option<LevelResult> {
        let (color, level) = self.setup.challenge()?;
        let counts =
            self.board.position.is_over() && !self.setup.is_practice && self.setup.start.is_none();
        let result = self.board.count(color).cmp(&self.board.count(!color));
        counts.then_some(LevelResult { level: usize::from(level.number() - 1), result })
    }

    fn setup_against(level: usize) -> String {
        Setup::against(Level::new(level as u8 + 1).unwrap_or(Level::TOP), Color::Black).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Turns;

    /// The final margin of the side to move, by trying everything.
    fn minimax(position: Position) -> i32 {
        if position.is_over() {
            let counts = GameState::starting_at(position).final_counts();
            return counts[position.turn() as usize] as i32
                - counts[!position.turn() as usize] as i32;
        }
        let best =
            position.legal_moves().map(|square| -minimax(position.after(Some(square)))).max();
        best.unwrap_or_else(|| -minimax(position.after(None)))
    }

    #[test]
    fn endings_are_judged_as_minimax_judges_them() {
        let (mut judge, never) = (OthelloJudge::default(), AtomicBool::new(false));
        let (mut passes, mut ties, mut errors) = (0, 0, 0);
        for seed in 0..12 {
            let mut game = OthelloGame::default();
            for square in judge.spar(seed).board.moves() {
                let position = game.board.position;
                if game.board.empties() <= 9 {
                    let value = |square| -minimax(position.after(Some(square)));
                    let scores: Vec<_> = position
                        .legal_moves()
                        .map(|square| (square.to_string(), value(square)))
                        .collect();
                    assert_eq!(judge.prove(&game, Effort::Glance, &never).unwrap(), scores);

                    let best = minimax(position);
                    for (name, score) in &scores {
                        let found = judge.compare(&game, name, Effort::Glance, &never).unwrap();
                        assert_eq!(
                            [found.of_best, found.of_played],
                            [best, *score].map(Worth::exactly)
                        );
                        assert_eq!(
                            (value(found.best.parse().unwrap()), found.best == *name),
                            (best, *score == best)
                        );
                    }
                    ties +=
                        usize::from(scores.iter().filter(|(_, score)| *score == best).count() > 1);
                    errors += usize::from(value(square) < best);
                    passes += usize::from(game.board.passer().is_some());
                }
                game.board.play(square).unwrap();
            }
        }
        assert!(passes > 0 && ties > 0 && errors > 0, "{passes} {ties} {errors}");
    }
}
