//! The keys of the tab.

use crossterm::event::KeyCode;

use super::step::{Aim, Step};
use super::{WarzoneScreen, new_game, seating, tournament};
use crate::app::{Binding, ConsoleScreen, console_bindings, keys};
use crate::games::warzone::command::Verb;
use crate::games::warzone::machine::State;
use crate::review;
use crate::runtime::Key;

type Tab = WarzoneScreen;

const END_TURN: Key = Key::char('e');
const CARDS: &[Key] = &[Key::char('c')];
const FAST_FORWARD: &[Key] = &[Key::char('f')];
const SORT: &[Key] = &[Key::char('s')];
const ZOOM: &[Key] = &[Key::char('+'), Key::char('='), Key::char('-')];
const PAN: &[Key] = &[
    Key::shift(KeyCode::Right),
    Key::shift(KeyCode::Left),
    Key::shift(KeyCode::Up),
    Key::shift(KeyCode::Down),
];
const SOONER: &[Key] = &[Key::char('['), Key::shift(KeyCode::Up)];
const LATER: &[Key] = &[Key::char(']'), Key::shift(KeyCode::Down)];
const REMOVE: &[Key] = &[Key::char('x'), Key::DELETE, Key::BACKSPACE];
const DIGITS: &[Key] = &{
    let mut keys = [Key::BACKSPACE; 11];
    let mut digit = 0;
    while digit < 10 {
        keys[digit] = Key::char((b'0' + digit as u8) as char);
        digit += 1;
    }
    keys
};

pub fn all() -> Vec<Binding<Tab>> {
    let under = |heading, bindings: Vec<Binding<Tab>>| {
        bindings.into_iter().map(move |binding| binding.under(heading))
    };
    under("Between turns and games", between_turns())
        .chain(under("In an order, and in your list", in_an_order()))
        .chain(on_the_map())
        .chain(console_bindings("map"))
        .chain(the_rest())
        .collect()
}

/// Whether Enter has no command to run.
fn is_idle(tab: &Tab) -> bool {
    !tab.console.focused || tab.console.field.is_empty() && !tab.console.has_waiting()
}

fn is_browsing(tab: &Tab) -> bool {
    tab.step() == Some(Step::Browse)
}

fn is_onlooker(tab: &Tab) -> bool {
    tab.is_on_map() && tab.engine().accepts(Verb::Watch) && !tab.is_playing_back()
}

fn has_number(tab: &Tab) -> bool {
    matches!(tab.step(), Some(Step::Confirm(draft)) if draft.armies().is_some())
}

fn lit_order(tab: &Tab) -> Option<usize> {
    if let Some(Step::List(place)) = tab.step() { Some(place) } else { None }
}

fn between_turns() -> Vec<Binding<Tab>> {
    const SKIP: &[Key] = &[Key::SPACE, Key::ENTER, END_TURN, CARDS[0], FAST_FORWARD[0]];
    vec![
        tournament::stop_binding(),
        // Other keys skip too, and then do their own work. These would do too much.
        Binding::simple(SKIP, "skip", |_: &mut Tab| {})
            .when(|tab| (tab.skipped || tab.is_playing_back()) && is_idle(tab))
            .named("Any key")
            .explained("skip the playback of a turn"),
        Binding::simple(&[Key::ENTER], "ready", |tab: &mut Tab| tab.curtain = false)
            .when(|tab| tab.curtain && is_idle(tab))
            .explained("show your cards and orders, once you have the keyboard"),
        Binding::new(&[Key::ENTER], "new game", new_game::ask)
            .when(|tab| {
                let is_between_games = matches!(tab.engine().state(), State::Start | State::Win);
                is_between_games
                    && is_idle(tab)
                    && tab.tournament.is_none()
                    && !tab.is_playing_back()
            })
            .explained("between games, start one"),
        review::review_binding()
            .when(|tab: &Tab| tab.engine().winner().is_some() && !tab.is_playing_back()),
        Binding::simple(&[Key::ESC], "see the map", |tab: &mut Tab| {
            (tab.is_ceremony, tab.console.focused) = (false, false);
        })
        .when(|tab| tab.is_closing() && !tab.skipped)
        .explained("close the statistics of a finished game"),
        Binding::simple(SORT, "statistics", |tab: &mut Tab| tab.is_ceremony = true)
            .when(|tab| tab.is_on_map() && tab.engine().winner().is_some())
            .explained("show them again"),
    ]
}

