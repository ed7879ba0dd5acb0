//! Connect 4's judgement, for the review, the puzzles and the results. Scores are the solver's.

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Stylize;

use super::analysis::MoveEvaluation;
use super::bits;
use super::computer::{Computer, Level};
use super::game::ConnectGame;
use super::rules::Rules;
use super::setup::{Colour, Player, Setup};
use super::solver::Position;
use super::view::{self, Disc, Emphasis, Stand};
use crate::plugin::LevelResult;
use crate::review::{Comparison, Effort, Judge, Paints, Pointer, Ranked, Reviewable, Worth};
use crate::session::Seated;
use crate::ui::{Painter, Theme};

/// With this many discs, a position's columns are past the book and can take a second to solve.
const SLOW_DISCS: std::ops::Range<usize> = 8..20;
/// A puzzle's win, or the loss that it avoids, comes within this many of the winner's discs.
const FARTHEST_PUZZLE: usize = 6;

fn name(column: usize) -> String {
    (column + 1).to_string()
}

fn column_named(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}

fn within_reach(game: &ConnectGame, effort: Effort) -> Option<Position> {
    let is_quick = effort == Effort::Full || !SLOW_DISCS.contains(&game.moves.len());
    Position::try_from(&game.board).ok().filter(|_| is_quick)
}

