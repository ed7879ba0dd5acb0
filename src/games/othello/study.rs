//! Othello on the study board: its files, and setting up a position.

use ratatui::layout::{Position as Point, Rect};

use super::explorer::{self, ExplorerPanel};
use super::game::OthelloGame;
use super::notation::{self, Details, Format, annotated, position};
use super::openings::Opening;
use super::setup::Setup;
use super::state::GameState;
use super::view::{BoardView, Scene};
use super::{Color, Position, Square, Squares};
use crate::controller::{ExportDialog, ExportFormat};
use crate::plugin::Export;
use crate::screen::Binding;
use crate::session::{Game, MoveTree, Script};
use crate::study::{PositionEditor, Studied, StudyScreen};
use crate::text::FileError;
use crate::ui::{Painter, Theme};

impl Studied for OthelloGame {
    type Editor = Editor;
    type Panel = ExplorerPanel;

    const EXPORT: ExportDialog<StudyScreen<Self>> = ExportDialog {
        title: "Export the study",
        stem: "othello-study",
        move_string: |screen| {
            let moves =
                notation::write(Format::Moves, &screen.last_position().board, &Details::default());
            moves.trim().to_owned()
        },
        plain: PGN,
        others: &[ExportFormat {
            name: "SGF",
            extension: "sgf",
            write: |screen| export(screen, annotated::write_sgf),
        }],
    };
    const HAS_LETTERS: bool = true;

    fn caption(&self) -> Option<String> {
        Opening::of(&self.board).map(|opening| opening.name().to_owned())
    }

    fn study_bindings() -> Vec<Binding<StudyScreen<Self>>> {
        explorer::bindings()
    }
}

const PGN: ExportFormat<StudyScreen<OthelloGame>> = ExportFormat {
    name: "PGN",
    extension: "pgn",
    write: |screen| export(screen, annotated::write_pgn),
};

fn export(
    screen: &StudyScreen<OthelloGame>,
    write: fn(&MoveTree<Square>, &GameState, &Details) -> String,
) -> String {
    let game = screen.last_position();
    write(screen.tree(), &game.board, &game.setup.exported_details())
}

/// A game from the library as files, with its variations where the format has them.
pub fn exports(game: &OthelloGame, script: &Script) -> Result<Vec<Export>, FileError> {
    let (tree, details) =
        (crate::study::lines::<OthelloGame>(script)?, game.setup.exported_details());
    let formats = [
        ("PGN", "pgn", annotated::write_pgn(&tree, &game.board, &details)),
        ("SGF", "sgf", annotated::write_sgf(&tree, &game.board, &details)),
        ("GGF", "ggf", notation::write(Format::Ggf, &game.board, &details)),
        ("move string", "txt", notation::write(Format::Moves, &game.board, &details)),
    ];
    Ok(formats.map(|(format, extension, text)| Export { format, extension, text }).into())
}

#[derive(Debug, thiserror::Error)]
#[error("Neither side has a move in this position.")]
pub struct NoMoves;

#[derive(Clone)]
pub struct Editor {
    position: Position,
    cursor: Square,
}

impl PositionEditor<OthelloGame> for Editor {
    type Error = NoMoves;

    const INSTRUCTIONS: &'static str =
        "Click a square to make it black, again for white, and again to empty it.";
    const SIDE_LABEL: &'static str = "side to move";

    fn new(game: &OthelloGame) -> Self {
        Self { position: game.board.position, cursor: Square::A1 }
    }

    fn move_cursor(&mut self, across: isize, down: isize) {
        self.cursor = self.cursor.shifted(across, down);
    }

    fn point_at(&mut self, area: Rect, theme: &Theme, at: Point) -> bool {
        let square = BoardView::fit(area, theme).square_at(at);
        self.cursor = square.unwrap_or(self.cursor);
        square.is_some()
    }

    fn cycle_cell(&mut self) {
        let next = match self.position.disc(self.cursor) {
            None => Some(Color::Black),
            Some(Color::Black) => Some(Color::White),
            Some(Color::White) => None,
        };
        let [black, white] = Color::ALL.map(|color| {
            let others = self.position.discs(color).0 & !self.cursor.bit();
            Squares(if next == Some(color) { others | self.cursor.bit() } else { others })
        });
        self.position = Position::new(black, white, self.position.turn()).unwrap_or(self.position);
    }

    fn switch_side(&mut self) {
        self.position = position::with_turn(self.position, !self.position.turn());
    }

    fn clear(&mut self) {
        self.position = Position::START;
    }

    fn status(&self) -> String {
        let [black, white] = Color::ALL.map(|color| self.position.discs(color).len());
        format!("Black {black}, White {white}\n{} to move.", self.position.turn())
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let board = GameState { position: self.position, ..GameState::default() };
        let scene = Scene { cursor: Some(self.cursor), ..Scene::still(&board) };
        BoardView::fit(area, &painter.theme).draw(painter, &scene);
    }

    fn finish(&self) -> Result<OthelloGame, NoMoves> {
        let start = Some(self.position).filter(|&start| start != Position::START);
        let game = OthelloGame::start(Setup { start, ..Setup::default() });
        if self.position.is_over() { Err(NoMoves) } else { Ok(game) }
    }
}
