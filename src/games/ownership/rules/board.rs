//! The Cell Ownership board, on which two players claim, set and release cells.

use std::fmt;

/// The most rows or columns that a board may have.
pub const MAX_SIDE: usize = 2_000;

/// A player who has joined a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player(u8);

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self(1), Self(2)];

    /// 1 for the first to join, 2 for the second.
    pub fn id(self) -> u8 {
        self.0
    }

    /// 0 or 1.
    pub(crate) fn seat(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a [`Board`] refused an operation. A refused operation changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0 or more than [`MAX_SIDE`].
    #[error("rows and columns must each be from 1 to {MAX_SIDE}")]
    BadSize,
    /// Two players have joined already.
    #[error("the board has its two players")]
    Full,
    /// The player has not joined this board.
    #[error("no such player has joined the board")]
    UnknownPlayer,
    /// There is no such row or column.
    #[error("the cell is off the board")]
    OffBoard,
    /// The cell is the other player's, or is nobody's and so cannot be given up.
    #[error("the cell is not this player's")]
    NotYours,
}

/// Rows and columns of cells, each with a value and perhaps an owner.
///
/// Every operation takes constant time except [`Board::release_all`], which visits the cells that
/// it frees. A clone shares nothing with its source.
#[derive(Clone, Debug)]
pub struct Board<T> {
    columns: usize,
    cells: Vec<BoardCell<T>>,
    owned_by: Vec<OwnedCells<T>>,
}

/// A value and its owner.
#[derive(Clone, Debug)]
struct BoardCell<T> {
    value: T,
    owner: Option<Player>,
    /// The cell's position in its owner's list.
    position: u32,
}

/// One player's cells. `update_all` is lazy: the first `bulk_len` of them have the value `bulk_value`,
/// whatever they store.
#[derive(Clone, Debug)]
struct OwnedCells<T> {
    cells: Vec<u32>,
    bulk_len: usize,
    bulk_value: T,
}

impl<T: Clone> Board<T> {
    /// A board without players whose cells all hold `blank`.
    ///
    /// # Errors
    ///
    /// [`BoardError::BadSize`] if a side is 0 or more than [`MAX_SIDE`].
    pub fn new(rows: usize, columns: usize, blank: T) -> Result<Self, BoardError> {
        check_size(rows, columns)?;
        let cells = vec![BoardCell { value: blank, owner: None, position: 0 }; rows * columns];
        Ok(Self { columns, cells, owned_by: Vec::new() })
    }

    /// Seats the next player.
    ///
    /// # Errors
    ///
    /// [`BoardError::Full`] if two players have joined already.
    pub fn join(&mut self) -> Result<Player, BoardError> {
        if self.owned_by.len() == 2 {
            return Err(BoardError::Full);
        }
        self.owned_by.push(OwnedCells {
            cells: Vec::new(),
            bulk_len: 0,
            bulk_value: self.cells[0].value.clone(),
        });
        Ok(Player(self.owned_by.len() as u8))
    }

