//! Strengthens its weakest territories, and harms nobody.

use super::builder::{OrderBuilder, is_hostile};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Card, Order, PlayerView, Sight, Start};

/// It never moves between its territories: a move turns into an attack if its goal falls before it runs.
pub fn plan(list: &mut OrderBuilder<'_>) {
    let view = list.view;
    if view.rules.start != Start::Dealt {
        list.expand(|target| is_uncontested(view, target));
    }
    let mut own: Vec<_> = view.board.territories_of(view.player).collect();
    let weakest_first = |list: &OrderBuilder<'_>, own: &mut [TerritoryId]| {
        own.sort_by_key(|&territory| list.forecast.armies(territory));
    };
    weakest_first(list, &mut own);
    level_up(list, &own);
    for card in view.hand.iter() {
        weakest_first(list, &mut own);
        let (Some(&to), Some(&from)) = (own.first(), own.last()) else { return };
        let surplus = (list.forecast.armies(from) - list.forecast.armies(to)) / 2;
        let surplus = surplus.min(list.forecast.movable(from));
        match card {
            Card::Reinforcement => list.push(Order::Reinforce(to)),
            Card::Airlift if surplus > 0 => {
                list.push(Order::Airlift { armies: Amount::UpTo(surplus), from, to });
            }
            _ => {}
        }
    }
}

/// Whether no opponent can take a neutral territory first, and so be the one who is attacked.
fn is_uncontested(view: &PlayerView<'_>, target: TerritoryId) -> bool {
    let mut approaches = view.board.map().approaches(target).iter();
    approaches.all(|&from| view.sight(from) != Sight::Hidden && !is_hostile(view, from))
}

/// Spends the pool on raising the weakest territories, which come first, to one level.
fn level_up(list: &mut OrderBuilder<'_>, own: &[TerritoryId]) {
    let (mut raised, mut total) = (0, list.forecast.pool);
    for &territory in own {
        let armies = list.forecast.armies(territory);
        if armies * raised > total {
            break;
        }
        raised += 1;
        total += armies;
    }
    for (place, &to) in (0..raised).zip(own) {
        let level = total / raised + Armies::from(place < total % raised);
        let armies = level - list.forecast.armies(to);
        if armies > 0 {
            list.push(Order::Deploy { armies: Amount::UpTo(armies), to });
        }
    }
}
