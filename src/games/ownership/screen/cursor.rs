//! The cursor, which turns a key or a click into a command.

use crate::games::ownership::rules::{Command, OwnershipGame, Player, Setup, Value, ValueKind};

/// The selected cell, and the player that keys and clicks act for.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// Row and column.
    pub cell: (usize, usize),
    pub player: Player,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { cell: (0, 0), player: Player::BOTH[0] }
    }
}

impl Cursor {
    /// Moves across and down, as far as the edge of the board.
    pub fn move_by(&mut self, (across, down): (isize, isize), setup: Setup) {
        let (row, column) = self.cell;
        self.cell = (
            row.saturating_add_signed(down).min(setup.rows() - 1),
            column.saturating_add_signed(across).min(setup.columns() - 1),
        );
    }

    pub fn change_player(&mut self) {
        self.player = Player::BOTH[1 - self.player.seat()];
    }

    /// Who owns the selected cell.
    pub fn owner(self, game: &OwnershipGame) -> Option<Player> {
        game.board().get(self.cell.0, self.cell.1).ok()?.0
    }

    pub fn is_on_own_cell(self, game: &OwnershipGame) -> bool {
        self.owner(game) == Some(self.player)
    }

    /// What a claim writes: the player's last value, or a first one.
    pub fn claim_value(self, game: &OwnershipGame) -> Value {
        let first_values = match game.setup().kind() {
            ValueKind::Characters => ['a', 'b'].map(Value::Character),
            ValueKind::Integers => [1, 2].map(Value::Integer),
        };
        game.last_value(self.player).unwrap_or(first_values[self.player.seat()])
    }

    /// The command that frees the cell if it is the player's, and otherwise claims it.
    pub fn claim_or_free(self, game: &OwnershipGame) -> Command {
        let player = self.player.id().into();
        let (row, column) = self.cell;
        if self.is_on_own_cell(game) {
            Command::Release { player, row, column }
        } else {
            Command::Update { player, row, column, value: self.claim_value(game) }
        }
    }
}
