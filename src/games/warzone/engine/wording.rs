//! Events, put into English.

use super::event::Event;
use super::plurals::{armies, territories};
use super::rules_wording;
use super::view::{GameView, View};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{Battle, Effect, Invalid, PlayerId, Sight, Sighting};
use crate::text::{Note, Tone, words};

/// `view` is of the position after the whole command. Answers have a module of their own.
pub fn word(view: View<'_>, event: &Event) -> Vec<Note> {
    let (map, name) = (view.map_name(), |player: PlayerId| view.players()[player].name.as_str());
    let (tone, text) = match *event {
        Event::KeyboardPassed(_) | Event::NoHumanLeft if view.is_at_table() => return Vec::new(),
        // At a table everyone writes at once, whoever would be the first at a shared keyboard.
        Event::OrdersInvited { player, audience, .. }
            if view.is_at_table()
                && view.game().is_some_and(|game| game.keyboard() != Some(player)) =>
        {
            let own = view.game().and_then(|game| {
                game.keyboard().and_then(|player| Some((player, game.pool(player)?)))
            });
            let invited = own.map(|(player, pool)| Event::OrdersInvited { player, pool, audience });
            return invited.map(|event| word(view, &event)).unwrap_or_default();
        }
        Event::EdgeTaken { edge, .. } => {
            (Tone::Muted, format!("[{} → {}]", edge.trigger.word(), edge.to))
        }
        Event::MapLoaded { territories: count, continents } => {
            let continents = words::count(continents, "continent", "continents");
            (Tone::Plain, format!("Loaded {map}: {} in {continents}.", territories(count)))
        }
        Event::MapValidated { ref warnings } if warnings.is_empty() => {
            (Tone::Good, format!("{map} is valid. {}", rules_wording::passed_checks(warnings)))
        }
        Event::MapValidated { ref warnings } => {
            let count = words::count(warnings.len(), "warning", "warnings");
            let lines: String = warnings.iter().map(|warning| format!("\n  {warning}")).collect();
            let checks = rules_wording::passed_checks(warnings);
            (Tone::Warning, format!("{map} can be played, with {count}:{lines}\n{checks}"))
        }
        Event::OpponentNeeded => {
            (Tone::Plain, "One player is too few, so a computer opponent is added.".to_owned())
        }
        Event::PlayerJoined { player, control } => {
            (tone(player), format!("{} joins as {}.", name(player), role(control)))
        }
        Event::ControlChanged { player, control } => {
            (tone(player), format!("{} is now {}.", name(player), role(control)))
        }
        Event::RulesSet(rules) => (Tone::Plain, format!("Rules: {rules}.")),
        Event::Dealt { ref turn_order } => (Tone::Plain, rules_wording::dealt(view, turn_order)),
        Event::TurnOpened { turn: 0, .. } => {
            (Tone::Heading, view.game().map(rules_wording::offers).unwrap_or_default())
        }
        Event::OrdersInvited { player, .. } if view.game().is_some_and(|game| game.turn() == 0) => {
            let advice = "rank the offers with \"pick TERRITORY\", the best first";
            (tone(player), format!("Your picks, {}: {advice}.", name(player)))
        }
        Event::Resigned(player) => (Tone::Heading, format!("{} resigns.", name(player))),
        Event::PracticeDraw { player, card } => {
            (tone(player), format!("{} draws a card: {card}.", name(player)))
        }
        Event::TurnOpened { turn, ref incomes } if incomes.is_empty() => {
            (Tone::Heading, format!("Turn {turn}."))
        }
        Event::TurnOpened { turn, ref incomes } => {
            let gains = list(incomes, |&(player, income)| format!("{} +{income}", name(player)));
            (Tone::Heading, format!("Turn {turn}. Reinforcements: {gains}."))
        }
        Event::OrdersInvited { player, pool, .. } => {
            let (name, pool) = (name(player), armies(pool));
            (tone(player), format!("Your orders, {name}: you have {pool} to deploy."))
        }
        Event::ComputersInvited => (Tone::Plain, "The computers write their orders.".to_owned()),
        Event::KeyboardPassed(player) => {
            (tone(player), format!("The keyboard passes to {}.", name(player)))
        }
        Event::OrdersClosed { orders: None } => (Tone::Plain, "The lists are closed.".to_owned()),
        Event::OrdersClosed { orders: Some(orders) } => {
            let orders = words::count(orders, "order", "orders");
            (Tone::Plain, format!("The lists are closed, with {orders} to run."))
        }
        Event::NoHumanLeft => (Tone::Warning, NO_HUMAN_LEFT.to_owned()),
        Event::TurnSkipped { next_turn, ref territories } if territories.is_empty() => {
            (Tone::Plain, format!("Turn {next_turn}"))
        }
        Event::TurnSkipped { next_turn, ref territories } => {
            let held = list(territories, |&(player, held)| format!("{} {held}", name(player)));
            (Tone::Plain, format!("Turn {next_turn}, territories: {held}"))
        }
        Event::Cleared => (Tone::Plain, "The table is cleared for another game.".to_owned()),
        Event::Ended => (Tone::Plain, "Goodbye.".to_owned()),
        _ => return view.game().map(|game| word_in_game(game, event)).unwrap_or_default(),
    };
    vec![Note::new(tone, text)]
}

