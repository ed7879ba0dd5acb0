//! The rules, the start of a game and its end, put into English.

use super::plurals::{armies, territories};
use super::view::{GameView, View};
use crate::games::warzone::map::{MapCheck, Problem};
use crate::games::warzone::notation::{OPTIONS, RULE_SETS};
use crate::games::warzone::rules::{PlayerId, PlayerSet, Rules, Start, Teams};
use crate::text::{Note, Tone, words};

/// The checks that a map passed, despite any `warnings`.
pub fn passed_checks(warnings: &[Problem]) -> String {
    let failed = Vec::from_iter(MapCheck::failed_by(warnings));
    let passed = MapCheck::ALL.into_iter().filter(|check| !failed.contains(check));
    format!("Checked: {}.", Vec::from_iter(passed.map(|check| check.to_string())).join("; "))
}

/// The answer to `rules`.
pub fn rules(view: View<'_>) -> Vec<Note> {
    let rules = view.rules();
    let options = OPTIONS.iter().map(|option| {
        Note::new(Tone::Plain, format!("  {:18} {}", option.spell(rules), option.meaning))
    });
    let mut notes = Vec::from_iter(options);
    // The heading comes last, where a short console still shows it.
    notes.push(Note::new(Tone::Heading, format!("Rules: {rules}.")));
    if view.game().is_none() {
        let sets = RULE_SETS.map(|(name, _)| name).join(", ");
        let advice = format!("To change them, name a set ({sets}) or OPTION=VALUE.");
        notes.push(Note::new(Tone::Muted, advice));
    }
    notes
}

pub fn dealt(view: View<'_>, turn_order: &[PlayerId]) -> String {
    let (rules, name) = (view.rules(), |player: PlayerId| view.players()[player].name.as_str());
    let mut sentences = Vec::new();
    if rules.nearest_set() != Rules::COURSE.nearest_set() {
        sentences.push(format!("Rules: {rules}."));
    }
    match rules.start {
        Start::Dealt => sentences.push("The territories are dealt.".to_owned()),
        Start::Random => sentences.push("The starts are drawn by lot.".to_owned()),
        Start::Picks => {}
    }
    if rules.teams != Teams::NONE {
        let mut teams = Vec::from_iter(view.players().ids().map(|id| rules.teams.team_of(id)));
        teams.dedup();
        let teams = teams.into_iter().map(|team| join_names(team.iter().map(name)));
        sentences.push(format!("Teams: {}.", Vec::from_iter(teams).join(" against ")));
    }
    let order = Vec::from_iter(turn_order.iter().copied().map(name)).join(", ");
    sentences.push(format!("Turn order: {order}."));
    sentences.join(" ")
}

/// Opens turn 0.
pub fn offers(game: GameView<'_>) -> String {
    let map = game.board().map();
    let offers = game.offers().iter().map(|&id| {
        let (territory, continent) =
            (map.territory(id), map.continent(map.territory(id).continent()));
        let size = continent.territories().len();
        format!("{} ({:+} for {size})", territory.name(), continent.bonus())
    });
    let starts = words::count(game.starts(), "start", "starts");
    format!("Turn 0. Each player gets {starts}. On offer: {}.", Vec::from_iter(offers).join(", "))
}

/// `winner` is the strongest player of the team that won.
pub fn victory(game: GameView<'_>, winner: PlayerId) -> String {
    let (team, turn) = (game.rules().teams.team_of(winner), game.turn());
    let names = join_names(team.iter().map(|player| game.name(player)));
    let wins = if team == PlayerSet::only(winner) { "wins" } else { "win" };
    let standings = || team.iter().map(|player| game.board().standing(player));
    let holding = match standings().map(|standing| standing.territories).sum() {
        0 => String::new(),
        held => {
            let total = standings().map(|standing| standing.armies).sum();
            format!(", with {} and {}", territories(held), armies(total))
        }
    };
    if game.is_decided() {
        format!("{names} {wins} in turn {turn}{holding}.")
    } else if game.is_drawn() {
        format!("The game is drawn in turn {turn}, its last.")
    } else if game.is_last_turn() {
        format!("The game is called in turn {turn}, its last: {names} {wins}{holding}.")
    } else {
        format!("The game is called in turn {turn}: {names} {wins}{holding}.")
    }
}

/// As in `Ann, Bob and Cy`.
pub fn join_names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names)[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        only => only.concat(),
    }
}