    /// The player with this id, if they have joined.
    pub fn player(&self, id: u8) -> Option<Player> {
        (1..=self.owned_by.len()).contains(&id.into()).then_some(Player(id))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// A cell's owner and value.
    ///
    /// # Errors
    ///
    /// [`BoardError::OffBoard`] if there is no such cell.
    pub fn get(&self, row: usize, column: usize) -> Result<(Option<Player>, &T), BoardError> {
        let cell = &self.cells[self.index(row, column)?];
        let owned = cell.owner.map(|owner| &self.owned_by[owner.seat()]);
        let overriding = owned.filter(|owned| (cell.position as usize) < owned.bulk_len);
        Ok((cell.owner, overriding.map_or(&cell.value, |owned| &owned.bulk_value)))
    }

    /// How many cells `player` owns.
    pub fn count(&self, player: Player) -> usize {
        self.owned_by.get(player.seat()).map_or(0, |owned| owned.cells.len())
    }

    /// Sets a cell's value and claims it, unless it is the other player's.
    ///
    /// # Errors
    ///
    /// [`BoardError::UnknownPlayer`] if the player has not joined, [`BoardError::OffBoard`] if
    /// there is no such cell, and [`BoardError::NotYours`] if it is the other player's.
    pub fn update(
        &mut self,
        player: Player,
        row: usize,
        column: usize,
        value: T,
    ) -> Result<(), BoardError> {
        self.owned(player)?;
        let index = self.index(row, column)?;
        if self.cells[index].owner.is_some() {
            self.release(player, row, column)?;
        }
        let owned = &mut self.owned_by[player.seat()].cells;
        self.cells[index] = BoardCell { value, owner: Some(player), position: owned.len() as u32 };
        owned.push(index as u32);
        Ok(())
    }

    /// Sets the value of all of `player`'s cells.
    ///
    /// # Errors
    ///
    /// [`BoardError::UnknownPlayer`] if the player has not joined.
    pub fn update_all(&mut self, player: Player, value: T) -> Result<(), BoardError> {
        let owned = self.owned(player)?;
        owned.bulk_value = value;
        owned.bulk_len = owned.cells.len();
        Ok(())
    }

    /// Gives up one of `player`'s cells. Its value stays.
    ///
    /// # Errors
    ///
    /// [`BoardError::UnknownPlayer`] if the player has not joined, [`BoardError::OffBoard`] if
    /// there is no such cell, and [`BoardError::NotYours`] if the player does not own it.
    pub fn release(&mut self, player: Player, row: usize, column: usize) -> Result<(), BoardError> {
        self.owned(player)?;
        let index = self.index(row, column)?;
        if self.cells[index].owner != Some(player) {
            return Err(BoardError::NotYours);
        }
        let owned = &mut self.owned_by[player.seat()];
        if (self.cells[index].position as usize) < owned.bulk_len {
            self.cells[index].value = owned.bulk_value.clone();
            owned.bulk_len -= 1;
            owned.move_to(owned.bulk_len, index, &mut self.cells);
        }
        owned.move_to(owned.cells.len() - 1, index, &mut self.cells);
        owned.cells.pop();
        self.cells[index].owner = None;
        Ok(())
    }

    /// Gives up all of `player`'s cells. Their values stay.
    ///
    /// # Errors
    ///
    /// [`BoardError::UnknownPlayer`] if the player has not joined.
    pub fn release_all(&mut self, player: Player) -> Result<(), BoardError> {
        self.owned(player)?;
        let owned = &mut self.owned_by[player.seat()];
        for (position, index) in owned.cells.drain(..).enumerate() {
            let cell = &mut self.cells[index as usize];
            cell.owner = None;
            if position < owned.bulk_len {
                cell.value = owned.bulk_value.clone();
            }
        }
        owned.bulk_len = 0;
        Ok(())
    }

    fn owned(&mut self, player: Player) -> Result<&mut OwnedCells<T>, BoardError> {
        self.owned_by.get_mut(player.seat()).ok_or(BoardError::UnknownPlayer)
    }

    fn index(&self, row: usize, column: usize) -> Result<usize, BoardError> {
        (row < self.rows() && column < self.columns)
            .then(|| row * self.columns + column)
            .ok_or(BoardError::OffBoard)
    }
}

pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), BoardError> {
    let fits = [rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if fits { Ok(()) } else { Err(BoardError::BadSize) }
}

impl<T> OwnedCells<T> {
    /// Swaps the cell at `index` with the one at `position` in this list.
    fn move_to(&mut self, position: usize, index: usize, cells: &mut [BoardCell<T>]) {
        let from = cells[index].position;
        cells[self.cells[position] as usize].position = from;
        cells[index].position = position as u32;
        self.cells.swap(from as usize, position);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn two_players_join_in_order_and_a_stranger_is_refused() {
        let mut board = Board::new(1, 1, 0).unwrap();
        let mut earlier = board.clone();
        assert_eq!(
            [board.join(), board.join(), board.join()],
            [Ok(Player(1)), Ok(Player(2)), Err(BoardError::Full)]
        );
        assert_eq!(earlier.update(Player(1), 0, 0, 5), Err(BoardError::UnknownPlayer));
    }

    #[test]
    fn a_clone_is_independent() {
        let mut board = Board::new(2, 2, 'a').unwrap();
        let player = board.join().unwrap();
        board.update(player, 0, 0, 'b').unwrap();
        let copy = board.clone();
        board.update_all(player, 'c').unwrap();
        board.release_all(player).unwrap();
        assert_eq!((copy.get(0, 0), copy.count(player)), (Ok((Some(player), &'b')), 1));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn it_agrees_with_a_plain_list_of_cells(steps in prop::collection::vec((0..8, 1..=2u8, 0..6usize), 0..120)) {
            let mut board = Board::new(2, 3, 0).unwrap();
            board.join().and(board.join()).unwrap();
            let mut plain = [(None, 0); 6];
            for ((kind, id, at), value) in steps.into_iter().zip(1..) {
                let (player, owner) = (Player(id), plain[at].0);
                let own = plain.iter_mut().filter(|cell| cell.0 == Some(player));
                match kind {
                    0 => {
                        own.for_each(|cell| cell.0 = None);
                        board.release_all(player).unwrap();
                    }
                    1 => {
                        own.for_each(|cell| cell.1 = value);
                        board.update_all(player, value).unwrap();
                    }
                    2 | 3 => {
                        prop_assert_eq!(board.release(player, at / 3, at % 3).is_ok(), owner == Some(player));
                        plain[at].0.take_if(|owner| *owner == player);
                    }
                    _ => {
                        let allowed = owner.is_none_or(|owner| owner == player);
                        prop_assert_eq!(board.update(player, at / 3, at % 3, value).is_ok(), allowed);
                        if allowed {
                            plain[at] = (Some(player), value);
                        }
                    }
                }
                for (at, cell) in plain.iter().enumerate() {
                    prop_assert_eq!(board.get(at / 3, at % 3), Ok((cell.0, &cell.1)));
                }
                prop_assert_eq!(board.count(player), plain.iter().filter(|cell| cell.0 == Some(player)).count());
            }
        }
    }
}
