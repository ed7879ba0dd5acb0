//! Othello's part in the review, the puzzles and the results. Scores are in discs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Color as Paint;

use super::game::{Command, OthelloGame};
use super::notation::position;
use super::search::{Engine, Level, Rated, Value};
use super::setup::Setup;
use super::state::GameState;
use super::view::{BoardView, FELT, LEGAL, Scene, Tag, format_value};
use super::{Color, Position, Square};
use crate::plugin::{LevelResult, PlayerResult};
use crate::review::{
    Analyser, ChartColours, Comparison, ComputerLevels, Effort, Highlight, Mark, MoveHistory,
    MoveValue, ReviewBoard, Reviewable, ValueScale,
};
use crate::session::{Game, Seat};
use crate::text::Tone;
use crate::ui::{Painter, Theme};

/// The opponent in a retry of a game that had no computer in it.
const RETRY_LEVEL: u8 = 5;
const SELF_PLAY_LEVEL: u8 = 3;
/// A depth that no game outlasts.
const TO_THE_END: u8 = 60;
/// The depth of the analysis of one position.
const ANALYSIS_DEPTH: u8 = 14;
/// Estimates that are closer than this cannot be told apart.
const MIN_LOSS: f32 = 1.0;

/// The depth of an estimate, and the most empty squares that are solved instead.
fn search_limits(effort: Effort) -> (u8, usize) {
    match effort {
        Effort::Quick => (4, 12),
        Effort::Full => (11, 20),
    }
}

/// `depth`, or the end of the game if a review would solve this position.
fn depth_or_end(board: &GameState, depth: u8) -> u8 {
    if board.empties() <= search_limits(Effort::Full).1 { TO_THE_END } else { depth }
}

fn value_of(rated: &Rated) -> MoveValue {
    MoveValue { score: rated.value.discs, exact: rated.value.exact }
}

fn max_puzzle_empties(effort: Effort) -> usize {
    match effort {
        Effort::Quick => 12,
        Effort::Full => 16,
    }
}

/// On one thread, so that a review always comes out the same.
pub struct OthelloAnalyser(Engine);

impl Default for OthelloAnalyser {
    fn default() -> Self {
        Self(Engine::for_review())
    }
}

impl OthelloAnalyser {
    /// Every legal move, best first.
    fn values(&mut self, board: &GameState, depth: u8, cancel: &AtomicBool) -> Option<Vec<Rated>> {
        let mut deepest = None;
        self.0
            .analyse(&board.position, depth, cancel, &mut |values| deepest = Some(values.to_vec()));
        deepest.filter(|_| !cancel.load(Ordering::Relaxed))
    }
}

