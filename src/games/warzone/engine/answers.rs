//! Queries: working out each answer from a view, and putting it into English.

use super::error::{Cause, SeatError};
use super::event::{Answer, Target};
use super::hint_wording;
use super::plurals::{armies, territories};
use super::rules_wording::{self, join_names};
use super::view::{GameView, View};
use super::wording::{occupant, percent};
use crate::games::warzone::computer;
use crate::games::warzone::machine::State;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::notation::{CommandSpec, Query, TableVerb, Verb};
use crate::games::warzone::players::Player;
use crate::games::warzone::rules::{Armies, Cards, Combat, Fog, MAX_ARMIES, PlayerId, PlayerView};
use crate::session::{GameInfo, GameStatus};
use crate::text::{Note, Tone, words};

pub fn answer(view: View<'_>, query: Query) -> Result<Answer, Cause> {
    let game = || view.game().ok_or(Cause::NotDealt);
    let own = || game()?.own().ok_or(Cause::Seat(SeatError::NotSeated));
    Ok(match query {
        Query::Help(None) => Answer::ValidCommands(view.valid_commands().collect()),
        Query::Help(Some(topic)) => Answer::Usage(topic.spec()),
        Query::Odds { attackers, defenders } if attackers.max(defenders) > MAX_ARMIES => {
            return Err(Cause::TooManyArmies);
        }
        Query::Odds { attackers, defenders } => Answer::Odds { attackers, defenders },
        Query::Players => Answer::Players,
        Query::ShowMap => Answer::Map(view.viewable_map()?),
        Query::Show(territory) => Answer::Territory(view.viewable_map()?, territory),
        Query::Hint => Answer::Hint(game()?.suggestion()),
        Query::Orders => Answer::Orders(own()?.player, game()?.listed()),
        Query::Cards => {
            Answer::Cards { player: own()?.player, hand: own()?.hand, deck: game()?.deck_seen() }
        }
        Query::ToDefend => Answer::Threats(own()?.player, own()?.threats()),
        Query::Deck => match game()?.open_deck() {
            Some(deck) => Answer::Deck(deck),
            None => {
                let all = view.rules().full_deck(view.players().len());
                Answer::UnseenCards(own()?.hand.iter().fold(all, Cards::without))
            }
        },
        Query::ToAttack => targets(own()?),
    })
}

/// Each attack as it would be with the rest of the pool deployed at its base.
fn targets(own: PlayerView<'_>) -> Answer {
    let forecast = own.forecast();
    let (pool, garrison) = (forecast.pool, own.rules.combat.garrison());
    let mut targets = Vec::from_iter(own.openings(&forecast).into_iter().map(|front| Target {
        front,
        attackers: (forecast.armies(front.own) + pool).saturating_sub(garrison).min(MAX_ARMIES),
        defenders: forecast.armies(front.other),
    }));
    targets.sort_by_key(|it| {
        (it.attackers == 0, it.defenders.cast_signed() - it.attackers.cast_signed())
    });
    Answer::Targets { player: own.player, pool, targets }
}

