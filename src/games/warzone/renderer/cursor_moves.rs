//! Where the arrow keys lead from each territory.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::geometry::Point;
use super::label_boxes::LabelBoxes;
use crate::games::warzone::map::{Map, TerritoryId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    fn heading(self) -> Point {
        match self {
            Self::Up => Point::new(0.0, -1.0),
            Self::Right => Point::new(1.0, 0.0),
            Self::Down => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
        }
    }
}

/// For each territory, where each arrow key leads. Every territory can be reached from every other.
pub struct CursorMoves(Vec<[Option<TerritoryId>; 4]>);

impl CursorMoves {
    pub fn new(map: &Map, boxes: &LabelBoxes) -> Self {
        let steps = |from| Direction::ALL.map(|way| nearest(boxes, from, way, map.territories()));
        let mut moves = Self(map.territories().map(steps).collect());
        // The nearest may skip a territory, or lead into a corner with no way out.
        loop {
            let connected = moves.largest_component();
            let (inside, outside): (Vec<_>, Vec<_>) =
                map.territories().partition(|id| connected[id.index()]);
            let offset = |(from, to)| boxes.centre(to) - boxes.centre(from);
            let pairs = outside.iter().flat_map(|&to| inside.iter().map(move |&from| (from, to)));
            let Some((from, to)) = least(pairs, |pair| offset(pair).length()) else {
                return moves;
            };
            let way = least(Direction::ALL, |way| -way.heading().dot(offset((from, to))));
            let way = way.unwrap_or(Direction::Right) as usize;
            // Put `to` on a step that passed it by, or else make it a dead end with a way back.
            match moves.0[from.index()][way].replace(to).filter(|onward| connected[onward.index()])
            {
                Some(onward) => moves.0[to.index()][way] = Some(onward),
                None => moves.0[to.index()][(way + 2) % 4] = Some(from),
            }
        }
    }

    pub fn step(&self, from: TerritoryId, direction: Direction) -> Option<TerritoryId> {
        self.0[from.index()][direction as usize]
    }

    /// Which territories are in the largest strongly connected component.
    fn largest_component(&self) -> Vec<bool> {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<_> = self.0.iter().map(|_| graph.add_node(())).collect();
        for (&from, steps) in nodes.iter().zip(&self.0) {
            graph.extend_with_edges(steps.iter().flatten().map(|to| (from, nodes[to.index()])));
        }
        let mut members = vec![false; nodes.len()];
        for node in kosaraju_scc(&graph).into_iter().max_by_key(Vec::len).unwrap_or_default() {
            members[node.index()] = true;
        }
        members
    }
}

/// The nearest that lies ahead, counting those to the side as further than they are.
pub fn nearest(
    boxes: &LabelBoxes,
    from: TerritoryId,
    direction: Direction,
    among: impl IntoIterator<Item = TerritoryId>,
) -> Option<TerritoryId> {
    let heading = direction.heading();
    let offset = |id| boxes.centre(id) - boxes.centre(from);
    least(among.into_iter().filter(|&id| offset(id).dot(heading) > 0.0), |id| {
        let (ahead, aside) = (offset(id).dot(heading), offset(id).dot(heading.turned()).abs());
        offset(id).length() * (1.0 + aside / ahead)
    })
}

fn least<T: Copy>(items: impl IntoIterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    let costs = items.into_iter().map(|item| (item, cost(item)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
