//! An order that waits to be confirmed, while its number of armies is set.

use crate::games::warzone::engine::DealtGame;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Odds, Order, PlayerView, Standing};

/// An attack is offered with enough armies for this chance, if there are so many.
const GOOD_CHANCE: f64 = 0.9;
/// The first pool is offered in so many parts.
const FIRST_STACKS: Armies = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draft {
    pub order: Order,
    /// The armies that the order can draw on, after those listed before it.
    ready: Armies,
    /// How many more a deploy could bring there.
    spare: Armies,
    /// The armies that an attack would meet.
    pub defenders: Option<Armies>,
    /// Whether the computer proposed it, and so proposes another once it is listed.
    pub is_hint: bool,
    /// The digits typed since the number was last set in another way.
    typed: Armies,
}

impl Draft {
    pub fn of(order: Order, outlook: &PlayerView<'_>) -> Self {
        let forecast = outlook.forecast();
        let (ready, spare) = match order.origin() {
            Some(from) => (forecast.armies(from), spare_for(from, outlook)),
            None => (forecast.pool, 0),
        };
        let defenders = match order {
            Order::Advance { to, .. } if !outlook.owns(to) => Some(forecast.armies(to)),
            _ => None,
        };
        Self { order, ready, spare, defenders, is_hint: false, typed: 0 }
    }

    /// With the number that is likeliest to be wanted: all who are there, or what an attack needs.
    pub fn proposed(order: Order, outlook: &PlayerView<'_>) -> Self {
        let mut draft = Self::of(order, outlook);
        draft.set(match draft.defenders {
            Some(defenders) => enough_against(defenders, draft.most()).max(draft.ready),
            None if order.is_deploy() => draft.ready.min(first_share(outlook)),
            None if draft.ready == 0 => draft.spare,
            None => draft.ready,
        });
        draft
    }

    /// The order that the computer would give next.
    pub fn hint(table: &DealtGame) -> Option<Self> {
        Some(Self { is_hint: true, ..Self::of(table.suggestion()?, &table.player_view()) })
    }

    /// `None` for an order that has no number.
    pub fn armies(&self) -> Option<Armies> {
        match self.order {
            Order::Deploy { armies, .. }
            | Order::Advance { armies, .. }
            | Order::Airlift { armies, .. } => Some(match armies {
                Amount::All => self.ready,
                Amount::UpTo(armies) => armies,
            }),
            _ => None,
        }
    }

    pub fn most(&self) -> Armies {
        self.ready + self.spare
    }

    pub fn set(&mut self, wanted: Armies) {
        let most = self.most();
        if let Order::Deploy { armies, .. }
        | Order::Advance { armies, .. }
        | Order::Airlift { armies, .. } = &mut self.order
        {
            *armies = Amount::UpTo(wanted.min(most).max(1));
        }
        self.typed = 0;
    }

    pub fn add(&mut self, more: i64) {
        self.set(self.armies().unwrap_or(0).saturating_add_signed(more));
    }

    /// Takes a digit, or with `None` rubs out the last.
    pub fn type_digit(&mut self, digit: Option<u32>) {
        let typed = match digit {
            Some(digit) => (10 * self.typed + Armies::from(digit)).min(self.most()),
            None => self.armies().unwrap_or(0) / 10,
        };
        self.set(typed);
        self.typed = typed;
    }

    /// How many of its armies have yet to be deployed.
    pub fn top_up(&self) -> Armies {
        self.armies().unwrap_or(0).saturating_sub(self.ready).min(self.spare)
    }

    pub fn odds(&self) -> Option<Odds> {
        Some(Odds::of(self.armies()?, self.defenders?))
    }

    /// The order, after the deploy that it needs.
    pub fn orders(&self) -> impl Iterator<Item = Order> + use<> {
        let base = self.order.origin().filter(|_| self.top_up() > 0);
        let deploy = base.map(|to| Order::Deploy { armies: Amount::UpTo(self.top_up()), to });
        deploy.into_iter().chain([self.order])
    }
}

/// The most to offer for one deploy. While the board is bare, one stack would lose all the rest.
fn first_share(outlook: &PlayerView<'_>) -> Armies {
    match outlook.board.standing(outlook.player) {
        Standing { armies: 0, territories, .. } => {
            outlook.pool.div_ceil((territories as Armies).clamp(1, FIRST_STACKS))
        }
        _ => outlook.pool,
    }
}

/// What the pool can add to a territory: nothing, if a listed order would carry it all off.
fn spare_for(to: TerritoryId, outlook: &PlayerView<'_>) -> Armies {
    let orders = [outlook.orders, &[Order::Deploy { armies: Amount::All, to }]].concat();
    let after = PlayerView { orders: &orders, ..*outlook }.forecast();
    let before = outlook.forecast();
    Some(after.armies(to).saturating_sub(before.armies(to)))
        .filter(|&gain| gain == before.pool)
        .unwrap_or(0)
}

/// The fewest attackers that have a good chance, or else `most`.
fn enough_against(defenders: Armies, most: Armies) -> Armies {
    // Among so many, luck counts for little, and each try would be slow.
    if defenders > 10_000 {
        return most.min(defenders * 17 / 10);
    }
    let (mut few, mut enough) = (0, most.min(4 * defenders + 1));
    while few + 1 < enough {
        let middle = few.midpoint(enough);
        match Odds::of(middle, defenders).capture() >= GOOD_CHANCE {
            true => enough = middle,
            false => few = middle,
        }
    }
    enough
}
