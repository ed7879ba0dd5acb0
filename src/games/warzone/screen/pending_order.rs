//! An order that waits to be confirmed, while its number of armies is set.

use ratatui::layout::{Position, Rect};

use super::seat_view::SeatView;
use crate::games::warzone::computer::{Hint, Reason};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Combat, Odds, Order, PlayerView, Standing};

/// An attack is proposed with enough armies for this chance of capture, if there are so many.
const GOOD_CHANCE: f64 = 0.9;
/// The first pool is proposed in this many parts.
const FIRST_STACKS: Armies = 10;
/// Above this many defenders luck hardly matters, and exact odds are slow.
const MAX_EXACT_DEFENDERS: Armies = 10_000;
/// The attackers that a good chance then takes, for every ten defenders.
const ATTACKERS_PER_TEN: Armies = 17;
/// More attackers for each defender than a good chance ever takes.
const AMPLE_RATIO: Armies = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingOrder {
    pub order: Order,
    /// The armies that the order can draw on, after those listed before it.
    ready: Armies,
    /// How many more a deploy could bring there.
    spare: Armies,
    /// How many of that deploy would have to stay behind.
    staying: Armies,
    combat: Combat,
    /// The armies that an attack would meet.
    pub defenders: Option<Armies>,
    /// Why the computer proposed it, if it did. It then proposes another once this is listed.
    pub hint: Option<Reason>,
    /// The digits typed since the number was last set in another way.
    typed: Armies,
}

impl PendingOrder {
    pub fn of(order: Order, own: &PlayerView<'_>) -> Self {
        let forecast = own.forecast();
        let combat = own.rules.combat;
        let (ready, staying) = order.origin().map_or((forecast.pool, 0), |from| {
            (forecast.movable(from), combat.garrison().saturating_sub(forecast.armies(from)))
        });
        let spare = order.origin().map_or(0, |from| spare_for(from, own).saturating_sub(staying));
        let defenders = match order {
            Order::Advance { to, .. } if !own.is_friendly(to) => Some(forecast.armies(to)),
            _ => None,
        };
        Self { order, ready, spare, staying, combat, defenders, hint: None, typed: 0 }
    }

    /// With the number that is likeliest to be wanted: all who are there, or what an attack needs.
    pub fn proposed(order: Order, own: &PlayerView<'_>) -> Self {
        let mut pending = Self::of(order, own);
        pending.set(match pending.defenders {
            Some(defenders) => {
                let enough = enough_against(pending.combat, defenders, pending.most());
                if should_keep_rest(order, own) { enough } else { enough.max(pending.ready) }
            }
            None if order.is_deploy() => pending.ready.min(first_share(own)),
            None if pending.ready == 0 => pending.spare,
            None => pending.ready,
        });
        pending
    }

    /// The order that the computer would give next.
    pub fn hint(seat: SeatView<'_>) -> Option<Self> {
        let Hint { order, reason } = seat.suggestion()?;
        Some(Self { hint: Some(reason), ..Self::of(order, &seat.own) })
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

    /// Sets the number from a position along a slider.
    pub fn slide_to(&mut self, slider: Rect, at: Position) {
        let last = slider.width.saturating_sub(1).max(1);
        let along = at.x.saturating_sub(slider.x).min(last);
        self.set((self.most() * u64::from(along)).div_ceil(last.into()));
    }

    pub fn add(&mut self, more: i64) {
        self.set(self.armies().unwrap_or(0).saturating_add_signed(more));
    }

    /// Takes a digit, or with `None` deletes the last.
    pub fn type_digit(&mut self, digit: Option<u32>) {
        let typed = match digit {
            Some(digit) => (10 * self.typed + Armies::from(digit)).min(self.most()),
            None => self.armies().unwrap_or(0) / 10,
        };
        self.set(typed);
        self.typed = typed;
    }

    /// How many of its armies have yet to be deployed.
    pub fn extra_deploy(&self) -> Armies {
        match self.armies().unwrap_or(0).saturating_sub(self.ready).min(self.spare) {
            0 => 0,
            sent => sent + self.staying,
        }
    }

    pub fn odds(&self) -> Option<Odds> {
        Some(self.combat.odds(self.armies()?, self.defenders?))
    }

    /// The order, after the deploy that it needs.
    pub fn orders(&self) -> impl Iterator<Item = Order> + use<> {
        let base = self.order.origin().filter(|_| self.extra_deploy() > 0);
        let deploy = base.map(|to| Order::Deploy { armies: Amount::UpTo(self.extra_deploy()), to });
        deploy.into_iter().chain([self.order])
    }
}

/// Whether an attack is on a neutral, which nobody reinforces, and its base has other targets left.
fn should_keep_rest(order: Order, own: &PlayerView<'_>) -> bool {
    let Order::Advance { from, to, .. } = order else { return false };
    let is_attacked = |place| own.orders.iter().any(|listed| listed.place() == Some(place));
    own.board.owner(to).is_none()
        && own.targets(from).any(|other| other != to && !is_attacked(other))
}

/// The most to offer for one deploy. On an empty board, a single stack would lose every other territory.
fn first_share(own: &PlayerView<'_>) -> Armies {
    match own.board.standing(own.player) {
        Standing { armies: 0, territories, .. } => {
            own.pool.div_ceil((territories as Armies).clamp(1, FIRST_STACKS))
        }
        _ => own.pool,
    }
}

/// What the pool can add to a territory: nothing, if a listed order would carry it all off.
fn spare_for(to: TerritoryId, own: &PlayerView<'_>) -> Armies {
    let orders = [own.orders, &[Order::Deploy { armies: Amount::All, to }]].concat();
    let after = PlayerView { orders: &orders, ..*own }.forecast();
    let before = own.forecast();
    Some(after.armies(to).saturating_sub(before.armies(to)))
        .filter(|&gain| gain == before.pool)
        .unwrap_or(0)
}

/// The fewest attackers that have a good chance, or else `most`.
fn enough_against(combat: Combat, defenders: Armies, most: Armies) -> Armies {
    if defenders > MAX_EXACT_DEFENDERS {
        return most.min(defenders * ATTACKERS_PER_TEN / 10);
    }
    let (mut few, mut enough) = (0, most.min(AMPLE_RATIO * defenders + 1));
    while few + 1 < enough {
        let middle = few.midpoint(enough);
        match combat.odds(middle, defenders).capture() >= GOOD_CHANCE {
            true => enough = middle,
            false => few = middle,
        }
    }
    enough
}