const NO_HUMAN_LEFT: &str =
    "No human is left: \"watch\" the computers play on, or \"call\" the game for the leader.";

/// The events whose wording needs the board.
fn word_in_game(game: GameView<'_>, event: &Event) -> Vec<Note> {
    let spell = |order| game.notation().spell(order);
    // A lone human reads of a draw once, with the card's name. At a shared keyboard nobody reads it.
    let sees_card = |player| game.keyboard() == Some(player) && !game.is_hot_seat();
    let mut notes = Vec::new();
    let mut say = |tone, text: String| notes.push(Note::new(tone, text));
    match *event {
        Event::OrderListed { player, place, order, doubt } => {
            let name = game.name(player);
            say(tone(player), format!("{name}'s order {}: {}", place + 1, spell(order)));
            if let Some(doubt) = doubt {
                let cause = invalid(game, player, doubt);
                say(Tone::Warning, format!("Warning: it looks invalid, as {cause}."));
            }
        }
        Event::OrderMoved { player, from, to, order } => {
            let (from, to) = (from + 1, to + 1);
            say(tone(player), format!("Order {from} is now order {to}: {}", spell(order)));
        }
        Event::OrderRemoved { player, place, order } => {
            say(tone(player), format!("Removed order {}: {}", place + 1, spell(order)));
            if let Some(card) = order.card() {
                say(tone(player), format!("The {card} card is back in your hand."));
            }
        }
        // At a shared keyboard nobody reads it, as the next player may be looking.
        Event::PicksCompleted { player, ref picks } if !game.is_hot_seat() => {
            let (name, picks) = (game.name(player), list(picks, |&id| game.place(id).to_owned()));
            say(tone(player), format!("The computer completes {name}'s ranking: {picks}."));
        }
        Event::LeftoverDeployed { player, armies: left, to, .. } => {
            let (who, left, to) = (game.name(player), armies(left), game.place(to));
            say(Tone::Warning, format!("{who} left {left} in the pool, to be placed on {to}."));
        }
        Event::Ran(ref executed) | Event::Failed { ref executed, .. } => {
            if let Err(cause) = executed.outcome {
                let (name, order) = (game.name(executed.player), spell(executed.order));
                let cause = invalid(game, executed.player, cause);
                say(Tone::Muted, format!("{name}: {order} → invalid: {cause}"));
            }
            let elimination = executed.eliminated.map(Sighting::Elimination);
            let seen = Sighting::whole(executed).into_iter().chain(elimination);
            notes.extend(seen.map(|seen| sighting_note(game, seen)));
        }
        Event::Saw { sighting, .. } => notes.push(sighting_note(game, sighting)),
        Event::Drew(player) if !sees_card(player) => {
            say(tone(player), format!("{} draws a card.", game.name(player)));
        }
        Event::CardReceived { player, card } if sees_card(player) => {
            say(tone(player), format!("{} draws a card: {card}.", game.name(player)));
        }
        Event::Won(winner) => say(Tone::Good, rules_wording::victory(game, winner)),
        _ => {}
    }
    notes
}

/// A sighting on one line.
pub fn sighting_note(game: GameView<'_>, seen: Sighting) -> Note {
    let (action, result) = sighting(game, seen);
    let name = game.owner_name(seen.player());
    match result {
        Some(result) => {
            let tone = seen.player().map_or(Tone::Plain, tone);
            Note::new(tone, [name, ": ", &action, " → ", &result].concat())
        }
        None => Note::new(Tone::Heading, format!("{name} {action}")),
    }
}

/// What its player did and, unless that was to go out, what came of it.
pub fn sighting(game: GameView<'_>, seen: Sighting) -> (String, Option<String>) {
    match seen {
        Sighting::Order { order, effect: done, .. } => {
            (game.notation().spell(order), Some(effect(game, done)))
        }
        Sighting::Arrival { to, effect: done, .. } => {
            let sent = done.armies_sent().unwrap_or(0);
            (format!("{sent} out of the fog to {}", game.place(to)), Some(effect(game, done)))
        }
        Sighting::Departure { from, armies, left, .. } => (
            format!("{armies} from {} into the fog", game.place(from)),
            Some(format!("{left} left")),
        ),
        Sighting::NewOwner { territory, owner } => (
            format!("{} changes hands", game.place(territory)),
            Some(format!("held by {}", game.owner_name(owner))),
        ),
        Sighting::Elimination(_) => ("has no territory left and is out.".to_owned(), None),
        Sighting::Resignation(_) => ("resigns.".to_owned(), None),
    }
}

