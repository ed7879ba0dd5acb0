//! Runs commands on a board of either kind, and words the answers.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::command::{Command, Kind, Setup, Value};
use super::{Board, BoardError, Player};
use crate::session::{Facts, LegacyGame, Note, TextReply as Reply, Tone};

/// A board in play.
#[derive(Clone, Debug)]
pub struct OwnershipGame {
    pub setup: Setup,
    pub marks: Marks,
    board: AnyBoard,
}

/// What the commands so far mean for the picture of the board.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The row and column that the last move changed.
    pub last_cell: Option<(usize, usize)>,
    /// The value that each seat wrote last, or nothing.
    pub last_values: [String; 2],
    pub widest_value: usize,
}

#[derive(Clone, Debug)]
enum AnyBoard {
    Integers(Board<i64>),
    Characters(Board<char>),
}

macro_rules! with_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            AnyBoard::Integers($board) => $body,
            AnyBoard::Characters($board) => $body,
        }
    };
}

impl OwnershipGame {
    /// The seat that owns a cell, and its value as text.
    pub fn cell(&self, row: usize, column: usize) -> Option<(Option<usize>, String)> {
        with_board!(&self.board, board => {
            board.get(row, column).ok().map(|(owner, value)| (owner.map(Player::seat), value.to_string()))
        })
    }

    pub fn counts(&self) -> [usize; 2] {
        with_board!(&self.board, board => counts(board))
    }

    /// Runs one line. Only a line that is no command is an error.
    pub fn run(&mut self, line: &str) -> Result<Reply, String> {
        with_board!(&mut self.board, board => Ok(answer(board, &mut self.marks, Command::parse(line)?)))
    }
}

impl LegacyGame for OwnershipGame {
    const ID: &'static str = "ownership";

    fn start(setup: &str) -> Result<Self, String> {
        let setup: Setup = setup.parse()?;
        let mut marks = Marks::default();
        let board = match setup.kind {
            Kind::Integers => seated(setup, &mut marks).map(AnyBoard::Integers),
            Kind::Characters => seated(setup, &mut marks).map(AnyBoard::Characters),
        };
        Ok(Self { setup, marks, board: board.map_err(|error| error.to_string())? })
    }

    fn play(&mut self, command: &str, _: &mut Facts<'_>) -> Result<Reply, String> {
        self.run(command)
    }

    fn describe(&self) -> String {
        with_board!(&self.board, board => display(board))
    }

    fn summary(&self) -> String {
        let (Setup { kind, rows, columns }, [first, second]) = (self.setup, self.counts());
        format!("{rows}x{columns} {}, cells {first} to {second}", kind.name())
    }
}

fn seated<T: Value>(setup: Setup, marks: &mut Marks) -> Result<Board<T>, BoardError> {
    let mut board = Board::new(setup.rows, setup.columns, T::BLANK)?;
    board.join()?;
    board.join()?;
    marks.widest_value = T::BLANK.to_string().width();
    Ok(board)
}

fn answer<T: Value>(board: &mut Board<T>, marks: &mut Marks, command: Command<T>) -> Reply {
    execute(board, marks, command).unwrap_or_else(|error| {
        let message = match (command, error) {
            (Command::Update { .. }, BoardError::NotYours) => {
                "Error! You cannot update other player's cells."
            }
            (_, BoardError::NotYours) => "Error! You can only unclaim one of your cells.",
            (Command::UpdateAll { .. } | Command::ReleaseAll { .. }, _) => "Error! Wrong Player ID",
            _ => "Invalid arguments!",
        };
        Reply::answered([Note::new(Tone::Warning, message)])
    })
}

fn execute<T: Value>(
    board: &mut Board<T>,
    marks: &mut Marks,
    command: Command<T>,
) -> Result<Reply, BoardError> {
    let find = |id: usize| {
        u8::try_from(id).ok().and_then(|id| board.player(id)).ok_or(BoardError::UnknownPlayer)
    };
    let (player, cell, value, message) = match command {
        Command::Update { player, row, column, value } => {
            let player = find(player)?;
            board.update(player, row, column, value)?;
            let message =
                format!("Updated ({row},{column}) cell by player {player} with value {value}");
            (player, Some((row, column)), Some(value), message)
        }
        Command::UpdateAll { player, value } => {
            let player = find(player)?;
            board.update_all(player, value)?;
            (
                player,
                None,
                Some(value),
                format!("Updated all cells of player {player} with value {value}"),
            )
        }
        Command::Release { player, row, column } => {
            let player = find(player)?;
            board.release(player, row, column)?;
            (
                player,
                Some((row, column)),
                None,
                format!("Player {player} has unclaimed his/her ({row},{column}) cell"),
            )
        }
        Command::ReleaseAll { player } => {
            let player = find(player)?;
            board.release_all(player)?;
            (player, None, None, format!("Player {player} has unclaimed all of their cells"))
        }
        Command::Owner { row, column } => {
            let owner = board.get(row, column)?.0.map_or(0, Player::id);
            return Ok(Reply::answered([Note::new(
                Tone::Plain,
                format!("The owner of the cell is player: {owner}"),
            )]));
        }
        Command::Display => return Ok(Reply::answered([Note::new(Tone::Plain, display(board))])),
    };
    marks.last_cell = cell;
    if let Some(value) = value {
        let written = &mut marks.last_values[player.seat()];
        written.clear();
        let _ = write!(written, "{value}");
        marks.widest_value = marks.widest_value.max(written.width());
    }
    Ok(Reply::moved([Note::new(Tone::Player(player.seat()), message)]))
}

fn counts<T: Value>(board: &Board<T>) -> [usize; 2] {
    [1, 2].map(|id| board.player(id).map_or(0, |player| board.count(player)))
}

fn display<T: Value>(board: &Board<T>) -> String {
    let mut text = String::from(
        "Displaying the board: Each cell is shown as tuple (CURRENT OWNER ID, VALUE):\n",
    );
    for column in 0..board.columns() {
        let _ = write!(text, "\t{column}");
    }
    for row in 0..board.rows() {
        let _ = write!(text, "\n{row}");
        for (owner, value) in (0..board.columns()).flat_map(|column| board.get(row, column)) {
            let _ = write!(text, "\t({},{value})", owner.map_or(0, Player::id));
        }
    }
    let [first, second] = counts(board);
    let _ = write!(
        text,
        "\nThe numbers of the owned cells by the two players are: \nPlayer1: {first}\tPlayer2: {second}\n"
    );
    text
}