impl Judge<ConnectGame> for Computer {
    fn compare(
        &mut self,
        game: &ConnectGame,
        played: &str,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison> {
        let (position, played) = (within_reach(game, effort)?, column_named(played)?);
        let of_played = self.solver.score_column(&position, played, cancel).ok()??;
        // The move played comes first, so that it is the one named among equals.
        let others = game.board.legal_columns().filter(|&column| column != played);
        let cells = [played]
            .into_iter()
            .chain(others)
            .map(|column| game.board.playable() & bits::column(column));
        let best = self.solver.first_best(&position, &Vec::from_iter(cells), cancel).ok()??;
        let of_best = self.solver.score_column(&position, best, cancel).ok()??;
        Some(Comparison {
            best: name(best),
            of_best: Worth::exactly(of_best),
            of_played: Worth::exactly(of_played),
        })
    }

    fn prove(
        &mut self,
        game: &ConnectGame,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(String, i32)>> {
        let scores = self.solver.score_columns(&within_reach(game, effort)?, cancel).ok()?;
        let best = scores.into_iter().flatten().max()?;
        let best_failure =
            scores.into_iter().flatten().filter(|score| score.signum() < best.signum()).max()?;
        let is_near = |score| {
            matches!(
                MoveEvaluation::of_score(&game.board, score),
                MoveEvaluation::Wins(..=FARTHEST_PUZZLE)
                    | MoveEvaluation::Loses(..=FARTHEST_PUZZLE)
            )
        };
        let named = scores
            .into_iter()
            .enumerate()
            .filter_map(|(column, score)| Some((name(column), score?)));
        (is_near(best) || is_near(best_failure)).then(|| named.collect())
    }

    fn spar(&mut self, seed: u64) -> ConnectGame {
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

impl Reviewable for ConnectGame {
    type Judge = Computer;

    const MISTAKE: f32 = 5.0;
    /// Every value is exact, so a blunder is always a move that loses.
    const BLUNDER: f32 = f32::INFINITY;

    fn refusal(&self) -> Option<&'static str> {
        (self.setup.rules != Rules::CLASSIC)
            .then_some("only four in a row between two players can be solved, and so judged")
    }

    fn history(&self) -> (String, Vec<String>) {
        (self.setup.to_string(), self.moves.iter().copied().map(name).collect())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.board.legal_columns().map(name).collect()
    }

    fn key(&self) -> String {
        format!("after {}", self.move_string()).trim_end().to_owned()
    }

    fn practice(&self) -> String {
        let mut players = self.setup.colours().map(|colour| self.setup.player(colour));
        let computer = players
            .find(|&player| player != Player::Human)
            .unwrap_or(Player::Computer(Level::Hard));
        let players = Colour::ALL
            .map(|colour| if colour == self.colour_to_move() { Player::Human } else { computer });
        Setup { players, is_practice: true, ..self.setup }.to_string()
    }

    fn side(&self, seat: usize) -> String {
        self.setup.colour(seat).to_string()
    }

    fn phrase(&self, worth: Worth) -> String {
        match MoveEvaluation::of_score(&self.board, worth.score as i32) {
            MoveEvaluation::Wins(1) => "a win at once".to_owned(),
            MoveEvaluation::Wins(discs) => format!("a win in {discs}"),
            MoveEvaluation::Loses(discs) => format!("a loss in {discs}"),
            MoveEvaluation::Draws | MoveEvaluation::Unclear(_) => "a draw".to_owned(),
        }
    }

    fn height(score: f32) -> f32 {
        if score == 0.0 { 0.0 } else { score.signum() * (0.25 + score.abs() / 24.0) }
    }

    fn paints(&self, theme: &Theme) -> Paints {
        Paints {
            grounds: view::GROUNDS,
            seats: [0, 1].map(|seat| [view::face(self.setup.colour(seat), theme); 2]),
        }
    }

    fn board_width(room: Rect, _: &Theme) -> u16 {
        Stand::fit(room, false).map_or(0, |stand| stand.frame.width)
    }

    fn draw_pointing(&self, painter: &mut Painter<'_>, area: Rect, pointers: &[(&str, Pointer)]) {
        let Some(stand) = Stand::fit(area, false) else { return };
        let (colour, emphasis) = (self.colour_to_move(), Emphasis::Planned(None));
        let planned = pointers.iter().filter_map(|&(name, pointer)| {
            let column = column_named(name)?;
            Some((Disc { colour, column, height: self.height(column) as f32, emphasis }, pointer))
        });
        let discs = view::discs(self).into_iter().chain(planned.clone().map(|(disc, _)| disc));
        let chosen = planned.clone().next_back().map(|(disc, _)| disc.column);
        stand.draw(painter, &Vec::from_iter(discs), chosen);
        for (disc, pointer) in planned {
            if let (Pointer::Marked(mark), Some(room)) = (pointer, stand.across(&disc)) {
                let label =
                    format!("{:^1$}", mark.label(room.width.into()), room.width.min(3).into());
                let ground = Theme::ground(mark.tone()).unwrap_or_default();
                painter.middle(room, label.fg(Theme::ON_FILL).bg(ground).bold());
            }
        }
    }

    fn move_at(area: Rect, _: &Theme, at: Point) -> Option<String> {
        Stand::fit(area, false)?.column_at(at).map(name)
    }
}

impl Ranked for ConnectGame {
    fn levels() -> Vec<String> {
        Level::ALL.iter().map(Level::to_string).collect()
    }

    fn standing(&self) -> Option<LevelResult> {
        let person = (0..2).find(|&seat| self.is_human(seat))?;
        let Player::Computer(level) = self.setup.player(self.setup.colour(1 - person)) else {
            return None;
        };
        let result = match self.winner() {
            Some(winner) if winner == self.setup.colour(person) => Ordering::Greater,
            Some(_) => Ordering::Less,
            None => Ordering::Equal,
        };
        let counts =
            self.is_over() && self.setup.rules == Rules::CLASSIC && !self.setup.is_practice;
        counts.then_some(LevelResult { level: level as usize, result })
    }

    fn setup_against(level: usize) -> String {
        let computer = Player::Computer(Level::ALL[level]);
        Setup { players: [Player::Human, computer, computer], ..Setup::BETWEEN_PEOPLE }.to_string()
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
        let (mut judge, never, mut ties, mut proofs) =
            (Computer::new(), AtomicBool::new(false), 0, 0);
        for seed in 0..40 {
            let mut game = ConnectGame::default();
            for column in judge.spar(seed).moves {
                if game.moves.len() >= 31 {
                    let scores: Vec<_> = game
                        .board
                        .legal_columns()
                        .map(|column| (name(column), minimax(&game.board, column)))
                        .collect();
                    let best = scores.iter().map(|&(_, score)| score).max().unwrap();
                    for (played, score) in &scores {
                        let found = judge.compare(&game, played, Effort::Glance, &never).unwrap();
                        assert_eq!(
                            [found.of_best, found.of_played],
                            [best, *score].map(Worth::exactly)
                        );
                        assert!(scores.contains(&(found.best.clone(), best)));
                        assert_eq!(found.best == *played, *score == best);
                    }
                    ties +=
                        usize::from(scores.iter().filter(|(_, score)| *score == best).count() > 1);
                    proofs += judge
                        .prove(&game, Effort::Glance, &never)
                        .inspect(|proved| assert_eq!(*proved, scores))
                        .iter()
                        .count();
                }
                game.board.play(column).unwrap();
                game.moves.push(column);
            }
        }
        assert!(ties > 0 && proofs > 0, "{ties} {proofs}");
    }
}
