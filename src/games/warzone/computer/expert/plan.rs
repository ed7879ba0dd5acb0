//! A turn's orders in a form that is easy to change and to change back, with every army
//! accounted for.

use crate::games::warzone::computer::builder::OrderBuilder;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Amount, Armies, Order};

#[derive(Clone)]
pub struct Plan {
    /// For each territory, what it gets from the pool.
    deployed: Vec<Armies>,
    /// For each territory, the armies that have no order. In the player's own, they may all leave.
    spare: Vec<Armies>,
    /// Advances and cards as they run. A gap keeps a change from moving all that follows it.
    steps: Vec<Option<Order>>,
    /// The changes since the plan was last kept.
    edits: Vec<Edit>,
}

#[derive(Clone, Copy)]
pub enum Edit {
    Deploy { to: TerritoryId, was: Armies },
    Step { place: usize, was: Option<Order> },
}

impl Plan {
    /// The plan that adds nothing to `list`.
    pub fn idle(list: &OrderBuilder<'_>) -> Self {
        let map = list.view.board.map();
        let spare = |at| {
            if list.view.owns(at) { list.forecast.movable(at) } else { list.forecast.armies(at) }
        };
        let spare = map.territories().map(spare).collect();
        Self { deployed: vec![0; map.len()], spare, steps: Vec::new(), edits: Vec::new() }
    }

    pub fn deployed(&self, territory: TerritoryId) -> Armies {
        self.deployed[territory.index()]
    }

    pub fn spare(&self, territory: TerritoryId) -> Armies {
        self.spare[territory.index()]
    }

    pub fn steps(&self) -> &[Option<Order>] {
        &self.steps
    }

    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    pub fn orders(&self, map: &Map) -> impl Iterator<Item = Order> {
        let places = map.territories().zip(&self.deployed).filter(|&(_, &armies)| armies > 0);
        let deploys =
            places.map(|(to, &armies)| Order::Deploy { armies: Amount::UpTo(armies), to });
        deploys.chain(self.steps.iter().flatten().copied())
    }

    pub fn deploy(&mut self, armies: Armies, to: TerritoryId) {
        self.edit(Edit::Deploy { to, was: self.deployed(to) + armies });
    }

    /// Takes back a deploy of armies that are spare.
    pub fn undeploy(&mut self, armies: Armies, to: TerritoryId) {
        self.edit(Edit::Deploy { to, was: self.deployed(to) - armies });
    }

    /// Adds a last step. An advance must be of spare armies.
    pub fn push(&mut self, order: Order) {
        self.steps.push(None);
        self.replace(self.steps.len() - 1, Some(order));
    }

    pub fn replace(&mut self, place: usize, step: Option<Order>) -> Option<Order> {
        let was = self.steps[place];
        self.edit(Edit::Step { place, was: step });
        was
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        let step = self.replace(one, None);
        let step = self.replace(other, step);
        self.replace(one, step);
    }

    /// Changes the size of the advance at `place`. One that is left with no armies goes.
    pub fn resize(&mut self, place: usize, size: impl FnOnce(Armies) -> Armies) {
        if let Some(Order::Advance { armies: Amount::UpTo(armies), from, to }) = self.steps[place] {
            let armies = size(armies);
            self.replace(place, (armies > 0).then_some(advance(armies, from, to)));
        }
    }

    /// Closes the gaps, and leaves so many at the end.
    pub fn compact(&mut self, gaps: usize) {
        self.keep();
        self.steps.retain(Option::is_some);
        self.steps.resize(self.steps.len() + gaps, None);
    }

    pub fn keep(&mut self) {
        self.edits.clear();
    }

    pub fn undo(&mut self) {
        while let Some(edit) = self.edits.pop() {
            self.restore(edit);
        }
    }

    fn edit(&mut self, edit: Edit) {
        let inverse = self.restore(edit);
        self.edits.push(inverse);
    }

    /// Makes a thing what `edit` says that it was, and returns the edit that reverses this.
    fn restore(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Deploy { to, was } => {
                let replaced = std::mem::replace(&mut self.deployed[to.index()], was);
                self.spare[to.index()] = self.spare(to) + was - replaced;
                Edit::Deploy { to, was: replaced }
            }
            Edit::Step { place, was } => {
                let replaced = std::mem::replace(&mut self.steps[place], was);
                if let Some((armies, from)) = sent(replaced) {
                    self.spare[from.index()] += armies;
                }
                if let Some((armies, from)) = sent(was) {
                    self.spare[from.index()] -= armies;
                }
                Edit::Step { place, was: replaced }
            }
        }
    }
}

pub fn advance(armies: Armies, from: TerritoryId, to: TerritoryId) -> Order {
    Order::Advance { armies: Amount::UpTo(armies), from, to }
}

/// The armies that a step sends away, and from where.
pub fn sent(step: Option<Order>) -> Option<(Armies, TerritoryId)> {
    match step? {
        Order::Advance { armies: Amount::UpTo(armies), from, .. } => Some((armies, from)),
        _ => None,
    }
}
