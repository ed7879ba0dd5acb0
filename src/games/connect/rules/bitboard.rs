//! A position as sets of cells, which the searches play on.

use super::cells::Cells;
use super::variant::{MAX_PLAYERS, Rules};
use crate::session::Outcome;

/// A position that checks no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard<C> {
    discs: [C; MAX_PLAYERS],
    /// For each seat, the cells that would complete a line, whether free or not.
    threats: [C; MAX_PLAYERS],
    /// The lowest free cell of each column, until someone wins.
    playable: C,
    grid: C,
    rules: Rules,
    to_move: u8,
    winner: Option<u8>,
}

impl<C: Cells> Bitboard<C> {
    /// The grid of `rules` must fit in a `C`.
    pub fn new(rules: Rules) -> Self {
        let cells = rules.size().cells().map(|(column, row)| C::cell(column, row));
        let grid = cells.fold(C::NONE, C::bitor);
        let (empty, playable) = ([C::NONE; _], grid & C::BOTTOM_ROW);
        Self { discs: empty, threats: empty, playable, grid, rules, to_move: 0, winner: None }
    }

    /// The same position in another integer, in which the grid must fit.
    pub fn convert<D: Cells>(&self) -> Bitboard<D> {
        let convert = |cells: C| {
            cells.each().map(|cell| D::cell(cell.column(), cell.row())).fold(D::NONE, D::bitor)
        };
        Bitboard {
            discs: self.discs.map(convert),
            threats: self.threats.map(convert),
            playable: convert(self.playable),
            grid: convert(self.grid),
            rules: self.rules,
            to_move: self.to_move,
            winner: self.winner,
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn to_move(self) -> usize {
        self.to_move.into()
    }

    pub fn next_seat(&self) -> usize {
        if self.to_move() + 1 == self.rules.players() { 0 } else { self.to_move() + 1 }
    }

    pub fn discs(&self, seat: usize) -> C {
        self.discs[seat]
    }

    pub fn occupied(&self) -> C {
        self.discs.into_iter().fold(C::NONE, C::bitor)
    }

    pub fn threats(&self, seat: usize) -> C {
        self.threats[seat]
    }

    pub fn playable(&self) -> C {
        self.playable
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let ending = || self.winner.map_or(Outcome::Drawn, |seat| Outcome::Won(seat.into()));
        (self.playable == C::NONE).then(ending)
    }

    /// The cell where a disc dropped in `column` would come to rest.
    pub fn landing(&self, column: usize) -> Option<C> {
        self.playable.each().find(|cell| cell.column() == column)
    }

    /// Plays one of the playable cells.
    #[inline]
    pub fn place(&mut self, cell: C) {
        let seat = self.to_move();
        if self.threats[seat] & cell == C::NONE {
            self.playable = (self.playable ^ cell) | (cell.above() & self.grid);
        } else {
            self.winner = Some(self.to_move);
            self.playable = C::NONE;
        }
        self.discs[seat] = self.discs[seat] | cell;
        self.threats[seat] = self.discs[seat].threats(self.rules.length()) & self.grid;
        self.to_move = self.next_seat() as u8;
    }
}
