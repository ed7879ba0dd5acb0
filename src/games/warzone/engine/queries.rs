//! Answers to the commands that change nothing.

use std::sync::Arc;

use super::{DealtGame, Engine, Stage, wording};
use crate::games::warzone::command::{self, Query, Verb};
use crate::games::warzone::map::{Map, Strictness, TerritoryId};
use crate::games::warzone::players::Player;
use crate::games::warzone::rules::{MAX_ARMIES, Odds, PlayerId};
use crate::session::{Note, Tone, words};

impl Engine {
    pub(super) fn answer(&self, query: Query, arguments: &str) -> Result<Vec<Note>, String> {
        let table = || self.dealt_game().ok_or("No game has been dealt.");
        Ok(match query {
            Query::Help => self.help(arguments)?,
            Query::Odds => vec![odds(arguments)?],
            Query::Players => self.list_players().unwrap_or_else(|| plain("No players yet.")),
            Query::ShowMap => self.list_territories(&*self.viewable_map()?),
            Query::Show => self.show(&*self.viewable_map()?, arguments)?,
            Query::Hint => plain(table()?.hint()),
            Query::Orders => table()?.list_orders(),
            Query::Cards => plain(table()?.list_cards()),
            Query::ToDefend => table()?.list_threats(),
            Query::ToAttack => table()?.list_targets(),
        })
    }

    /// The map, even before it is validated if its faults are small.
    pub fn viewable_map(&self) -> Result<Arc<Map>, String> {
        let map = match &self.stage {
            Stage::Loaded(draft) => {
                draft.validate(Strictness::Lenient).ok().map(|(map, _)| Arc::new(map))
            }
            Stage::Seating(map, _) => Some(Arc::clone(map)),
            _ => self.dealt_game().map(|table| Arc::clone(table.war.board().shared_map())),
        };
        map.ok_or_else(|| "The map has faults; \"validatemap\" lists them.".to_owned())
    }

    /// The size of the map, found without checking it; 0 if there is none.
    pub fn territory_count(&self) -> usize {
        match &self.stage {
            Stage::Loaded(draft) => draft.territory_count(),
            _ => self.viewable_map().map_or(0, |map| map.len()),
        }
    }

    pub(super) fn list_players(&self) -> Option<Vec<Note>> {
        let seats = self.seats().filter(|seats| seats.len() > 0)?;
        let line = |player: PlayerId| {
            let Player { name, control } = &seats[player];
            let standing =
                self.dealt_game().map(|table| table.word_standing(player)).unwrap_or_default();
            Note::new(
                Tone::Player(player.index()),
                format!("{name} ({}){standing}", control.name()),
            )
        };
        Some(self.players_in_order().into_iter().map(line).collect())
    }

    /// In turn order once there is one.
    pub fn players_in_order(&self) -> Vec<PlayerId> {
        match self.dealt_game() {
            Some(table) => table.war.turn_order().to_vec(),
            None => self.seats().into_iter().flat_map(|seats| seats.ids()).collect(),
        }
    }

    pub(super) fn list_territories(&self, map: &Map) -> Vec<Note> {
        let mut notes = Vec::new();
        for continent in map.continents().map(|id| map.continent(id)) {
            let heading = format!("{} ({:+})", continent.name(), continent.bonus());
            notes.push(Note::new(Tone::Heading, heading));
            notes.extend(continent.territories().iter().map(|&territory| {
                let neighbours = map.neighbours(territory).iter();
                let labels: Vec<_> =
                    neighbours.map(|&other| map.territory(other).label()).collect();
                let Note { tone, text } = self.territory_line(map, territory);
                Note::new(tone, format!("  {text}; borders {}", labels.join(" ")))
            }));
        }
        notes
    }

    fn show(&self, map: &Map, typed: &str) -> Result<Vec<Note>, String> {
        let territory = map.find(typed).map_err(|error| error.to_string())?;
        let continent = map.continent(map.territory(territory).continent());
        let Note { tone, text } = self.territory_line(map, territory);
        let head = format!("{text}; in {} ({:+})", continent.name(), continent.bonus());
        let outward = map.neighbours(territory).iter().map(|&other| {
            (other, if map.borders(other, territory) { "borders" } else { "one way to" })
        });
        let inward =
            map.approaches(territory).iter().filter(|&&from| !map.borders(territory, from));
        let borders =
            outward.chain(inward.map(|&from| (from, "one way from"))).map(|(other, how)| {
                let Note { tone, text } = self.territory_line(map, other);
                Note::new(tone, format!("  {how} {text}"))
            });
        Ok([Note::new(tone, head)].into_iter().chain(borders).collect())
    }