fn in_an_order() -> Vec<Binding<Tab>> {
    vec![
        Binding::new(keys::HINT, "take all hints", Tab::take_all_hints)
            .when(Tab::offers_hint)
            .explained("list the hint on offer and the rest of the expert's plan"),
        Binding::simple_keyed(keys::MOVE, "armies", |tab: &mut Tab, key| {
            tab.steer(keys::direction(key))
        })
        .when(has_number)
        .named("←↑↓→")
        .explained("change the number of armies by 1 or by 5"),
        Binding::simple_keyed(DIGITS, "type", |tab: &mut Tab, key| {
            tab.amend_draft(|draft| draft.type_digit(key.typed().and_then(|c| c.to_digit(10))));
        })
        .when(has_number)
        .named("0-9")
        .explained("type the number of armies"),
        Binding::simple_keyed(&[Key::HOME, Key::END], "one, all", |tab: &mut Tab, key| {
            tab.amend_draft(|draft| draft.set(if key == Key::HOME { 1 } else { draft.most() }));
        })
        .when(has_number)
        .explained("one army, or all")
        .in_help_only(),
        Binding::new(keys::CONFIRM, "confirm", Tab::choose)
            .when(|tab| matches!(tab.step(), Some(Step::Confirm(_) | Step::Leave)))
            .explained("list the order"),
        Binding::new(SOONER, "sooner", |tab: &mut Tab, cx| {
            tab.move_order(lit_order(tab).unwrap_or(0).saturating_sub(1), cx);
        })
        .when(|tab| lit_order(tab).is_some())
        .explained("move the lit order up your list"),
        Binding::new(LATER, "later", |tab: &mut Tab, cx| {
            tab.move_order(lit_order(tab).unwrap_or(0) + 1, cx)
        })
        .when(|tab| lit_order(tab).is_some())
        .explained("move it down"),
        Binding::new(REMOVE, "remove", |tab: &mut Tab, cx| {
            tab.remove_order(lit_order(tab).unwrap_or(0), cx)
        })
        .when(|tab| lit_order(tab).is_some())
        .explained("take it off the list"),
        Binding::simple(&[Key::ESC], "back", Tab::cancel)
            .when(|tab| tab.step().is_some_and(|step| step != Step::Browse))
            .explained("drop the order in the making"),
    ]
}

