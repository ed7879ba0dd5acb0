//! Simple plans, of the kind that a person tries against a computer.

use gameboard::games::warzone::{Armies, Card, Order, PlayerView, Sight};

use crate::list::{DELAYS, List};

pub type Plan = fn(&mut List<'_>);

pub const PLANS: [(&str, Plan); 17] = [
    ("stack", stack),
    ("hunter", hunter),
    ("turtle", turtle),
    ("swarm", swarm),
    ("fan", fan),
    ("continents", continents),
    ("ambush", ambush),
    ("cards", cards),
    ("retake", retake),
    ("retake after idle orders", retake_after_idle_orders),
    ("retake after small moves", retake_after_small_moves),
    ("retake with two", retake_with_two),
    ("crossroads", crossroads),
    ("crossroads sparing", crossroads_sparing),
    ("late swarm", late_swarm),
    ("spread", spread),
    ("wall", wall),
];

pub fn orders(plan: Plan, view: &PlayerView<'_>) -> Vec<Order> {
    let mut list = List { view, forecast: view.forecast(), orders: Vec::new() };
    // An empty ranking gets the most promising offers.
    if view.offers().is_empty() {
        plan(&mut list);
    }
    list.orders
}

/// One army, which takes the largest neighbour that it can.
fn stack(list: &mut List<'_>) {
    let Some(from) = list.mass() else { return };
    list.bomb();
    let beatable = list.view.targets(from).filter(|&to| list.needed(to) <= list.armies(from));
    if let Some(to) = beatable.max_by_key(|&to| list.armies(to)) {
        list.advance(list.armies(from), from, to);
    }
    list.march();
}

/// The stack, with raids on empty land by whatever it can spare.
fn hunter(list: &mut List<'_>) {
    list.raid(list.forecast.pool() / 3, 1);
    stack(list);
}

/// Everything on one territory, which strikes only at twice the strength needed.
fn turtle(list: &mut List<'_>) {
    let Some(from) = list.mass() else { return };
    list.bomb();
    let largest = list.view.targets(from).max_by_key(|&to| list.armies(to));
    if let Some(to) =
        largest.filter(|&to| list.armies(to) > 5 && 2 * list.needed(to) < list.armies(from))
    {
        list.advance(list.armies(from), from, to);
    }
}

/// As many attacks as the armies allow, the cheapest first.
fn swarm(list: &mut List<'_>) {
    list.bomb();
    list.raid(list.forecast.pool(), 1);
    list.raid(list.forecast.pool(), 3);
    list.mass();
    list.march();
}

/// Every army splits evenly among the neighbours that it can beat.
fn fan(list: &mut List<'_>) {
    list.bomb();
    list.raid(list.forecast.pool() * 2 / 3, 2);
    list.mass();
    for from in list.view.board().territories_of(list.view.player()) {
        let mut targets: Vec<_> = list.view.targets(from).collect();
        targets.sort_by_key(|&to| list.armies(to));
        while let Some(to) = targets.pop() {
            let share = list.armies(from) / (targets.len() as Armies + 1);
            if share >= list.needed(to) {
                list.advance(share, from, to);
            }
        }
    }
    list.march();
}

/// Completes the nearest continents in force, as one would in Risk.
fn continents(list: &mut List<'_>) {
    list.bomb();
    let mut targets: Vec<_> = list.view.in_reach().collect();
    targets.sort_by_key(|&to| (list.view.still_lacks(to), list.armies(to)));
    for to in targets {
        let armies = list.needed(to) + list.forecast.pool() / 6;
        list.strike(armies, to, list.forecast.pool());
    }
    list.mass();
    list.march();
}

/// Keeps the pool off the board until it can crush the largest army in reach.
fn ambush(list: &mut List<'_>) {
    list.bomb();
    if let Some(to) = list.view.in_reach().max_by_key(|&to| list.armies(to))
        && list.armies(to) > 5
    {
        list.strike(list.needed(to) + 8, to, list.forecast.pool());
    }
    list.raid(list.forecast.pool().min(12), 1);
    list.march();
}

/// The swarm, which bombs, strikes, and then hides behind a truce or a blockade.
fn cards(list: &mut List<'_>) {
    let view = list.view;
    swarm(list);
    let place = list.orders.iter().filter(|order| order.is_deploy()).count();
    if view.hand().count(Card::Diplomacy) > 0 {
        let place = (place + 3).min(list.orders.len());
        list.orders.splice(place..place, view.opponents().next().map(Order::Negotiate));
    }
    if view.hand().count(Card::Blockade) > 0 && view.board().standing(view.player()).territories > 3
    {
        list.orders.extend(view.threats().first().map(|front| Order::Blockade(front.own)));
    }
}

/// Spreads the pool over the front, sends one army at each neighbour to take what was just
/// emptied, and throws the rest at the weakest.
fn retake(list: &mut List<'_>) {
    list.spread_pool();
    list.probe(1);
    list.charge();
}

/// The same, after orders that cannot run.
fn retake_after_idle_orders(list: &mut List<'_>) {
    list.spread_pool();
    if let Some(from) = list.view.in_reach().next() {
        (0..DELAYS).for_each(|_| list.advance(1, from, from));
    }
    list.probe(1);
    list.charge();
}

/// The same, after moves of single armies, which do take a place each.
fn retake_after_small_moves(list: &mut List<'_>) {
    list.spread_pool();
    list.delay();
    list.probe(1);
    list.charge();
}

/// Probes that also beat one defender, after a bomb and the moves of the rear.
fn retake_with_two(list: &mut List<'_>) {
    list.spread_pool();
    list.bomb();
    list.march();
    list.probe(2);
    list.charge();
}

/// Retakes from the territories with most targets, in two waves.
fn crossroads(list: &mut List<'_>) {
    list.bomb();
    list.fill_crossroads();
    list.delay();
    list.probe(1);
    list.probe(1);
    list.charge_safely();
}

/// The same, with one probe in a wave for each weak neighbour.
fn crossroads_sparing(list: &mut List<'_>) {
    list.bomb();
    list.fill_crossroads();
    list.march();
    list.probe_the_weak();
    list.probe_the_weak();
    list.charge_safely();
}

/// The swarm, which moves last.
fn late_swarm(list: &mut List<'_>) {
    list.delay();
    swarm(list);
}

/// Every territory of the front splits its share of the pool among all its neighbours.
fn spread(list: &mut List<'_>) {
    list.spread_pool();
    list.bomb();
    for from in list.front() {
        let targets = Vec::from_iter(list.view.targets(from));
        for (done, &to) in targets.iter().enumerate() {
            list.advance(list.armies(from).div_ceil((targets.len() - done) as Armies), from, to);
        }
    }
    list.march();
}

/// Guards the whole front, lets the attacks break on it, and then takes what is weak.
fn wall(list: &mut List<'_>) {
    list.spread_pool();
    list.bomb();
    list.march();
    list.raid(0, 1);
}

/// What a new player does: takes the nearest continent, and then attacks with one army.
pub fn one_continent(list: &mut List<'_>) {
    let (view, board) = (list.view, list.view.board());
    let continent = |at| board.map().territory(at).continent();
    let nearest = view.in_reach().filter(|&at| board.map().continent(continent(at)).bonus() > 0);
    let nearest = nearest.min_by_key(|&at| view.still_lacks(at)).map(continent);
    if board.standing(view.player()).bonus <= 0 && nearest.is_some() {
        for to in view.in_reach().filter(|&at| Some(continent(at)) == nearest) {
            list.strike(list.needed(to), to, list.forecast.pool());
        }
        let goals = Vec::from_iter(view.in_reach().filter(|&at| Some(continent(at)) == nearest));
        list.mass_towards(&goals);
        return list.march_towards(&goals);
    }
    let opponents =
        board.map().territories().filter(|&at| board.owner(at).is_some() && !view.owns(at));
    let mut goals = Vec::from_iter(opponents);
    if goals.is_empty() {
        goals.extend(board.map().territories().filter(|&at| view.sight(at) == Sight::Hidden));
    }
    list.mass_towards(&goals);
    list.march_towards(&goals);
}