pub fn word(view: View<'_>, answer: &Answer) -> Vec<Note> {
    match (answer, view.game()) {
        (Answer::ValidCommands(valid), _) => valid_commands(view.state(), valid),
        (Answer::Usage(spec), _) => vec![usage(spec)],
        (&Answer::Odds { attackers, defenders }, _) => {
            plain(odds(view.rules().combat, attackers, defenders))
        }
        (Answer::Rules, _) => rules_wording::rules(view),
        (Answer::Deck(_) | Answer::UnseenCards(_), _) if view.rules().full_deck(1).is_empty() => {
            plain("This game has no cards.")
        }
        (Answer::Deck(deck), _) => plain(format!("The deck has {}: {deck}.", deck.len())),
        (Answer::UnseenCards(cards), _) => {
            plain(format!("In the deck or in other hands: {cards}."))
        }
        (Answer::Players, _) if view.players().len() == 0 => plain("No players yet."),
        (Answer::Players, _) => players(view),
        (Answer::Map(map), game) => whole_map(map, game),
        (Answer::Territory(map, id), game) => territory(map, *id, game),
        (Answer::NoOrderLeft, _) => {
            plain("No order is left. \"endexecorders\" begins the next turn.")
        }
        (Answer::NoNextHuman, _) => {
            plain("Nobody else has orders to give. \"endturn\" runs them all.")
        }
        (_, None) => Vec::new(),
        (Answer::Hint(None), _) if view.is_at_table() => plain("There is no order to suggest."),
        (Answer::Hint(None), _) => {
            plain("There is no order to suggest. \"endturn\" runs those listed.")
        }
        (&Answer::Hint(Some(hint)), Some(game)) => {
            let reason = hint_wording::reason(game.board().map(), hint.reason);
            plain(format!("Suggested: {} ({reason})", game.notation().spell(hint.order)))
        }
        (&Answer::Cards { player, hand, deck }, Some(game)) => {
            let deck = deck.map(|deck| format!(" The deck has {deck}.")).unwrap_or_default();
            plain(format!("{}'s cards: {hand}.{deck}", game.name(player)))
        }
        (Answer::Orders(player, orders), Some(game)) => {
            let spelt = orders.iter().map(|&order| game.notation().spell(order));
            let lines = spelt.zip(1..).map(|(order, place)| format!("{place}. {order}"));
            titled(game.name(*player), "orders", "has no orders listed", lines)
        }
        (Answer::Threats(player, fronts), Some(game)) => {
            let board = game.board();
            let lines = fronts.iter().map(|front| {
                let (own, other) = (game.place(front.own), game.place(front.other));
                let (held, threat) = (board.armies(front.own), board.armies(front.other));
                let enemy = game.owner_name(board.owner(front.other));
                format!("{own} ({held}) faces {enemy}'s {other} ({threat})")
            });
            let title = "territories to defend, worst first";
            titled(game.name(*player), title, "is threatened nowhere", lines)
        }
        (Answer::Targets { player, pool, targets }, Some(game)) => {
            let lines = targets.iter().map(|&Target { front, attackers, defenders }| {
                let (own, other) = (game.place(front.own), game.place(front.other));
                let chance = percent(game.rules().combat.odds(attackers, defenders).capture());
                format!("{other} ({defenders}) from {own} ({attackers}): {chance}")
            });
            let title = match pool {
                0 => "targets, best first".to_owned(),
                _ => format!("targets, best first, each with the {pool} left in the pool"),
            };
            titled(game.name(*player), &title, "has nothing in reach", lines)
        }
    }
}

/// The position as plain text.
pub fn describe(view: View<'_>) -> String {
    let territories = view.map().map(|map| whole_map(map, view.game())).unwrap_or_default();
    let lines = players(view).into_iter().chain(territories).map(|note| note.text + "\n");
    format!("{}\n{}", summary(view), lines.collect::<String>())
}

/// One line on how the game stands.
pub fn summary(view: View<'_>) -> String {
    let (map, state) = (view.map_name(), view.state());
    match (view.game(), view.winner()) {
        (Some(game), Some(_)) if game.is_drawn() => format!("{map}, drawn in turn {}", game.turn()),
        (Some(game), Some(winner)) => {
            let team = game.rules().teams.team_of(winner).iter().map(|player| game.name(player));
            format!("{map}, won by {} in turn {}", join_names(team), game.turn())
        }
        (Some(game), None) => format!("{map}, turn {}, {state}", game.turn()),
        (None, _) if state == State::Start => state.to_string(),
        (None, _) => format!("{map}, {state}"),
    }
}