/// Who holds a territory and with how many armies, as far as the viewer knows.
pub fn occupant(game: GameView<'_>, territory: TerritoryId) -> String {
    let known = game.appearance(territory);
    let (owner, there) = (game.owner_name(known.owner), armies(known.armies));
    match (known.sight, game.last_seen(territory)) {
        (Sight::Full, _) => format!("{owner}, {there}"),
        (Sight::Owner, None) => format!("{owner}, armies hidden"),
        (Sight::Owner, Some(turn)) => format!("{owner}, armies hidden ({there} in turn {turn})"),
        (Sight::Hidden, None) => "hidden".to_owned(),
        (Sight::Hidden, Some(turn)) => format!("hidden ({owner}, {there} in turn {turn})"),
    }
}

fn effect(game: GameView<'_>, effect: Effect) -> String {
    match effect {
        Effect::Deployed { armies, total } => format!("{armies} placed, {total} there"),
        Effect::Moved { armies, total } => format!("{armies} moved, {total} there"),
        Effect::Fought { defender, battle } => {
            let Battle { attackers, defenders, losses } = battle;
            let result = match battle.is_capture() {
                true => format!("taken from {}", game.owner_name(defender)),
                false => format!("held by {}", game.owner_name(defender)),
            };
            match defenders {
                0 => format!("{result} by {attackers}, unopposed"),
                _ => format!(
                    "{result}: {attackers} against {defenders}, lost {}, killed {}",
                    losses.attackers, losses.defenders
                ),
            }
        }
        Effect::Bombed { killed, left } => format!("{killed} killed, {left} left"),
        Effect::Blockaded { added, total } => {
            format!("{added} added, and {total} hold it for nobody")
        }
        Effect::Picked { armies: there } => format!("theirs, with {}", armies(there)),
        Effect::Truce => "a truce for the rest of the turn".to_owned(),
        Effect::Seized { loser, armies: there } => {
            format!("taken from {} by cheating, with {}", game.owner_name(loser), armies(there))
        }
    }
}

pub fn invalid(game: GameView<'_>, player: PlayerId, invalid: Invalid) -> String {
    let (who, place) = (game.name(player), |territory| game.place(territory));
    match invalid {
        Invalid::NotOwned(territory) => format!("{} is not {who}'s", place(territory)),
        Invalid::OwnTerritory(territory) => format!("{} is {who}'s own", place(territory)),
        Invalid::NoBorder { from, to } => {
            format!("{} does not border {}", place(from), place(to))
        }
        Invalid::OutOfReach(target) => format!("{who} does not border {}", place(target)),
        Invalid::SameTerritory => "it ends where it starts".to_owned(),
        Invalid::Truce(other) => format!("there is a truce with {}", game.name(other)),
        Invalid::Teammate(other) => format!("{} is a teammate", game.name(other)),
        Invalid::AlreadyPicked(offer) => format!("{} is taken", place(offer)),
        Invalid::OwnSelf => "a truce needs another player".to_owned(),
        Invalid::PlayerOut(other) => format!("{} is out", game.name(other)),
        Invalid::EmptyPool => "the pool is empty".to_owned(),
        Invalid::NoArmies(from) if game.rules().combat.one_army_stays => {
            format!("{} has no armies to spare (one must stay)", place(from))
        }
        Invalid::NoArmies(from) => format!("{} has no armies to send", place(from)),
        Invalid::RepeatedAdvance => "only one advance a turn may go that way".to_owned(),
        Invalid::AlreadyAdvanced(from) => {
            format!("the armies in {} have advanced already", place(from))
        }
    }
}

/// A probability, which never rounds to a certainty that it is not.
pub fn percent(probability: f64) -> String {
    match 100.0 * probability {
        nearly if nearly > 99.9 && nearly < 100.0 => ">99.9%".to_owned(),
        barely if barely < 0.1 && barely > 0.0 => "<0.1%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

fn role(control: Control) -> String {
    match control {
        Control::Human => "a human player".to_owned(),
        Control::Computer(strategy) => format!("a computer player ({})", strategy.name()),
    }
}

fn tone(player: PlayerId) -> Tone {
    Tone::Player(player.index())
}

fn list<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    items.iter().map(word).collect::<Vec<_>>().join(", ")
}