    fn territory_line(&self, map: &Map, id: TerritoryId) -> Note {
        let name = format!("{} [{}]", map.territory(id).name(), map.territory(id).label());
        let Some(table) = self.dealt_game() else { return Note::new(Tone::Plain, name) };
        let (owner, armies) = (table.war.board().owner(id), table.war.board().armies(id));
        let tone = owner.map_or(Tone::Plain, |owner| Tone::Player(owner.index()));
        Note::new(tone, format!("{name}: {}, {}", table.owner_name(owner), wording::armies(armies)))
    }
}

impl DealtGame {
    fn word_standing(&self, player: PlayerId) -> String {
        let standing = self.war.board().standing(player);
        if standing.is_out() {
            return ": out".to_owned();
        }
        format!(
            ": {}, {}, {} in the pool, income {}, {}",
            words::count(standing.territories, "territory", "territories"),
            wording::armies(standing.armies),
            self.war.view(player).pool,
            standing.income(),
            words::count(self.cards_seen(player), "card", "cards"),
        )
    }

    fn hint(&self) -> String {
        match self.suggestion() {
            Some(order) => format!("Suggested: {}", self.notation().spell(order)),
            None => wording::NO_SUGGESTION.to_owned(),
        }
    }

    fn list_orders(&self) -> Vec<Note> {
        let lines = self.listed().into_iter().zip(1..);
        let lines =
            lines.map(|(order, place)| format!("{place}. {}", self.notation().spell(order)));
        self.titled("orders", "has no orders listed", lines)
    }

    fn list_cards(&self) -> String {
        let viewer = self.viewer();
        let unseen = |player| self.cards_seen(player) - self.war.view(player).hand.len();
        let deck = self.war.deck().len() - self.seats.ids().map(unseen).sum::<usize>();
        let hand = wording::hand(self.war.view(viewer).hand);
        format!("{}'s cards: {hand}. The deck has {deck}.", self.name(viewer))
    }

    fn list_threats(&self) -> Vec<Note> {
        let board = self.war.board();
        let lines = self.war.view(self.viewer()).threats().into_iter().map(|front| {
            let (own, other) = (self.place(front.own), self.place(front.other));
            let (held, threat) = (board.armies(front.own), board.armies(front.other));
            let enemy = self.owner_name(board.owner(front.other));
            format!("{own} ({held}) faces {enemy}'s {other} ({threat})")
        });
        self.titled("territories to defend, worst first", "is threatened nowhere", lines)
    }

    fn list_targets(&self) -> Vec<Note> {
        let view = self.war.view(self.viewer());
        let forecast = view.forecast();
        let lines = view.openings(&forecast).into_iter().map(|front| {
            let (own, other) = (self.place(front.own), self.place(front.other));
            let (attackers, defenders) = (forecast.armies(front.own), forecast.armies(front.other));
            let chance = wording::percent(Odds::of(attackers, defenders).capture());
            format!("{other} ({defenders}) from {own} ({attackers}): {chance}")
        });
        self.titled("targets, best first", "has nothing in reach", lines)
    }

    fn titled(
        &self,
        title: &str,
        if_empty: &str,
        lines: impl Iterator<Item = String>,
    ) -> Vec<Note> {
        let name = self.name(self.viewer());
        let mut notes = vec![Note::new(Tone::Heading, format!("{name}'s {title}:"))];
        notes.extend(lines.map(|line| Note::new(Tone::Plain, format!("  {line}"))));
        if notes.len() > 1 { notes } else { plain(format!("{name} {if_empty}.")) }
    }
}

fn odds(arguments: &str) -> Result<Note, String> {
    let [attackers, defenders] = command::numbers(Verb::Query(Query::Odds), arguments)?;
    if attackers.max(defenders) > MAX_ARMIES {
        return Err(format!("A territory holds at most {MAX_ARMIES} armies."));
    }
    let odds = Odds::of(attackers, defenders);
    let text = format!(
        "{attackers} against {defenders}: {} to capture. \
         Expected losses: {:.2} attackers, {:.2} defenders.",
        wording::percent(odds.capture()),
        odds.attacker_losses(),
        odds.defender_losses(),
    );
    Ok(Note::new(Tone::Plain, text))
}

fn plain(text: impl Into<String>) -> Vec<Note> {
    vec![Note::new(Tone::Plain, text)]
}