impl Analyser<OthelloGame> for OthelloAnalyser {
    fn compare(
        &mut self,
        game: &OthelloGame,
        played: Square,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison<Square>> {
        let (depth, solved) = search_limits(effort);
        let values = self.values(
            &game.board,
            if game.board.empties() <= solved { TO_THE_END } else { depth },
            cancel,
        )?;
        let played = values.iter().find(|rated| rated.square == played)?;
        // The four first moves are reflections of one another.
        let is_better = |best: &&Rated| {
            best.value.discs - played.value.discs >= MIN_LOSS
                && game.board.position != Position::START
        };
        let best = values.first().filter(is_better).unwrap_or(played);
        let [best_value, played_value] = [best, played].map(value_of);
        Some(Comparison { best: best.square, best_value, played_value })
    }

    fn value_moves(
        &mut self,
        game: &OthelloGame,
        cancel: &AtomicBool,
        report: &mut dyn FnMut(Vec<(Square, MoveValue)>),
    ) {
        let depth = depth_or_end(&game.board, ANALYSIS_DEPTH);
        self.0.analyse(&game.board.position, depth, cancel, &mut |values| {
            report(values.iter().map(|rated| (rated.square, value_of(rated))).collect());
        });
    }

    fn best_move(&mut self, game: &OthelloGame, cancel: &AtomicBool) -> Option<Square> {
        let depth = depth_or_end(&game.board, search_limits(Effort::Full).0);
        Some(self.0.choose_at_depth(&game.board.position, depth, Duration::MAX, cancel)?.square)
    }

    fn solve_puzzle(
        &mut self,
        game: &OthelloGame,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(Square, i32)>> {
        if game.board.empties() > max_puzzle_empties(effort) {
            return None;
        }
        let mut values = self.values(&game.board, TO_THE_END, cancel)?;
        values.sort_by_key(|rated| rated.square);
        values
            .iter()
            .map(|rated| rated.value.exact.then_some((rated.square, rated.value.discs as i32)))
            .collect()
    }

    fn self_play(&mut self, seed: u64) -> OthelloGame {
        let mut game = OthelloGame::default();
        let level = Level::new(SELF_PLAY_LEVEL).unwrap_or(Level::TOP);
        let (time_limit, never) = (Duration::from_secs(60), AtomicBool::new(false));
        while let Some(best) = self.0.choose(
            &game.board.position,
            level,
            time_limit,
            seed << 6 | game.board.empties() as u64,
            &never,
        ) && game.board.play(best.square).is_ok()
        {}
        game
    }
}

impl MoveHistory for OthelloGame {
    type Move = Square;

    fn history(&self) -> (Setup, Vec<Square>) {
        (self.setup.clone(), self.board.moves().collect())
    }

    fn legal_moves(&self) -> Vec<Square> {
        self.board.position.legal_moves().collect()
    }

    fn with_move(&self, square: Square) -> Option<Self> {
        let mut next = self.clone();
        next.board.play(square).ok()?;
        Some(next)
    }

    fn command_for(square: Square) -> Command {
        Command::Place(square)
    }
}

impl Reviewable for OthelloGame {
    type Analyser = OthelloAnalyser;

    fn refusal(&self) -> Option<&'static str> {
        (self.setup.endpoint.is_some() && self.board.turn().is_some())
            .then_some("this network game is still being played")
    }

    fn puzzle_key(&self) -> String {
        position::write(&self.board.position, 'X').to_lowercase()
    }

    fn study_setup(&self) -> Setup {
        let Setup { start, levels, ref details, .. } = self.setup;
        Setup { start, levels, details: details.clone(), is_practice: true, ..Setup::default() }
    }

    fn retry_setup(&self) -> Setup {
        let level = self.setup.levels.into_iter().flatten().next().or(Level::new(RETRY_LEVEL));
        let players = Setup::against(level.unwrap_or(Level::TOP), self.board.position.turn());
        Setup { start: self.setup.start, is_practice: true, ..players }
    }
}

impl ValueScale for OthelloGame {
    const MISTAKE: f32 = 6.0;
    const BLUNDER: f32 = 16.0;

    fn side_name(&self, seat: Seat) -> String {
        Color::ALL[seat.index()].to_string()
    }

    fn describe_value(&self, MoveValue { score, exact }: MoveValue) -> String {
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

    fn state_value(&self, value: MoveValue) -> String {
        let MoveValue { score, exact } = value.for_first_seat(self.acting_seat());
        let leader = if score > 0.0 { Color::Black } else { Color::White };
        match (exact, score.abs().round() as i32) {
            (true, 0) => "It is a draw".to_owned(),
            (true, discs) => format!("{leader} wins by {discs}"),
            (false, 0) => "It is about even".to_owned(),
            (false, discs) => format!("{leader} leads by about {discs}"),
        }
    }

    fn value_label(&self, value: MoveValue) -> String {
        let MoveValue { score, exact } = value.for_first_seat(self.acting_seat());
        format_value(Value { discs: score, exact }, usize::MAX)
    }

    fn explain_labels(&self) -> &'static str {
        "Every number is Black's margin in discs, whoever is to move."
    }

    fn chart_height(&self, value: MoveValue) -> f32 {
        (value.score / 32.0).tanh() / 2_f32.tanh()
    }

