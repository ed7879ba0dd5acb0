//! The help page of the tab.

use crate::games::warzone::engine::View;
use crate::games::warzone::machine::EDGES;
use crate::games::warzone::notation::{COMMANDS, SeatCommand, Verb};
use crate::screen::Help;

const RULES: &str = "Take territories until no opponent has any. First everyone ranks the starts on \
    offer. Then each turn everyone writes a list of orders in secret; all deploys run, and then one \
    order from each player in turn.\n\n\
    Under the standard rules your pool gains 5 armies a turn, plus the bonus of each continent that \
    you hold whole. In a battle the attackers kill about 60% of their number and the defenders 70%; \
    you take the territory if no defender is left and an attacker is. An army advances once a turn, \
    and one stays behind. Every fourth turn with a conquest earns a card. The new-game dialog has \
    other rules, fog and teams, and the command \"rules\" shows those of this game.\n\n\
    On the map, choose a territory of yours to deploy there, a neighbour to attack it, or a \
    teammate's to hand armies over. The odds are against the armies there now, and its owner may \
    deploy more. A click chooses, a second click confirms and the right button cancels; the wheel \
    zooms and dragging pans.\n\n\
    A ! marks what changed hands in the last turn. Under fog you see your team's land and its \
    neighbours; what you saw earlier is dimmed, and may have changed since.";
const OPENING: &str = "In the console, a game opens with: new, pick HERE, endturn, deploy all HERE, \
    advance all HERE THERE, endturn.";
const NAMING: &str =
    "Name a territory by its label, its name or the start of its name, or click on it.";

const AT_TABLE: &str = "At this table everyone writes at once. e, or the command ready, commits your \
    list and puts a ✓ by your name; e again, or reopen, opens it until the last player commits. If \
    a clock shows above the players, the lists run as they stand when it reaches 0:00.";

pub fn page(view: View<'_>) -> Help {
    let applies = |verb| match view.is_at_table() {
        true => SeatCommand::has_verb(verb),
        false => !matches!(verb, Verb::Table(_)),
    };
    let commands = COMMANDS.iter().filter(|command| applies(command.verb)).map(|command| {
        let aliases: String = command.aliases().map(|alias| format!(", {alias}")).collect();
        (format!("{}{aliases}", command.usage), command.meaning)
    });
    if view.is_at_table() {
        return Help::new(format!("{AT_TABLE}\n\n{RULES}\n\n{NAMING}")).table("Commands", commands);
    }
    let edges = EDGES.map(|edge| (edge.trigger.word(), format!("{} → {}", edge.from, edge.to)));
    Help::new(format!("{RULES}\n\n{OPENING} {NAMING}"))
        .table("Commands", commands)
        .table("States", edges)
}
