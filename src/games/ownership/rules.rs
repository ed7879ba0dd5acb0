//! The rules: the commands, what each does to the board, and the events that report it.

mod any_board;
mod board;
mod setup;

use std::sync::Arc;

pub use any_board::{AnyBoard, Refusal};
pub use board::{Board, BoardError, MAX_SIDE, Player};
pub use setup::{Setup, Value, ValueKind};

/// A well-formed command. Its player and cell may still not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Update { player: usize, row: usize, column: usize, value: Value },
    UpdateAll { player: usize, value: Value },
    Release { player: usize, row: usize, column: usize },
    ReleaseAll { player: usize },
    Owner { row: usize, column: usize },
    Display,
}

/// What came of a command.
#[derive(Clone, Debug)]
pub enum Event {
    Changed(Player, Change),
    Owner(Option<Player>),
    /// The board as it was when it was asked for.
    Displayed(Setup, Arc<AnyBoard>),
    /// An answer and not an error, since a command file's transcript includes it.
    Refused(Command, Refusal),
}

/// What a player did to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Updated { row: usize, column: usize, value: Value },
    UpdatedAll { value: Value },
    Released { row: usize, column: usize },
    ReleasedAll,
}

impl Change {
    /// The row and column, if the change was to one cell.
    pub fn cell(self) -> Option<(usize, usize)> {
        match self {
            Self::Updated { row, column, .. } | Self::Released { row, column } => {
                Some((row, column))
            }
            Self::UpdatedAll { .. } | Self::ReleasedAll => None,
        }
    }
}

/// A board in play.
#[derive(Clone, Debug)]
pub struct OwnershipGame {
    setup: Setup,
    /// Shared with [`Event::Displayed`], so that showing a large board does not copy it.
    board: Arc<AnyBoard>,
    last_cell: Option<(usize, usize)>,
    last_values: [Option<Value>; 2],
    widest_value: usize,
}

impl OwnershipGame {
    pub fn new(setup: Setup) -> Self {
        let board = Arc::new(AnyBoard::new(setup));
        let widest_value = board.get(0, 0).map_or(1, |(_, blank)| blank.width());
        Self { setup, board, last_cell: None, last_values: [None; 2], widest_value }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn board(&self) -> &AnyBoard {
        &self.board
    }

    /// The row and column that the last move changed, if it changed one cell.
    pub fn last_cell(&self) -> Option<(usize, usize)> {
        self.last_cell
    }

    /// The value that `player` wrote last.
    pub fn last_value(&self, player: Player) -> Option<Value> {
        self.last_values[player.seat()]
    }

    /// The greatest [`Value::width`] that the board has held.
    pub fn widest_value(&self) -> usize {
        self.widest_value
    }

    pub fn run(&mut self, command: Command) -> Event {
        self.try_run(command).unwrap_or_else(|refusal| Event::Refused(command, refusal))
    }

    fn try_run(&mut self, command: Command) -> Result<Event, Refusal> {
        match command {
            Command::Update { player, row, column, value } => {
                self.apply(player, Change::Updated { row, column, value })
            }
            Command::UpdateAll { player, value } => {
                self.apply(player, Change::UpdatedAll { value })
            }
            Command::Release { player, row, column } => {
                self.apply(player, Change::Released { row, column })
            }
            Command::ReleaseAll { player } => self.apply(player, Change::ReleasedAll),
            Command::Owner { row, column } => Ok(Event::Owner(self.board.get(row, column)?.0)),
            Command::Display => Ok(Event::Displayed(self.setup, Arc::clone(&self.board))),
        }
    }

    fn apply(&mut self, player_id: usize, change: Change) -> Result<Event, Refusal> {
        let player = self.board.player(player_id)?;
        let board = Arc::make_mut(&mut self.board);
        match change {
            Change::Updated { row, column, value } => board.update(player, row, column, value)?,
            Change::UpdatedAll { value } => board.update_all(player, value)?,
            Change::Released { row, column } => board.release(player, row, column)?,
            Change::ReleasedAll => board.release_all(player)?,
        }
        self.last_cell = change.cell();
        if let Change::Updated { value, .. } | Change::UpdatedAll { value } = change {
            self.last_values[player.seat()] = Some(value);
            self.widest_value = self.widest_value.max(value.width());
        }
        Ok(Event::Changed(player, change))
    }
}