    fn chart_scale(&self) -> Vec<(f32, String)> {
        let mark = |discs: i32| {
            let label = format_value(Value { discs: discs as f32, exact: true }, 0);
            (self.chart_height(MoveValue::exactly(discs)), label)
        };
        [16, -16, 0, 64, -64].map(mark).into()
    }
}

impl ReviewBoard for OthelloGame {
    fn chart_colours(&self, _: &Theme) -> ChartColours {
        ChartColours {
            backgrounds: [FELT, LEGAL],
            exact: [16, 253].map(Paint::Indexed),
            estimated: [238, 247].map(Paint::Indexed),
        }
    }

    fn board_width(room: Rect, theme: &Theme) -> u16 {
        BoardView::fit(room, theme).size().width
    }

    fn draw_board(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        highlights: &[(Square, Highlight)],
    ) {
        let view = BoardView::fit(area, &painter.theme);
        let mut cursor = None;
        let mut tags = Vec::new();
        let tag = |square, mark: Mark| Tag {
            square,
            text: mark.label(view.tag_width()),
            tone: mark.tone(),
        };
        for &(square, highlight) in highlights {
            match highlight {
                Highlight::Marked(mark) | Highlight::Played(mark) => tags.push(tag(square, mark)),
                Highlight::Missed => tags.push(tag(square, Mark::Best)),
                Highlight::Valued { value, is_best } => {
                    let MoveValue { score, exact } = value.for_first_seat(self.acting_seat());
                    let text = format_value(Value { discs: score, exact }, view.tag_width());
                    let tone = if is_best { Tone::Good } else { Tone::Plain };
                    if view.tag_width() >= 3 {
                        tags.push(Tag { square, text, tone });
                    }
                }
                Highlight::Cursor => cursor = Some(square),
            }
        }
        let scene = Scene { shows_moves: true, cursor, tags: &tags, ..Scene::still(&self.board) };
        view.draw(painter, &scene);
    }

    fn move_at(&self, area: Rect, theme: &Theme, at: Point) -> Option<Square> {
        BoardView::fit(area, theme).square_at(at)
    }
}

impl ComputerLevels for OthelloGame {
    fn level_names() -> Vec<String> {
        (1..=Level::TOP.number()).map(|number| format!("level {number}")).collect()
    }

    fn level_result(&self) -> Option<LevelResult> {
        let (color, level) = self.setup.challenge()?;
        let counts =
            self.board.is_decided() && !self.setup.is_practice && self.setup.start.is_none();
        let result = match self.board.winner() {
            Some(winner) if winner == color => PlayerResult::Win,
            Some(_) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        };
        counts.then_some(LevelResult { level: usize::from(level.number() - 1), result })
    }

    fn setup_against(level: usize) -> Setup {
        Setup::against(Level::new(level as u8 + 1).unwrap_or(Level::TOP), Color::Black)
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
        let (mut analyser, never) = (OthelloAnalyser::default(), AtomicBool::new(false));
        let (mut passes, mut ties, mut errors) = (0, 0, 0);
        for seed in 0..12 {
            let mut game = OthelloGame::default();
            for square in analyser.self_play(seed).board.moves() {
                let position = game.board.position;
                if game.board.empties() <= 9 {
                    let value = |square| -minimax(position.after(Some(square)));
                    let scores: Vec<_> =
                        position.legal_moves().map(|square| (square, value(square))).collect();
                    assert_eq!(
                        analyser.solve_puzzle(&game, Effort::Quick, &never).unwrap(),
                        scores
                    );

                    let best = minimax(position);
                    for &(played, score) in &scores {
                        let found = analyser.compare(&game, played, Effort::Quick, &never).unwrap();
                        assert_eq!(
                            [found.best_value, found.played_value],
                            [best, score].map(MoveValue::exactly)
                        );
                        assert_eq!(
                            (value(found.best), found.best == played),
                            (best, score == best)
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
