//! The board as numbered cells, and the one-way streets that the autopilot lays over it.
//!
//! Each 2x2 block is a roundabout. Where two roundabouts run side by side there is a junction: two
//! cells that share the same two exits, which nothing else leads to. A body that keeps to the
//! streets can have taken only one of those exits, so the head always has the other. Such a snake
//! cannot be trapped, wherever food falls.

use crate::games::snake::{Cell, Direction, Size, Snake};

/// A cell, by its place in [`Size::cells`].
pub type Spot = u32;

/// Where each spot leads. An exit that is missing is [`Map::wall`].
pub type Exits<const N: usize> = [[Spot; N]];

#[derive(Clone, Debug)]
pub struct Map {
    pub size: Size,
    /// Every move that the rules allow, in the order of [`Direction::ALL`].
    pub anywhere: Vec<[Spot; 4]>,
    /// On round the block, and across a junction. Beside obstacles, some cells are on no street.
    pub streets: Vec<[Spot; 2]>,
    /// For each exit of a junction, the far half of the 2x2 square that it leads into.
    pub ahead: Vec<[[Spot; 2]; 2]>,
}

impl Map {
    pub fn new(snake: &Snake) -> Self {
        let size = snake.size();
        let wall = size.area() as Spot;
        let is_open = |cell: &Cell| !snake.obstacles().contains(cell);
        let exit = |cell: Cell, way: Direction| {
            let to = snake.neighbour(cell, way).filter(|to| is_open(&cell) && is_open(to));
            to.map_or(wall, |to| size.index(to) as Spot)
        };
        let exits = size.cells().map(|cell| Direction::ALL.map(|way| exit(cell, way)));
        let anywhere: Vec<_> = exits.chain([[wall; 4]]).collect();
        let streets = vec![[wall; 2]; anywhere.len()];
        let mut map = Self { size, anywhere, streets, ahead: Vec::new() };
        map.lay_roundabouts();
        // The second round bends the bends of the first.
        map.take_in_leftovers();
        map.take_in_leftovers();
        map.open_junctions();
        map.ahead = (0..=wall).map(|from| map.look_ahead(from)).collect();
        map
    }

    /// The spot after the last cell, which stands for all that cannot be entered.
    pub fn wall(&self) -> Spot {
        self.size.area() as Spot
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.size.index(cell) as Spot
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let width = Spot::from(self.size.width());
        Cell::new((spot % width) as u16, (spot / width) as u16)
    }

    pub fn is_street(&self, from: Spot, to: Spot) -> bool {
        self.streets[from as usize].contains(&to)
    }

    pub fn is_on_a_street(&self, spot: Spot) -> bool {
        self.onward(spot) != self.wall()
    }

    /// How many moves of `path` are not along a street.
    pub fn strays(&self, path: impl Iterator<Item = Spot> + Clone) -> usize {
        path.clone().zip(path.skip(1)).filter(|&(from, to)| !self.is_street(from, to)).count()
    }

    fn onward(&self, spot: Spot) -> Spot {
        self.streets[spot as usize][0]
    }

    fn link(&mut self, spots: &[Spot]) {
        spots.windows(2).for_each(|pair| self.streets[pair[0] as usize][0] = pair[1]);
    }

    fn lay_roundabouts(&mut self) {
        let (width, height) = (self.size.width(), self.size.height());
        for y in (0..height - 1).step_by(2) {
            for x in (0..width - 1).step_by(2) {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
                let mut ring = corners.map(|(x, y)| self.spot(Cell::new(x, y)));
                // A new snake heads right along the middle row, so that is how the row runs.
                if height / 2 % 2 == 1 {
                    ring.reverse();
                }
                if ring.windows(2).all(|pair| self.anywhere[pair[0] as usize].contains(&pair[1])) {
                    self.link(&ring);
                }
            }
        }
    }

