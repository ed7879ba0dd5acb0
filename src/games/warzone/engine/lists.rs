//! The work behind the commands that write and close the order lists.

use super::context::CommandContext;
use super::error::Cause;
use super::event::{Answer, Event};
use super::game::DealtGame;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::notation::{OrderNotation, SyntaxError};
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{Amount, Chance, Order, OrderError, PlayerId};
use crate::session::Seat;

type Context<'a, 'c, 'f> = &'a mut CommandContext<'c, 'f>;

pub fn list_order(
    game: &mut DealtGame,
    seat: Seat,
    order: Order,
    cx: Context,
) -> Result<(), Cause> {
    let player = game.human_in(seat)?;
    if let Order::Seize(_) = order {
        return Err(SyntaxError::UnknownOrder("seize".to_owned()).into());
    }
    let view = game.war.view(player);
    let (place, doubt) = (view.orders.len(), view.doubt(order));
    game.war.issue(player, order).map_err(|error| explain(game, player, error))?;
    cx.emit(Event::OrderListed { player, place, order, doubt });
    Ok(())
}

pub fn list_suggestion(game: &mut DealtGame, seat: Seat, cx: Context) -> Result<(), Cause> {
    let text = cx.value("order", |_| {
        game.suggest(seat).map(|hint| game.notation().spell(hint.order)).unwrap_or_default()
    })?;
    if text.is_empty() {
        cx.answer(seat, Answer::Hint(None));
        return Ok(());
    }
    game.human_in(seat)?;
    list_order(game, seat, game.notation().parse(&text)?, cx)
}

pub fn move_order(
    game: &mut DealtGame,
    seat: Seat,
    from: usize,
    to: usize,
    cx: Context,
) -> Result<(), Cause> {
    let player = game.human_in(seat)?;
    game.war.reorder(player, from, to).map_err(|error| explain(game, player, error))?;
    cx.emit(Event::OrderMoved { player, from, to, order: game.war.view(player).orders[to] });
    Ok(())
}

pub fn remove_order(
    game: &mut DealtGame,
    seat: Seat,
    place: usize,
    cx: Context,
) -> Result<(), Cause> {
    let player = game.human_in(seat)?;
    let order = game.war.withdraw(player, place).map_err(|error| explain(game, player, error))?;
    cx.emit(Event::OrderRemoved { player, place, order });
    Ok(())
}

fn explain(game: &DealtGame, player: PlayerId, error: OrderError) -> Cause {
    let view = game.war.view(player);
    let name = |territory| view.board.map().territory(territory).name().to_owned();
    match error {
        OrderError::PicksOnly => Cause::PicksOnly,
        OrderError::NoPicks => Cause::NoPicks,
        OrderError::NotOffered(territory) => Cause::NotOffered {
            name: name(territory),
            offers: view.offers.iter().copied().map(name).collect(),
        },
        OrderError::AlreadyRanked(territory) => Cause::AlreadyRanked(name(territory)),
        OrderError::NoCard(card) => {
            Cause::NoCard { name: game.seats[player].name.clone(), card, hand: view.hand }
        }
        OrderError::NoSuchOrder(place) => Cause::NoSuchOrder { place, listed: view.orders.len() },
    }
}

/// Has the computers write their lists, deploys what humans left, and queues everything.
pub fn close_orders(game: &mut DealtGame, cx: Context) -> Result<(), Cause> {
    if game.war.is_decided() {
        return Ok(());
    }
    for player in game.war.survivors().collect::<Vec<_>>() {
        let orders = match game.seats[player].control {
            Control::Computer(strategy) => computer_orders(game, player, strategy, cx)?,
            Control::Human if game.war.turn() == 0 => missing_picks(game, player, cx)?,
            Control::Human if game.war.rules().loses_leftovers => Vec::new(),
            Control::Human => Vec::from_iter(leftover_deploy(game, player, cx)?),
        };
        for order in orders {
            game.war.issue(player, order).map_err(|error| explain(game, player, error))?;
        }
    }
    game.war.close_orders();
    let orders = game.war.fog().is_clear().then(|| game.war.sequence().len());
    cx.emit(Event::OrdersClosed { orders });
    Ok(())
}

fn computer_orders(
    game: &DealtGame,
    player: PlayerId,
    strategy: Strategy,
    cx: Context,
) -> Result<Vec<Order>, Cause> {
    let notation = game.notation();
    if let Some(key) = game.war.planning_stream(player) {
        cx.select_stream(key);
    }
    let lines = cx.lines("orders", |dice| {
        let ready = game.precomputed.orders(player, dice);
        let orders = ready.unwrap_or_else(|| strategy.plan(&game.war.view(player), dice));
        Ok(orders.into_iter().map(|order| notation.spell(order)).collect())
    })?;
    let parse = match strategy {
        Strategy::Cheater => OrderNotation::parse_with_cheats,
        _ => OrderNotation::parse,
    };
    lines.iter().map(|line| Ok(parse(notation, line)?)).collect()
}

/// The computer's ranking for a human whose own is too short.
fn missing_picks(game: &DealtGame, player: PlayerId, cx: Context) -> Result<Vec<Order>, Cause> {
    if game.war.view(player).orders.len() >= game.war.picks_needed() {
        return Ok(Vec::new());
    }
    let orders = computer_orders(game, player, Strategy::OPPONENT, cx)?;
    let picks = orders.iter().filter_map(|order| order.place()).collect();
    cx.emit(Event::PicksCompleted { player, picks });
    Ok(orders)
}

fn leftover_deploy(
    game: &DealtGame,
    player: PlayerId,
    cx: Context,
) -> Result<Option<Order>, Cause> {
    let (view, map) = (game.war.view(player), game.war.board().map());
    let forecast = view.forecast();
    // A player who is surrounded by teammates has no front.
    let front = view.strongest_front(&forecast).or(view.board.territories_of(player).next());
    let Some(front) = front.filter(|_| forecast.pool > 0) else {
        return Ok(None);
    };
    let name = cx.value("leftover", |_| map.territory(front).name().to_owned())?;
    let to = game.notation().territory(&name)?;
    cx.emit(Event::LeftoverDeployed {
        player,
        armies: forecast.pool,
        to,
        audience: game.audience_of(player),
    });
    Ok(Some(Order::Deploy { armies: Amount::UpTo(forecast.pool), to }))
}
