//! Connect 4's part in the review, the puzzles and the results. Scores are the solver's.

mod picture;

use std::sync::atomic::AtomicBool;

use ratatui::layout::{Position as Point, Rect};

use super::analysis::MoveEvaluation;
use super::bits;
use super::computer::{Computer, Level};
use super::game::{Command, ConnectGame};
use super::reasons;
use super::rules::{GridSize, Rules};
use super::setup::{Colour, Player, Setup};
use super::solver::Position;
use super::view::{self, BoardView};
use crate::plugin::{LevelResult, PlayerResult};
use crate::review::{
    Analyser, ChartColours, Comparison, ComputerLevels, Effort, Highlight, MoveHistory, MoveValue,
    ReviewBoard, Reviewable, ValueScale,
};
use crate::session::{Seat, Seated};
use crate::ui::{Painter, Theme};

/// With this many discs, a position's columns are past the book and can take a second to solve.
const SLOW_DISCS: std::ops::Range<usize> = 8..20;
/// A puzzle's win, or the loss that it avoids, comes within this many of the winner's discs.
const MAX_PUZZLE_DISCS: usize = 6;
const LONGEST_WIN: usize = bits::CELLS as usize / 2;

/// The position for the solver, unless it would take too long at this effort.
fn solvable_position(game: &ConnectGame, effort: Effort) -> Option<Position> {
    let is_quick = effort == Effort::Full || !SLOW_DISCS.contains(&game.moves.len());
    Position::try_from(&game.board).ok().filter(|_| is_quick)
}

