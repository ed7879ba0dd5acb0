//! The board as a graph of numbered cells, with a directed subgraph of one-way lanes.
//!
//! The lanes go round each 2x2 block in a cycle. Where two cycles run side by side there is a
//! junction: two cells that share the same two exits, which nothing else leads to. A body that
//! keeps to the lanes can have taken only one of those exits, so the head always has the other.
//! Such a snake cannot be trapped, wherever food falls.

use crate::games::snake::{Cell, Direction, Size, Snake};

/// A cell, by its index in [`Size::cells`].
pub type CellIndex = u32;

/// Where each cell leads. An exit that is missing is [`BoardGraph::wall`].
pub type Exits<const N: usize> = [[CellIndex; N]];

/// The moves from each cell: all the legal ones, and those along the lanes.
#[derive(Clone, Debug)]
pub struct BoardGraph {
    pub size: Size,
    /// Every move that the rules allow, in the order of [`Direction::ALL`].
    pub neighbours: Vec<[CellIndex; 4]>,
    /// The exit that goes on round the block, and the one across a junction. Beside obstacles, some
    /// cells are on no lane.
    pub lanes: Vec<[CellIndex; 2]>,
    /// For each exit of a junction, the far half of the 2x2 square that it leads into.
    pub ahead: Vec<[[CellIndex; 2]; 2]>,
}

impl BoardGraph {
    pub fn new(snake: &Snake) -> Self {
        let size = snake.size();
        let wall = size.area() as CellIndex;
        let is_open = |cell: &Cell| !snake.obstacles().contains(cell);
        let exit = |cell: Cell, way: Direction| {
            let to = snake.neighbour(cell, way).filter(|to| is_open(&cell) && is_open(to));
            to.map_or(wall, |to| size.index(to) as CellIndex)
        };
        let exits = size.cells().map(|cell| Direction::ALL.map(|way| exit(cell, way)));
        let neighbours: Vec<_> = exits.chain([[wall; 4]]).collect();
        let lanes = vec![[wall; 2]; neighbours.len()];
        let mut graph = Self { size, neighbours, lanes, ahead: Vec::new() };
        graph.add_block_cycles();
        // The second pass extends the extensions of the first.
        graph.extend_lanes();
        graph.extend_lanes();
        graph.add_junctions();
        graph.ahead = (0..=wall).map(|from| graph.cells_ahead(from)).collect();
        graph
    }

    /// The index after the last cell, which stands for all that cannot be entered.
    pub fn wall(&self) -> CellIndex {
        self.size.area() as CellIndex
    }

    pub fn index_of(&self, cell: Cell) -> CellIndex {
        self.size.index(cell) as CellIndex
    }