/// A person comes first among the players, and the result is theirs.
pub fn info(view: View<'_>) -> GameInfo {
    let mut info = GameInfo { event: view.map_name().to_owned(), ..GameInfo::default() };
    if let Some(game) = view.game()
        && let Some(first) = game.players().humans().chain(game.players().ids()).next()
    {
        let others = game.players().ids().filter(|&player| player != first);
        let others: Vec<_> = others.map(|player| game.name(player)).collect();
        info.players = [game.name(first).to_owned(), others.join(", ")];
        let is_with_first =
            |winner| game.rules().teams.team_of(winner).iter().any(|it| it == first);
        info.status = match view.winner() {
            Some(_) if game.is_drawn() => GameStatus::Drawn,
            Some(winner) if is_with_first(winner) => GameStatus::Won,
            Some(_) => GameStatus::Lost,
            None => GameStatus::Unfinished,
        };
    }
    GameInfo { result: info.status.word().to_owned(), ..info }
}

/// What to type next: commands, each with a few words on what it is for.
pub fn next_steps(view: View<'_>) -> Vec<(String, &'static str)> {
    let fixed: &[_] = match (view.state(), view.game()) {
        (_, Some(game)) if view.is_at_table() => match game.turn() {
            _ if view.accepts(Verb::Table(TableVerb::Reopen)) => {
                &[("reopen", "to change your list")]
            }
            _ if !view.accepts(Verb::Table(TableVerb::Ready)) => &[("players", ""), ("help", "")],
            0 => &[("pick TERRITORY", "the best first"), ("ready", "to commit")],
            _ => &[("deploy N HERE", ""), ("advance N HERE THERE", ""), ("ready", "to commit")],
        },
        (State::Start, _) => &[("new", "to play at once"), ("loadmap", "to set up step by step")],
        (State::MapLoaded, _) => &[("validatemap", ""), ("loadmap MAP", "for another map")],
        (State::MapValidated, _) => &[("addplayer NAME", "to take a seat")],
        (State::PlayersAdded, _) => &[("gamestart", "to deal"), ("addplayer", "for a computer")],
        (State::Win | State::End, _) | (_, None) => {
            &[("play", "again"), ("rematch", ""), ("end", "to leave")]
        }
        (_, Some(game)) if game.keyboard().is_none() => {
            &[("watch", "the computers play on"), ("call", "the game for the leader")]
        }
        (State::ExecuteOrders, Some(game)) if game.queued() == 0 => {
            &[("endexecorders", "for the next turn"), ("win", "to call the game")]
        }
        (State::ExecuteOrders, _) => &[("execorder", "for one"), ("endturn", "for the rest")],
        (_, Some(game)) => {
            let finish = match game.next_human() {
                Some(_) => ("done".to_owned(), "to pass the keyboard"),
                None => ("endturn".to_owned(), "to run the orders"),
            };
            let order = game.own().and_then(|own| computer::example(&own));
            let order = order.map(|order| (game.notation().abbreviate(order), "for example"));
            return order.into_iter().chain([finish]).collect();
        }
    };
    fixed.iter().map(|&(command, purpose)| (command.to_owned(), purpose)).collect()
}

fn valid_commands(state: State, valid: &[&CommandSpec]) -> Vec<Note> {
    let mut sorted = valid.to_vec();
    // Those that move the game on come last, where a short console still shows them.
    sorted.sort_by_key(|spec| !matches!(spec.verb, Verb::Query(_) | Verb::Runner(_)));
    let heading = Note::new(Tone::Heading, format!("Valid in the state \"{state}\":"));
    [heading].into_iter().chain(sorted.into_iter().map(usage)).collect()
}

fn usage(spec: &CommandSpec) -> Note {
    let aliases: String = spec.aliases().map(|alias| format!(" or {alias}")).collect();
    let usage = format!("{}{aliases}", spec.usage);
    Note::new(Tone::Plain, format!("{usage:28}  {}", spec.meaning))
}

fn odds(combat: Combat, attackers: Armies, defenders: Armies) -> String {
    let odds = combat.odds(attackers, defenders);
    format!(
        "{attackers} against {defenders}: {} to capture. \
         Expected losses: {:.2} attackers, {:.2} defenders.",
        percent(odds.capture()),
        odds.attacker_losses(),
        odds.defender_losses(),
    )
}

