//! The bundled scripts do what their titles say.

use super::{Play, assert_has, fresh};
use crate::games::warzone::engine::Engine;
use crate::games::warzone::machine::{EDGES, State};
use crate::games::warzone::notation::{COMMANDS, OrderKind, Verb};
use crate::games::warzone::{Warzone, script};
use crate::plugin::files;
use crate::session::Replay;
use crate::text::Source;

/// The state in which a command was given, its verb, and its output or refusal.
type Step = (State, Verb, Result<String, String>);

fn run(name: &str) -> (Play, Vec<Step>) {
    let text = files::find::<Warzone>(name).unwrap().into_text().unwrap();
    assert!(script::is_script(&text));
    let mut play = fresh(script::read(&text).seed.unwrap());
    let steps = text
        .content()
        .map(|line| (play.engine().state(), Verb::of(line.text).unwrap(), play.try_run(line.text)));
    let steps = steps.collect();
    (play, steps)
}

fn output_of(name: &str) -> (Play, String) {
    let (play, steps) = run(name);
    (play, steps.into_iter().map(|(_, _, outcome)| outcome.unwrap()).collect())
}

#[test]
fn one_walks_every_edge() {
    let (_, steps) = run("1-every-edge");
    for edge in EDGES {
        let taken = steps.iter().any(|(state, verb, outcome)| {
            (*state, *verb, outcome.is_ok()) == (edge.from, Verb::Edge(edge.trigger), true)
        });
        assert!(taken, "{edge:?}");
    }
}

#[test]
fn one_loads_valid_and_invalid_maps() {
    let (play, steps) = run("2-maps");
    let refusals = steps.iter().filter(|(_, _, outcome)| outcome.is_err()).count();
    assert_eq!((refusals, play.engine().state()), (5, State::MapValidated));
}

#[test]
fn one_lists_every_kind_of_order_and_moves_and_removes_some() {
    let (_, steps) = run("3-order-list");
    let kinds = COMMANDS.iter().map(|command| command.verb);
    let kinds = kinds.filter(|&verb| verb != Verb::Order(OrderKind::Pick));
    for kind in kinds.filter(|verb| matches!(verb, Verb::Order(_) | Verb::Move | Verb::Remove)) {
        assert!(steps.iter().any(|(_, verb, _)| *verb == kind), "{kind:?}");
    }
    assert!(!output_of("3-order-list").1.contains("→ invalid"));
}

#[test]
fn one_plays_every_card_back_into_the_deck() {
    let (play, output) = output_of("4-cards");
    for wanted in ["bomb", "blockade", "airlift", "negotiate", "reinforce"] {
        assert!(
            output.lines().any(|line| line.contains(wanted) && line.contains(" → ")),
            "{wanted}"
        );
    }
    assert_has(&output, "to defend, worst first");
    assert_has(&output, "targets, best first");
    assert!(!output.contains("invalid"));
    assert_eq!(play.dealt_game().war.deck().len(), 5 * play.dealt_game().seats.len());
}

#[test]
fn one_is_a_whole_game() {
    let (play, output) = output_of("5-whole-game");
    assert!(play.dealt_game().war.is_decided());
    assert_has(&output, "Lion wins in turn");
}

#[test]
fn stepping_back_over_quit_plays_the_script_again() {
    let text =
        Source::new("quit.txt", &b"loadmap world\nvalidatemap\nquit\n"[..]).into_text().unwrap();
    let mut replay = Replay::<Engine>::new(script::read(&text), 1).unwrap();
    replay.seek(usize::MAX);
    replay.seek(1);
    assert_eq!(replay.session().game().state(), State::MapLoaded);
}

#[test]
fn one_is_a_standard_game_from_its_picks() {
    let (play, output) = output_of("6-standard");
    assert_has(&output, "Rules: standard");
    assert_has(&output, "Kim: pick");
    assert!(play.dealt_game().war.is_decided() && !output.contains("looks invalid"));
}