impl Analyser<ConnectGame> for Computer {
    fn compare(
        &mut self,
        game: &ConnectGame,
        played: usize,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison<usize>> {
        let position = solvable_position(game, effort)?;
        let played_value = self.solver.score_column(&position, played, cancel).ok()??;
        // The move played comes first, so that it is the one named among equals.
        let others = game.board.legal_columns().filter(|&column| column != played);
        let board = game.board.standard()?;
        let cells = [played].into_iter().chain(others).filter_map(|column| board.landing(column));
        let best = self.solver.first_best(&position, &Vec::from_iter(cells), cancel).ok()??;
        let best_value = self.solver.score_column(&position, best, cancel).ok()??;
        Some(Comparison {
            best,
            best_value: MoveValue::exactly(best_value),
            played_value: MoveValue::exactly(played_value),
        })
    }

    fn value_moves(
        &mut self,
        game: &ConnectGame,
        cancel: &AtomicBool,
        report: &mut dyn FnMut(Vec<(usize, MoveValue)>),
    ) {
        if let Some(position) = solvable_position(game, Effort::Full)
            && let Ok(scores) = self.solver.score_columns(&position, cancel)
        {
            let legal = scores.into_iter().enumerate();
            let mut scores =
                Vec::from_iter(legal.filter_map(|(column, score)| Some((column, score?))));
            scores.sort_by_key(|&(_, score)| -score);
            report(
                scores
                    .into_iter()
                    .map(|(column, score)| (column, MoveValue::exactly(score)))
                    .collect(),
            );
        }
    }

    fn best_move(&mut self, game: &ConnectGame, cancel: &AtomicBool) -> Option<usize> {
        self.choose_until(&game.board, Level::Perfect, 0, cancel).ok()?
    }

    fn solve_puzzle(
        &mut self,
        game: &ConnectGame,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(usize, i32)>> {
        let scores = self.solver.score_columns(&solvable_position(game, effort)?, cancel).ok()?;
        let best = scores.into_iter().flatten().max()?;
        let best_failure =
            scores.into_iter().flatten().filter(|score| score.signum() < best.signum()).max()?;
        let is_near = |score| {
            matches!(
                MoveEvaluation::of_score(&game.board, score),
                MoveEvaluation::Wins(..=MAX_PUZZLE_DISCS)
                    | MoveEvaluation::Loses(..=MAX_PUZZLE_DISCS)
            )
        };
        let legal =
            scores.into_iter().enumerate().filter_map(|(column, score)| Some((column, score?)));
        (is_near(best) || is_near(best_failure)).then(|| legal.collect())
    }

    fn self_play(&mut self, seed: u64) -> ConnectGame {
        let mut game = ConnectGame::default();
        while let Some(column) =
            self.choose(&game.board, Level::Medium, seed << 6 | game.moves.len() as u64)
            && game.board.play(column).is_ok()
        {
            game.moves.push(column);
        }
        game
    }
}

impl MoveHistory for ConnectGame {
    /// A column, counted from 0.
    type Move = usize;

    fn history(&self) -> (Setup, Vec<usize>) {
        (self.setup, self.moves.clone())
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.board.legal_columns().collect()
    }

    fn with_move(&self, column: usize) -> Option<Self> {
        let mut next = self.clone();
        next.board.play(column).ok()?;
        next.moves.push(column);
        Some(next)
    }

    fn command_for(column: usize) -> Command {
        Command::Drop(column)
    }
}

impl Reviewable for ConnectGame {
    type Analyser = Computer;

    fn refusal(&self) -> Option<&'static str> {
        (self.setup.rules != Rules::CLASSIC)
            .then_some("only four in a row between two players, on the standard grid, can be solved, and so judged")
    }

    fn puzzle_key(&self) -> String {
        format!("after {}", self.move_string()).trim_end().to_owned()
    }

    fn moves_to_win(&self, score: i32) -> Option<usize> {
        match MoveEvaluation::of_score(&self.board, score) {
            MoveEvaluation::Wins(discs) | MoveEvaluation::Loses(discs) => Some(discs),
            MoveEvaluation::Draws | MoveEvaluation::Unclear(_) => None,
        }
    }

    fn explain_mistake(&self, column: usize) -> Option<String> {
        Some(reasons::against(self, column)?.sentence)
    }

    /// The nearer of the win that was missed and the loss that was let in.
    fn mistake_depth(&self, comparison: &Comparison<usize>) -> usize {
        let missed = Some(comparison.best_value.score).filter(|&score| score > 0.0);
        let allowed = Some(comparison.played_value.score).filter(|&score| score < 0.0);
        let depths = missed.into_iter().chain(allowed);
        depths.filter_map(|score| self.moves_to_win(score as i32)).min().unwrap_or(usize::MAX)
    }

    fn study_setup(&self) -> Setup {
        Setup { is_practice: true, ..self.setup }
    }

    fn retry_setup(&self) -> Setup {
        let mut players = self.setup.colours().map(|colour| self.setup.player(colour));
        let computer = players
            .find(|&player| player != Player::Human)
            .unwrap_or(Player::Computer(Level::Hard));
        let players = Colour::ALL
            .map(|colour| if colour == self.colour_to_move() { Player::Human } else { computer });
        Setup { players, is_practice: true, ..self.setup }
    }
}

impl ConnectGame {
    /// Who wins after a move of this value, and with how many discs.
    fn forced_win(&self, value: MoveValue) -> Option<(Colour, usize)> {
        let winner = self.setup.colour(self.board.to_move() + usize::from(value.score < 0.0));
        Some((winner, self.moves_to_win(value.score as i32)?))
    }
}

fn win_label(win: Option<(Colour, usize)>) -> String {
    win.map_or("=".to_owned(), |(winner, discs)| format!("{}{discs}", &winner.name()[..1]))
}

/// A nearer win is taller in the chart.
fn win_height(discs: usize) -> f32 {
    (LONGEST_WIN + 1).saturating_sub(discs) as f32 / LONGEST_WIN as f32
}

impl ValueScale for ConnectGame {
    const MISTAKE: f32 = 5.0;
    /// Every value is exact, so a blunder is always a move that loses.
    const BLUNDER: f32 = f32::INFINITY;

    fn side_name(&self, seat: Seat) -> String {
        self.setup.colour(seat.index()).to_string()
    }

    fn describe_value(&self, value: MoveValue) -> String {
        match MoveEvaluation::of_score(&self.board, value.score as i32) {
            MoveEvaluation::Wins(1) => "a win at once".to_owned(),
            MoveEvaluation::Wins(discs) => format!("a win in {discs}"),
            MoveEvaluation::Loses(discs) => format!("a loss in {discs}"),
            MoveEvaluation::Draws | MoveEvaluation::Unclear(_) => "a draw".to_owned(),
        }
    }

    fn state_value(&self, value: MoveValue) -> String {
        match self.forced_win(value) {
            Some((winner, 1)) if value.score > 0.0 => format!("{winner} wins"),
            Some((winner, discs)) => format!("{winner} wins in {discs}"),
            None => "It is a draw".to_owned(),
        }
    }

    fn value_label(&self, value: MoveValue) -> String {
        win_label(self.forced_win(value))
    }

