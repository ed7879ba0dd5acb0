//! The board, and the only ways to change it.

use std::fmt;

/// The most rows or columns that a board may have.
pub const MAX_SIDE: usize = 2_000;

/// A player who has joined a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player(u8);

impl Player {
    /// 1 for the first to join, 2 for the second.
    pub fn id(self) -> u8 {
        self.0
    }

    pub(super) fn seat(self) -> usize {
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
    cells: Vec<Cell<T>>,
    holdings: Vec<Holding<T>>,
}

#[derive(Clone, Debug)]
struct Cell<T> {
    value: T,
    owner: Option<Player>,
    /// Where the cell stands in its owner's holding.
    place: u32,
}

/// One player's cells. The first `covered` of them have the value `cover`, whatever they store.
#[derive(Clone, Debug)]
struct Holding<T> {
    cells: Vec<u32>,
    covered: usize,
    cover: T,
}

impl<T: Clone> Board<T> {
    /// A board without players whose cells all hold `blank`.
    pub fn new(rows: usize, columns: usize, blank: T) -> Result<Self, BoardError> {
        if ![rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(BoardError::BadSize);
        }
        let cells = vec![Cell { value: blank, owner: None, place: 0 }; rows * columns];
        Ok(Self { columns, cells, holdings: Vec::new() })
    }

    /// Seats the next player.
    pub fn join(&mut self) -> Result<Player, BoardError> {
        if self.holdings.len() == 2 {
            return Err(BoardError::Full);
        }
        self.holdings.push(Holding {
            cells: Vec::new(),
            covered: 0,
            cover: self.cells[0].value.clone(),
        });
        Ok(Player(self.holdings.len() as u8))
    }

    /// The player with this id, if they have joined.
    pub fn player(&self, id: u8) -> Option<Player> {
        (1..=self.holdings.len()).contains(&id.into()).then_some(Player(id))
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
    pub fn get(&self, row: usize, column: usize) -> Result<(Option<Player>, &T), BoardError> {
        let cell = &self.cells[self.index(row, column)?];
        let holding = cell.owner.map(|owner| &self.holdings[owner.seat()]);
        let covering = holding.filter(|holding| (cell.place as usize) < holding.covered);
        Ok((cell.owner, covering.map_or(&cell.value, |holding| &holding.cover)))
    }

    /// How many cells `player` owns.
    pub fn count(&self, player: Player) -> usize {
        self.holdings.get(player.seat()).map_or(0, |holding| holding.cells.len())
    }

    /// Sets a cell's value and claims it, unless it is the other player's.
    pub fn update(
        &mut self,
        player: Player,
        row: usize,
        column: usize,
        value: T,
    ) -> Result<(), BoardError> {
        self.holding(player)?;
        let index = self.index(row, column)?;
        if self.cells[index].owner.is_some() {
            self.release(player, row, column)?;
        }
        let owned = &mut self.holdings[player.seat()].cells;
        self.cells[index] = Cell { value, owner: Some(player), place: owned.len() as u32 };
        owned.push(index as u32);
        Ok(())
    }

    /// Sets the value of all of `player`'s cells.
    pub fn update_all(&mut self, player: Player, value: T) -> Result<(), BoardError> {
        let holding = self.holding(player)?;
        (holding.cover, holding.covered) = (value, holding.cells.len());
        Ok(())
    }

    /// Gives up one of `player`'s cells. Its value stays.
    pub fn release(&mut self, player: Player, row: usize, column: usize) -> Result<(), BoardError> {
        self.holding(player)?;
        let index = self.index(row, column)?;
        if self.cells[index].owner != Some(player) {
            return Err(BoardError::NotYours);
        }
        let holding = &mut self.holdings[player.seat()];
        if (self.cells[index].place as usize) < holding.covered {
            self.cells[index].value = holding.cover.clone();
            holding.covered -= 1;
            holding.move_to(holding.covered, index, &mut self.cells);
        }
        holding.move_to(holding.cells.len() - 1, index, &mut self.cells);
        holding.cells.pop();
        self.cells[index].owner = None;
        Ok(())
    }

    /// Gives up all of `player`'s cells. Their values stay.
    pub fn release_all(&mut self, player: Player) -> Result<(), BoardError> {
        self.holding(player)?;
        let holding = &mut self.holdings[player.seat()];
        for (place, index) in holding.cells.drain(..).enumerate() {
            let cell = &mut self.cells[index as usize];
            cell.owner = None;
            if place < holding.covered {
                cell.value = holding.cover.clone();
            }
        }
        holding.covered = 0;
        Ok(())
    }

    fn holding(&mut self, player: Player) -> Result<&mut Holding<T>, BoardError> {
        self.holdings.get_mut(player.seat()).ok_or(BoardError::UnknownPlayer)
    }

    fn index(&self, row: usize, column: usize) -> Result<usize, BoardError> {
        (row < self.rows() && column < self.columns)
            .then(|| row * self.columns + column)
            .ok_or(BoardError::OffBoard)
    }
}

impl<T> Holding<T> {
    /// Swaps the cell at `index` with the one that stands at `place`.
    fn move_to(&mut self, place: usize, index: usize, cells: &mut [Cell<T>]) {
        let from = cells[index].place;
        cells[self.cells[place] as usize].place = from;
        cells[index].place = place as u32;
        self.cells.swap(from as usize, place);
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
