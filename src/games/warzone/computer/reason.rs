//! Why an order is in a plan, for hints.

use super::builder::is_hostile;
use crate::games::warzone::map::{ContinentId, TerritoryId};
use crate::games::warzone::rules::{Armies, Order, PlayerView, REINFORCEMENT, favours_attacker};

/// What an order is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A start in this continent.
    Start(ContinentId),
    Complete(ContinentId),
    /// An opponent holds the whole of it.
    Break(ContinentId),
    /// A step towards holding it.
    WorkTowards(ContinentId),
    WeakenOpponent,
    /// An attack that succeeds only if the defenders leave, or after another attack.
    Gamble,
    /// A neutral whose continent brings nothing.
    ClearTheWay,
    /// Armies for an attack on this territory.
    PrepareAttack(TerritoryId),
    GuardContinent(ContinentId),
    GuardBorder,
    /// Armies for later turns.
    BuildUp,
    ReachTheFront,
    HelpTeammate,
    HalveArmy,
    BlockTheWay,
    StopAttacks,
}

impl Reason {
    /// `list` is the player's whole list for the turn, which includes `order`.
    pub fn of(order: Order, view: &PlayerView<'_>, list: &[Order]) -> Self {
        let list = List { view: &PlayerView { orders: list, ..*view } };
        match order {
            Order::Pick(offer) => Self::Start(list.continent(offer)),
            Order::Deploy { to, .. } | Order::Reinforce(to) => list.reason_to_deploy(to),
            Order::Advance { to, .. } | Order::Airlift { to, .. } if view.owns(to) => {
                list.reason_to_guard(to).unwrap_or(Self::ReachTheFront)
            }
            Order::Advance { to, .. } | Order::Airlift { to, .. } if view.is_friendly(to) => {
                Self::HelpTeammate
            }
            Order::Advance { to, .. } | Order::Airlift { to, .. } | Order::Seize(to) => {
                list.reason_to_attack(to)
            }
            Order::Bomb(_) => Self::HalveArmy,
            Order::Blockade(_) => Self::BlockTheWay,
            Order::Negotiate(_) => Self::StopAttacks,
        }
    }
}

/// A view in which every order of the turn is listed.
struct List<'a> {
    view: &'a PlayerView<'a>,
}

struct Attack {
    armies: Armies,
    from: TerritoryId,
    to: TerritoryId,
}

impl List<'_> {
    fn continent(&self, territory: TerritoryId) -> ContinentId {
        self.view.board.map().territory(territory).continent()
    }

    fn has_bonus(&self, continent: ContinentId) -> bool {
        self.view.board.map().continent(continent).bonus() > 0
    }

    fn attacks(&self) -> impl Iterator<Item = Attack> {
        self.view.orders.iter().filter_map(|&order| match order {
            Order::Advance { armies, from, to } if !self.view.is_friendly(to) => {
                let cards =
                    self.view.orders.iter().filter(|&&order| order == Order::Reinforce(from));
                let most = self.view.board.armies(from)
                    + self.view.pool
                    + REINFORCEMENT * cards.count() as Armies;
                Some(Attack { armies: armies.of(most), from, to })
            }
            _ => None,
        })
    }

    /// Whether the list sends enough against the armies that are there now, less its bombs.
    fn can_take(&self, target: TerritoryId) -> bool {
        let sent = self.attacks().filter(|attack| attack.to == target).map(|attack| attack.armies);
        let bombs = self.view.orders.iter().filter(|&&order| order == Order::Bomb(target));
        let defenders = bombs.fold(self.view.board.armies(target), |armies, _| armies / 2);
        favours_attacker(sent.sum(), defenders)
    }

    fn reason_to_attack(&self, target: TerritoryId) -> Reason {
        let (view, continent) = (self.view, self.continent(target));
        let (owner, has_bonus) = (view.board.owner(target), self.has_bonus(continent));
        let members = view.board.map().continent(continent).territories();
        if !self.can_take(target) {
            Reason::Gamble
        } else if has_bonus && owner.is_some_and(|owner| view.board.lacks(owner, continent) == 0) {
            Reason::Break(continent)
        } else if has_bonus && members.iter().all(|&it| view.owns(it) || self.can_take(it)) {
            Reason::Complete(continent)
        } else if owner.is_some() {
            Reason::WeakenOpponent
        } else if has_bonus {
            Reason::WorkTowards(continent)
        } else {
            Reason::ClearTheWay
        }
    }

    fn reason_to_deploy(&self, own: TerritoryId) -> Reason {
        let attacks =
            self.attacks().filter(|attack| attack.from == own && self.can_take(attack.to));
        match attacks.max_by_key(|attack| attack.armies) {
            Some(attack) => Reason::PrepareAttack(attack.to),
            None => self.reason_to_guard(own).unwrap_or(Reason::BuildUp),
        }
    }

    fn reason_to_guard(&self, own: TerritoryId) -> Option<Reason> {
        let (view, continent) = (self.view, self.continent(own));
        let is_earning = self.has_bonus(continent) && view.still_lacks(own) == 0;
        let is_exposed =
            view.board.map().approaches(own).iter().any(|&from| is_hostile(view, from));
        is_exposed.then_some(if is_earning {
            Reason::GuardContinent(continent)
        } else {
            Reason::GuardBorder
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::warzone::computer::tests::{map, start};
    use crate::games::warzone::rules::{Amount, PlayerId, Rules};
    use crate::session::Dice;

    #[test]
    fn an_order_is_explained_by_the_rest_of_its_list() {
        let map = map("[Continents]\nWest=2\nEast=1\n[Territories]\n\
                       A,0,0,West,B,C,D\nB,0,0,West,A\nC,0,0,West,A\nD,0,0,East,A");
        let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| map.find(name).unwrap());
        let [west, east] = [a, d].map(|it| map.territory(it).continent());
        let mut dice = Dice::seed_from_u64(1);
        let mut war = loop {
            let war = start(&map, Rules::STANDARD, 2, &mut dice);
            if war.offers().contains(&a) {
                break war;
            }
        };
        war.play_orders(&mut dice, |view, _| vec![Order::Pick([a, d][view.player.index()])]);
        let Ok(()) = war.next_turn(&mut dice, |_, _| ());
        let view = war.view(PlayerId::all(2).next().unwrap());
        let reason = |list: &[Order]| Reason::of(list[0], &view, list);
        let attack = |armies, to| Order::Advance { armies: Amount::UpTo(armies), from: a, to };
        let deploy = Order::Deploy { armies: Amount::All, to: a };

        assert_eq!(reason(&[attack(3, b)]), Reason::WorkTowards(west));
        assert_eq!(reason(&[attack(3, b), attack(3, c)]), Reason::Complete(west));
        assert_eq!(reason(&[attack(9, d)]), Reason::Break(east));
        assert_eq!(reason(&[attack(4, d)]), Reason::Gamble);
        assert_eq!(reason(&[attack(4, d), Order::Bomb(d)]), Reason::Break(east));
        assert_eq!(reason(&[deploy, attack(3, b), attack(4, c)]), Reason::PrepareAttack(c));
        assert_eq!(reason(&[deploy]), Reason::GuardBorder);
    }
}
