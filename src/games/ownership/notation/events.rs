//! Events in words, as the transcript of a command file has them.

use std::fmt;

use crate::games::ownership::rules::{
    AnyBoard, BoardError, Change, Command, Event, Player, Refusal, Setup,
};

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Changed(player, Change::Updated { row, column, value }) => {
                write!(f, "Updated ({row},{column}) cell by player {player} with value {value}")
            }
            Self::Changed(player, Change::UpdatedAll { value }) => {
                write!(f, "Updated all cells of player {player} with value {value}")
            }
            Self::Changed(player, Change::Released { row, column }) => {
                write!(f, "Player {player} has unclaimed his/her ({row},{column}) cell")
            }
            Self::Changed(player, Change::ReleasedAll) => {
                write!(f, "Player {player} has unclaimed all of their cells")
            }
            Self::Owner(owner) => {
                write!(f, "The owner of the cell is player: {}", owner.map_or(0, Player::id))
            }
            Self::Displayed(setup, board) => BoardTable(*setup, board).fmt(f),
            Self::Refused(command, refusal) => f.write_str(refusal_message(*command, *refusal)),
        }
    }
}

fn refusal_message(command: Command, refusal: Refusal) -> &'static str {
    match (command, refusal) {
        (Command::Update { .. }, Refusal::Board(BoardError::NotYours)) => {
            "Error! You cannot update other player's cells."
        }
        (_, Refusal::Board(BoardError::NotYours)) => {
            "Error! You can only unclaim one of your cells."
        }
        (Command::UpdateAll { .. } | Command::ReleaseAll { .. }, Refusal::Board(_)) => {
            "Error! Wrong Player ID"
        }
        _ => "Invalid arguments!",
    }
}

/// Displays every cell of a board, and both players' counts.
pub struct BoardTable<'a>(pub Setup, pub &'a AnyBoard);

impl fmt::Display for BoardTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(setup, board) = self;
        writeln!(
            f,
            "Displaying the board: Each cell is shown as tuple (CURRENT OWNER ID, VALUE):"
        )?;
        for column in 0..setup.columns() {
            write!(f, "\t{column}")?;
        }
        for row in 0..setup.rows() {
            write!(f, "\n{row}")?;
            for (owner, value) in (0..setup.columns()).flat_map(|column| board.get(row, column)) {
                write!(f, "\t({},{value})", owner.map_or(0, Player::id))?;
            }
        }
        let [first, second] = board.counts();
        writeln!(f, "\nThe numbers of the owned cells by the two players are: ")?;
        writeln!(f, "Player1: {first}\tPlayer2: {second}")
    }
}