fn on_the_map() -> Vec<Binding<Tab>> {
    vec![
        Binding::simple_keyed(keys::MOVE, "move", |tab: &mut Tab, key| {
            tab.steer(keys::direction(key))
        })
        .when(|tab| tab.is_on_map() && !tab.is_playing_back())
        .named("←↑↓→")
        .explained("move the cursor; hjkl do too"),
        Binding::new(&[Key::ENTER], "choose", Tab::choose)
            .when(|tab| tab.step().is_some() && lit_order(tab).is_none())
            .explained(
                "deploy on your territory, or advance once the pool is empty; attack another",
            ),
        Binding::new(&[Key::ENTER], "go on", Tab::choose)
            .when(|tab| {
                tab.is_on_map() && tab.engine().state().is_in_turn() && !tab.is_playing_back()
            })
            .explained("run the next order, or watch the computers")
            .in_help_only(),
        Binding::simple(&[Key::SPACE], "next", Tab::cycle)
            .when(|tab| matches!(tab.step(), Some(Step::Aim(_))))
            .explained("go to the next target"),
        Binding::simple(&[Key::SPACE], "next", Tab::cycle)
            .when(is_browsing)
            .explained("go to your next territory that could use an order")
            .in_help_only(),
        Binding::new(const { &[Key::char('a')] }, "advance", |tab: &mut Tab, cx| {
            tab.take_step(cx, |from, table| Aim::Advance(from).begin(table));
        })
        .when(is_browsing)
        .explained("advance from the territory under the cursor"),
        Binding::new(keys::HINT, "hint", Tab::hint)
            .when(|tab| matches!(tab.step(), Some(Step::Browse | Step::Leave)))
            .explained("offer the order that the expert would give"),
        Binding::new(keys::UNDO, "undo", |tab: &mut Tab, cx| tab.enter("undo", cx))
            .when(|tab| tab.runner.session.can_undo() && !tab.curtain)
            .explained("take back the last change to your orders"),
        Binding::new(CARDS, "cards", |tab: &mut Tab, cx| {
            tab.take_step(cx, |_, _| Ok(Step::Hand(0)))
        })
        .when(|tab| {
            is_browsing(tab)
                && tab
                    .engine()
                    .dealt_game()
                    .is_some_and(|table| !table.player_view().hand.is_empty())
        })
        .explained("play a card"),
        Binding::new(SORT, "sort", |tab: &mut Tab, cx| {
            tab.take_step(cx, |_, table| Ok(Step::List(table.listed().len() - 1)));
        })
        .when(|tab| {
            is_browsing(tab)
                && tab.engine().dealt_game().is_some_and(|table| !table.listed().is_empty())
        })
        .explained("rearrange or remove your orders"),
        Binding::new(const { &[END_TURN] }, "end turn", Tab::end_turn)
            .when(|tab| {
                let is_in_order = matches!(tab.step(), Some(Step::Aim(_) | Step::Confirm(_)));
                (!is_in_order || tab.offers_hint())
                    && tab.is_on_map()
                    && tab.engine().accepts(Verb::EndTurn)
                    && !tab.is_playing_back()
            })
            .explained("end the turn, or pass the keyboard to the next human"),
        Binding::new(FAST_FORWARD, "fast-forward", |tab: &mut Tab, cx| tab.enter("watch", cx))
            .when(is_onlooker)
            .explained("with no human left, play up to 100 turns at once"),
        Binding::new(CARDS, "call", |tab: &mut Tab, cx| tab.enter("call", cx))
            .when(is_onlooker)
            .explained("or call the game for the leader"),
        Binding::simple_keyed(ZOOM, "zoom", |tab: &mut Tab, key| {
            tab.on_field(|field, _| {
                let steps = if key == Key::char('-') { -1 } else { 1 };
                field.atlas.zoom(steps, field.atlas.position_of(field.cursor));
                field.atlas.keep_in_view(field.cursor);
            });
        })
        .when(Tab::is_on_map)
        .named("+-")
        .explained("zoom in or out"),
        Binding::simple_keyed(PAN, "pan", |tab: &mut Tab, key| {
            let (right, down) = keys::direction(Key::plain(key.code));
            tab.on_field(|field, _| field.atlas.pan(8 * right as i32, 4 * down as i32));
        })
        .when(Tab::is_on_map)
        .named("Shift-←↑↓→")
        .explained("pan the map")
        .in_help_only(),
        Binding::simple(keys::ANALYSIS, "continents", |tab: &mut Tab| {
            tab.on_field(|field, _| field.by_continent ^= true);
        })
        .when(Tab::is_on_map)
        .explained("colour the map by continent, or by owner again"),
    ]
}

fn the_rest() -> Vec<Binding<Tab>> {
    vec![
        Binding::simple(&[Key::LEFT, Key::RIGHT], "map", |tab: &mut Tab| {
            tab.console.focused = false
        })
        .when(|tab| tab.field.is_some() && is_idle(tab))
        .explained("leave an empty console for the map")
        .in_help_only(),
        Binding::new(keys::REDO, "redo", |tab: &mut Tab, cx| tab.enter("redo", cx))
            .when(|tab| tab.runner.session.can_redo()),
        review::review_binding()
            .when(|tab: &Tab| tab.engine().dealt_game().is_some() && !tab.is_playing_back())
            .explained("look back over the game so far"),
        Binding::new(const { &[Key::char('p')] }, "players", seating::ask)
            .when(|tab| tab.engine().accepts(Verb::Strategy))
            .explained("give seats to other strategies, or to humans"),
        Binding::new(keys::NEW, "new", new_game::ask).explained("new game"),
    ]
}