    pub fn cell(&self, index: CellIndex) -> Cell {
        let width = CellIndex::from(self.size.width());
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    pub fn is_lane(&self, from: CellIndex, to: CellIndex) -> bool {
        self.lanes[from as usize].contains(&to)
    }

    pub fn is_on_a_lane(&self, cell: CellIndex) -> bool {
        self.successor(cell) != self.wall()
    }

    /// How many moves of `path` are not along a lane.
    pub fn off_lane_moves(&self, path: impl Iterator<Item = CellIndex> + Clone) -> usize {
        path.clone().zip(path.skip(1)).filter(|&(from, to)| !self.is_lane(from, to)).count()
    }

    /// The next cell round the block.
    fn successor(&self, cell: CellIndex) -> CellIndex {
        self.lanes[cell as usize][0]
    }

    fn link(&mut self, cells: &[CellIndex]) {
        for pair in cells.windows(2) {
            self.lanes[pair[0] as usize][0] = pair[1];
        }
    }

    fn add_block_cycles(&mut self) {
        let width = self.size.width();
        let height = self.size.height();
        for y in (0..height - 1).step_by(2) {
            for x in (0..width - 1).step_by(2) {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
                let mut ring = corners.map(|(x, y)| self.index_of(Cell::new(x, y)));
                // A new snake heads right along the middle row, so that is how the row runs.
                if height / 2 % 2 == 1 {
                    ring.reverse();
                }
                if ring.windows(2).all(|pair| self.neighbours[pair[0] as usize].contains(&pair[1]))
                {
                    self.link(&ring);
                }
            }
        }
    }

    /// Extends lanes through the pairs of cells that an odd side or an obstacle left over.
    fn extend_lanes(&mut self) {
        let laid: Vec<_> = (0..self.wall()).filter(|&cell| self.is_on_a_lane(cell)).collect();
        for from in laid {
            let is_left_over = |cell| !self.is_on_a_lane(cell);
            let pair = self.alongside(from).find(|pair| pair.iter().copied().all(is_left_over));
            if let Some([first, second]) = pair {
                self.link(&[from, first, second, self.successor(from)]);
            }
        }
    }

    /// Joins each two lanes that run side by side in opposite directions.
    fn add_junctions(&mut self) {
        for from in 0..self.wall() {
            let to = self.successor(from);
            let is_plain = |cell: CellIndex| self.lanes[cell as usize][1] == self.wall();
            let oncoming = self.alongside(from).find(|&[their_to, their_from]| {
                let is_u_turn =
                    self.successor(to) == their_from || self.successor(their_to) == from;
                self.successor(their_from) == their_to
                    && !is_u_turn
                    && is_plain(from)
                    && is_plain(their_from)
            });
            if let Some([their_to, their_from]) = oncoming {
                self.lanes[from as usize][1] = their_to;
                self.lanes[their_from as usize][1] = to;
            }
        }
    }

    /// The entry of [`BoardGraph::ahead`] for `from`.
    fn cells_ahead(&self, from: CellIndex) -> [[CellIndex; 2]; 2] {
        let step = |cell: CellIndex, way: usize| self.neighbours[cell as usize][way];
        let way_to = |to| (0..4).find(|&way| step(from, way) == to).unwrap_or_default();
        let [round, across] = self.lanes[from as usize].map(way_to);
        [(round, across), (across, round)].map(|(forward, sideways)| {
            let front = step(step(from, forward), forward);
            [front, step(front, sideways)]
        })
    }

    /// The pairs of cells to either side of the lane that leaves `from`.
    fn alongside(&self, from: CellIndex) -> impl Iterator<Item = [CellIndex; 2]> {
        let ends = [from, self.successor(from)];
        let pairs = (0..4).map(move |way| ends.map(|end| self.neighbours[end as usize][way]));
        pairs.filter(move |pair| {
            pair.iter().all(|cell| *cell != self.wall() && !ends.contains(cell))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::snake::Rules;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        /// This is why a snake on the lanes cannot be trapped.
        #[test]
        fn as_many_cells_share_a_set_of_exits_as_there_are_exits_in_it(
            (width, height, wrap) in (2..14_u16, 2..14_u16, any::<bool>()),
            obstacles in proptest::collection::vec((0..14_u16, 0..14_u16), 0..30),
        ) {
            let mut snake = Snake::new(Rules::new(Size::new(width, height)?).with_wrap(wrap));
            for (x, y) in obstacles {
                let _ = snake.place_obstacle(Cell::new(x, y));
            }
            let graph = BoardGraph::new(&snake);
            let exits = |from: CellIndex| {
                let mut exits = graph.lanes[from as usize].to_vec();
                exits.retain(|&to| to != graph.wall());
                exits.sort_unstable();
                exits
            };
            for from in 0..graph.wall() {
                for to in exits(from) {
                    prop_assert!(graph.neighbours[from as usize].contains(&to));
                    prop_assert!(graph.is_on_a_lane(to));
                    let sharers: Vec<_> = (0..graph.wall()).filter(|&any| graph.is_lane(any, to)).collect();
                    prop_assert_eq!(sharers.len(), exits(from).len());
                    prop_assert!(sharers.into_iter().all(|sharer| exits(sharer) == exits(from)));
                }
            }
        }
    }

    #[test]
    fn lanes_cover_an_open_board_but_for_one_cell_of_an_odd_area() {
        for (width, height) in (2..20).flat_map(|width| (4..20).map(move |height| (width, height)))
        {
            let snake = Snake::new(Rules::new(Size::new(width, height).unwrap()));
            let graph = BoardGraph::new(&snake);
            let left_over = (0..graph.wall()).filter(|&cell| !graph.is_on_a_lane(cell)).count();
            assert_eq!(left_over, graph.size.area() % 2, "{}", graph.size);
            assert_eq!(
                graph.off_lane_moves(snake.body().iter().map(|&cell| graph.index_of(cell))),
                0,
                "{}",
                graph.size
            );
        }
    }
}