    fn explain_labels(&self) -> &'static str {
        "R7 means that Red wins with its seventh disc, counting from the move that is valued; Y7 the \
        same for Yellow; and = a draw."
    }

    fn chart_height(&self, value: MoveValue) -> f32 {
        self.forced_win(value).map_or(0.0, |(_, discs)| win_height(discs).copysign(value.score))
    }

    fn chart_scale(&self) -> Vec<(f32, String)> {
        let mark = |seat: usize, discs| {
            let label = win_label(Some((self.setup.colour(seat), discs)));
            (if seat == 0 { win_height(discs) } else { -win_height(discs) }, label)
        };
        let halfway = LONGEST_WIN / 2 + 1;
        vec![mark(0, halfway), mark(1, halfway), (0.0, win_label(None)), mark(0, 1), mark(1, 1)]
    }
}

impl ReviewBoard for ConnectGame {
    fn chart_colours(&self, theme: &Theme) -> ChartColours {
        let discs = [0, 1].map(|seat| view::face(self.setup.colour(seat), theme));
        ChartColours { backgrounds: view::GROUNDS, exact: discs, estimated: discs }
    }

    fn board_width(room: Rect, _: &Theme) -> u16 {
        BoardView::fit(room, GridSize::STANDARD, false)
            .map_or(0, |board_view| board_view.frame.width)
    }

    fn draw_board(&self, painter: &mut Painter<'_>, area: Rect, highlights: &[(usize, Highlight)]) {
        picture::draw(self, painter, area, highlights);
    }

    fn move_at(&self, area: Rect, _: &Theme, at: Point) -> Option<usize> {
        BoardView::fit(area, self.size(), false)?.column_at(at)
    }
}

impl ComputerLevels for ConnectGame {
    fn level_names() -> Vec<String> {
        Level::ALL.iter().map(Level::to_string).collect()
    }

    fn level_result(&self) -> Option<LevelResult> {
        let person = (0..2).find(|&seat| self.is_human(seat))?;
        let Player::Computer(level) = self.setup.player(self.setup.colour(1 - person)) else {
            return None;
        };
        let result = match self.winner() {
            Some(winner) if winner == self.setup.colour(person) => PlayerResult::Win,
            Some(_) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        };
        let counts =
            self.is_over() && self.setup.rules == Rules::CLASSIC && !self.setup.is_practice;
        counts.then_some(LevelResult { level: level as usize, result })
    }

    fn setup_against(level: usize) -> Setup {
        let computer = Player::Computer(Level::ALL[level]);
        Setup { players: [Player::Human, computer, computer], ..Setup::BETWEEN_PEOPLE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::connect::Board;
    use crate::session::{Outcome, Turns};

    /// The solver's score for playing `column`, by trying everything.
    fn minimax(board: &Board, column: usize) -> i32 {
        let next = board.after(column);
        match next.outcome() {
            Some(Outcome::Won(_)) => 22 - next.disc_count().div_ceil(2) as i32,
            _ => -next.legal_columns().map(|reply| minimax(&next, reply)).max().unwrap_or(0),
        }
    }

    #[test]
    fn endings_are_judged_as_minimax_judges_them() {
        let (mut analyser, never, mut ties, mut proofs) =
            (Computer::new(), AtomicBool::new(false), 0, 0);
        for seed in 0..40 {
            let mut game = ConnectGame::default();
            for column in analyser.self_play(seed).moves {
                if game.moves.len() >= 31 {
                    let scores: Vec<_> = game
                        .board
                        .legal_columns()
                        .map(|column| (column, minimax(&game.board, column)))
                        .collect();
                    let best = scores.iter().map(|&(_, score)| score).max().unwrap();
                    for &(played, score) in &scores {
                        let found = analyser.compare(&game, played, Effort::Quick, &never).unwrap();
                        assert_eq!(
                            [found.best_value, found.played_value],
                            [best, score].map(MoveValue::exactly)
                        );
                        assert!(scores.contains(&(found.best, best)));
                        assert_eq!(found.best == played, score == best);
                    }
                    ties +=
                        usize::from(scores.iter().filter(|(_, score)| *score == best).count() > 1);
                    if let Some(proved) = analyser.solve_puzzle(&game, Effort::Quick, &never) {
                        assert_eq!(proved, scores);
                        proofs += 1;
                    }
                }
                game.board.play(column).unwrap();
                game.moves.push(column);
            }
        }
        assert!(ties > 0 && proofs > 0, "{ties} {proofs}");
    }
}