fn players(view: View<'_>) -> Vec<Note> {
    let line = |player: PlayerId| {
        let Player { name, control } = &view.players()[player];
        let standing = view.game().map(|game| standing(game, player)).unwrap_or_default();
        let team = match view.rules().teams {
            teams if player.index() >= teams.sizes().sum() => String::new(),
            teams => format!(", team {}", teams.number(player) + 1),
        };
        Note::new(
            Tone::Player(player.index()),
            format!("{name} ({}{team}){standing}", control.name()),
        )
    };
    view.players_in_order().into_iter().map(line).collect()
}

fn standing(game: GameView<'_>, player: PlayerId) -> String {
    let standing = game.board().standing(player);
    if standing.is_out() {
        return ": out".to_owned();
    }
    let (held, income) = (territories(standing.territories), standing.income());
    let on_board = armies(standing.armies);
    match game.pool(player).zip(game.cards_seen(player)) {
        Some((pool, cards)) => {
            let cards = words::count(cards, "card", "cards");
            format!(": {held}, {on_board}, {pool} in the pool, income {income}, {cards}")
        }
        None if game.rules().fog == Fog::Light => format!(": {held}, income {income}"),
        None => format!(": {held} and {on_board} as far as known"),
    }
}

fn whole_map(map: &Map, game: Option<GameView<'_>>) -> Vec<Note> {
    let mut notes = Vec::new();
    for continent in map.continents().map(|id| map.continent(id)) {
        let heading = format!("{} ({:+})", continent.name(), continent.bonus());
        notes.push(Note::new(Tone::Heading, heading));
        notes.extend(continent.territories().iter().map(|&territory| {
            let neighbours = map.neighbours(territory).iter();
            let labels: Vec<_> = neighbours.map(|&other| map.territory(other).label()).collect();
            let Note { tone, text } = territory_line(map, territory, game);
            Note::new(tone, format!("  {text}; borders {}", labels.join(" ")))
        }));
    }
    notes
}

fn territory(map: &Map, id: TerritoryId, game: Option<GameView<'_>>) -> Vec<Note> {
    let continent = map.continent(map.territory(id).continent());
    let Note { tone, text } = territory_line(map, id, game);
    let head = format!("{text}; in {} ({:+})", continent.name(), continent.bonus());
    let outward = map
        .neighbours(id)
        .iter()
        .map(|&other| (other, if map.borders(other, id) { "borders" } else { "one way to" }));
    let inward = map.approaches(id).iter().filter(|&&from| !map.borders(id, from));
    let borders = outward.chain(inward.map(|&from| (from, "one way from"))).map(|(other, how)| {
        let Note { tone, text } = territory_line(map, other, game);
        Note::new(tone, format!("  {how} {text}"))
    });
    [Note::new(tone, head)].into_iter().chain(borders).collect()
}

fn territory_line(map: &Map, id: TerritoryId, game: Option<GameView<'_>>) -> Note {
    let name = format!("{} [{}]", map.territory(id).name(), map.territory(id).label());
    let Some(game) = game else { return Note::new(Tone::Plain, name) };
    let owner = game.board().owner(id);
    let tone = owner.map_or(Tone::Plain, |owner| Tone::Player(owner.index()));
    Note::new(tone, format!("{name}: {}", occupant(game, id)))
}

fn titled(
    name: &str,
    title: &str,
    if_empty: &str,
    lines: impl Iterator<Item = String>,
) -> Vec<Note> {
    let mut notes = vec![Note::new(Tone::Heading, format!("{name}'s {title}:"))];
    notes.extend(lines.map(|line| Note::new(Tone::Plain, format!("  {line}"))));
    if notes.len() > 1 { notes } else { plain(format!("{name} {if_empty}.")) }
}

fn plain(text: impl Into<String>) -> Vec<Note> {
    vec![Note::new(Tone::Plain, text)]
}