    /// Bends streets out through the pairs of cells that an odd side or an obstacle left over.
    fn take_in_leftovers(&mut self) {
        let laid: Vec<_> = (0..self.wall()).filter(|&spot| self.is_on_a_street(spot)).collect();
        for from in laid {
            let is_left_over = |spot| !self.is_on_a_street(spot);
            let pair = self.alongside(from).find(|pair| pair.iter().copied().all(is_left_over));
            if let Some([first, second]) = pair {
                self.link(&[from, first, second, self.onward(from)]);
            }
        }
    }

    fn open_junctions(&mut self) {
        for from in 0..self.wall() {
            let to = self.onward(from);
            let is_plain = |spot: Spot| self.streets[spot as usize][1] == self.wall();
            let oncoming = self.alongside(from).find(|&[their_to, their_from]| {
                let is_u_turn = self.onward(to) == their_from || self.onward(their_to) == from;
                self.onward(their_from) == their_to
                    && !is_u_turn
                    && is_plain(from)
                    && is_plain(their_from)
            });
            if let Some([their_to, their_from]) = oncoming {
                self.streets[from as usize][1] = their_to;
                self.streets[their_from as usize][1] = to;
            }
        }
    }

    fn look_ahead(&self, from: Spot) -> [[Spot; 2]; 2] {
        let step = |spot: Spot, way: usize| self.anywhere[spot as usize][way];
        let way_to = |to| (0..4).find(|&way| step(from, way) == to).unwrap_or_default();
        let [round, across] = self.streets[from as usize].map(way_to);
        [(round, across), (across, round)].map(|(forward, sideways)| {
            let front = step(step(from, forward), forward);
            [front, step(front, sideways)]
        })
    }

    /// The pairs of cells to either side of the street that leaves `from`.
    fn alongside(&self, from: Spot) -> impl Iterator<Item = [Spot; 2]> {
        let ends = [from, self.onward(from)];
        let pairs = (0..4).map(move |way| ends.map(|end| self.anywhere[end as usize][way]));
        pairs.filter(move |pair| {
            pair.iter().all(|spot| *spot != self.wall() && !ends.contains(spot))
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

        /// This is why a snake on the streets cannot be trapped.
        #[test]
        fn as_many_cells_share_a_set_of_exits_as_there_are_exits_in_it(
            (width, height, wrap) in (2..14_u16, 2..14_u16, any::<bool>()),
            obstacles in proptest::collection::vec((0..14_u16, 0..14_u16), 0..30),
        ) {
            let mut snake = Snake::new(Rules::new(Size::new(width, height)?).with_wrap(wrap));
            obstacles.into_iter().for_each(|(x, y)| _ = snake.place_obstacle(Cell::new(x, y)));
            let map = Map::new(&snake);
            let exits = |from: Spot| {
                let mut exits = map.streets[from as usize].to_vec();
                exits.retain(|&to| to != map.wall());
                exits.sort_unstable();
                exits
            };
            for from in 0..map.wall() {
                for to in exits(from) {
                    prop_assert!(map.anywhere[from as usize].contains(&to));
                    prop_assert!(map.is_on_a_street(to));
                    let sharers: Vec<_> = (0..map.wall()).filter(|&any| map.is_street(any, to)).collect();
                    prop_assert_eq!(sharers.len(), exits(from).len());
                    prop_assert!(sharers.into_iter().all(|sharer| exits(sharer) == exits(from)));
                }
            }
        }
    }

    #[test]
    fn streets_cover_an_open_board_but_for_one_cell_of_an_odd_area() {
        for (width, height) in (2..20).flat_map(|width| (4..20).map(move |height| (width, height)))
        {
            let snake = Snake::new(Rules::new(Size::new(width, height).unwrap()));
            let map = Map::new(&snake);
            let left_over = (0..map.wall()).filter(|&spot| !map.is_on_a_street(spot)).count();
            assert_eq!(left_over, map.size.area() % 2, "{}", map.size);
            assert_eq!(
                map.strays(snake.body().iter().map(|&cell| map.spot(cell))),
                0,
                "{}",
                map.size
            );
        }
    }
}
