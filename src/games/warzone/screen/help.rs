//! The help page of the tab.

use crate::games::warzone::machine::EDGES;
use crate::games::warzone::notation::COMMANDS;
use crate::screen::Help;

const RULES: &str = "Take territories until no opponent has any. Each turn everyone writes a list of \
    orders in secret; then all deploys run, and then one order from each player in turn.\n\n\
    Your pool gains an army for every three territories, plus the bonus of each continent that you \
    hold whole, and at least 3. In a battle each attacker kills with a chance of 60% and each \
    defender with 70%; you take the territory if no defender is left and an attacker is. An army \
    advances once a turn. A turn in which you take a territory earns a card.\n\n\
    On the map, choose a territory of yours to deploy there, or a neighbour to attack it. The odds \
    are against the armies there now, and its owner may deploy more. A click chooses, a second \
    click confirms and the right button cancels; the wheel zooms and dragging pans.\n\n\
    In the console, a first turn is: new, deploy all HERE, advance all HERE THERE, endturn. Name a \
    territory by its label, its name or the start of its name, or click on it.";

pub fn page() -> Help {
    let commands = COMMANDS.iter().map(|command| {
        let aliases: String = command.aliases().map(|alias| format!(", {alias}")).collect();
        (format!("{}{aliases}", command.usage), command.meaning)
    });
    let edges = EDGES.map(|edge| (edge.trigger.word(), format!("{} → {}", edge.from, edge.to)));
    Help::new(RULES).table("Commands", commands).table("States", edges)
}
