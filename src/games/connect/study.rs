//! Connect on the study board: its files, and setting up a position.

use std::collections::HashSet;

use ratatui::layout::{Position, Rect};

use super::file;
use super::game::ConnectGame;
use super::rules::Board;
use super::setup::{Colour, Setup};
use super::view::{BoardView, Disc, Emphasis};
use crate::controller::{ExportDialog, ExportFormat};
use crate::review::MoveHistory;
use crate::session::Game;
use crate::study::{PositionEditor, Studied, StudyScreen};
use crate::ui::{Painter, Theme, cycle};

impl Studied for ConnectGame {
    type Editor = Editor;
    type Panel = ();

    const EXPORT: ExportDialog<StudyScreen<Self>> = ExportDialog {
        title: "Export the study",
        stem: "connect-study",
        move_string: |screen| screen.last_position().move_string(),
        plain: ExportFormat {
            name: "whole study",
            extension: "txt",
            write: |screen| screen.record().to_string(),
        },
        others: &[ExportFormat {
            name: "main line",
            extension: "moves",
            write: |screen| file::write(screen.last_position()),
        }],
    };
    const HAS_LETTERS: bool = false;
}

/// Why no game stands at a position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditorError {
    #[error("The colours take turns, so with {0} first these numbers of discs cannot be.")]
    Counts(Colour),
    #[error("No game gets here: there is no order of turns in which these discs could be dropped.")]
    Unreachable,
}

/// Discs in columns. A game is its moves, so the position must be one that moves can reach.
#[derive(Clone)]
pub struct Editor {
    setup: Setup,
    /// Each from the bottom up.
    columns: Vec<Vec<Colour>>,
    /// A column and a row.
    cursor: (usize, usize),
}

impl Editor {
    fn count(&self, colour: Colour) -> usize {
        self.columns.iter().flatten().filter(|&&disc| disc == colour).count()
    }

    fn disc_count(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    fn has_fair_counts(&self) -> bool {
        let turns = |colour| {
            (0..self.disc_count()).filter(|&turn| self.setup.colour(turn) == colour).count()
        };
        self.setup.colours().all(|colour| self.count(colour) == turns(colour))
    }

    /// A depth-first search for moves that lead from `game` to the position.
    fn reach(&self, game: ConnectGame, dead_ends: &mut HashSet<Board>) -> Option<ConnectGame> {
        if game.moves.len() == self.disc_count() {
            return Some(game);
        } else if !dead_ends.insert(game.board) {
            return None;
        }
        let fits = |&column: &usize| {
            self.columns[column].get(game.height(column)) == Some(&game.colour_to_move())
        };
        let mut columns = game.board.legal_columns().filter(fits);
        columns.find_map(|column| self.reach(game.with_move(column)?, dead_ends))
    }
}

impl PositionEditor<ConnectGame> for Editor {
    type Error = EditorError;

    const INSTRUCTIONS: &'static str = "Click above a column to drop a disc in it. Click a disc to \
        change its colour, and the top one again to take it out.";
    const SIDE_LABEL: &'static str = "who began";

    fn new(game: &ConnectGame) -> Self {
        let mut columns = vec![Vec::new(); game.size().columns()];
        for (turn, &column) in game.moves.iter().enumerate() {
            columns[column].push(game.setup.colour(turn));
        }
        Self { setup: game.setup, cursor: (columns.len() / 2, game.size().rows() - 1), columns }
    }

    fn move_cursor(&mut self, across: isize, down: isize) {
        let ((column, row), size) = (self.cursor, self.setup.rules.size());
        self.cursor = (cycle(column, across, size.columns()), cycle(row, -down, size.rows()));
    }

    fn point_at(&mut self, area: Rect, _: &Theme, at: Position) -> bool {
        let cell =
            BoardView::fit(area, self.setup.rules.size(), false).and_then(|view| view.cell_at(at));
        self.cursor = cell.unwrap_or(self.cursor);
        cell.is_some()
    }

    fn cycle_cell(&mut self) {
        let (column, row) = (&mut self.columns[self.cursor.0], self.cursor.1);
        let Some(&colour) = column.get(row) else { return column.push(Colour::Red) };
        match self.setup.colours().nth(colour as usize + 1) {
            Some(next) => column[row] = next,
            None if row + 1 == column.len() => column.truncate(row),
            None => column[row] = Colour::Red,
        }
    }

    fn switch_side(&mut self) {
        self.setup.first = self.setup.colour(1);
    }

    fn clear(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
    }

    fn status(&self) -> String {
        let counts = self.setup.colours().map(|colour| format!("{colour} {}", self.count(colour)));
        let turn = match self.has_fair_counts() {
            true => format!("{} to move", self.setup.colour(self.disc_count())),
            false => "the numbers do not fit".to_owned(),
        };
        format!("{}\n{} began; {turn}.", Vec::from_iter(counts).join(", "), self.setup.first)
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let Some(view) = BoardView::fit(area, self.setup.rules.size(), false) else { return };
        let mut discs = Vec::new();
        for (column, colours) in self.columns.iter().enumerate() {
            discs.extend(colours.iter().enumerate().map(|(row, &colour)| {
                let emphasis =
                    if (column, row) == self.cursor { Emphasis::Lit } else { Emphasis::Plain };
                Disc { colour, column, height: row as f32, emphasis }
            }));
        }
        let (column, row) = self.cursor;
        if row >= self.columns[column].len() {
            let emphasis = Emphasis::Planned(Some('▼'));
            discs.push(Disc { colour: Colour::Red, column, height: row as f32, emphasis });
        }
        view.draw(painter, &discs, Some(column));
    }

    fn finish(&self) -> Result<ConnectGame, EditorError> {
        if !self.has_fair_counts() {
            return Err(EditorError::Counts(self.setup.first));
        }
        self.reach(ConnectGame::start(self.setup), &mut HashSet::new())
            .ok_or(EditorError::Unreachable)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn any_position_of_a_game_can_be_set_up(columns in prop::collection::vec(0..7_usize, 0..40)) {
            let play = |game: ConnectGame, column| game.with_move(column).unwrap_or(game);
            let game = columns.into_iter().fold(ConnectGame::default(), play);
            prop_assert_eq!(Editor::new(&game).finish().unwrap().board, game.board);
        }
    }

    #[test]
    fn a_position_that_no_game_reaches_says_why() {
        let mut editor = Editor::new(&ConnectGame::default());
        editor.columns[0] = vec![Colour::Yellow];
        assert_eq!(editor.finish().err(), Some(EditorError::Counts(Colour::Red)));
        editor.columns[0].push(Colour::Red);
        assert_eq!(editor.finish().err(), Some(EditorError::Unreachable));
        editor.switch_side();
        assert_eq!(editor.finish().unwrap().moves, [0, 0]);
    }
}
