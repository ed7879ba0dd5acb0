//! The keys of the tab.

mod handlers;

use crossterm::event::KeyCode;

use super::WarzoneScreen;
use super::action::Action;
use super::order_entry::{Aim, OrderEntry};
use super::panes::Mode;
use super::seat_view::SeatView;
use crate::games::warzone::machine::State;
use crate::games::warzone::notation::{Command, TableVerb, Verb};
use crate::games::warzone::renderer::{PAN_KEYS, ZOOM_KEYS, pan_of, zoom_of};
use crate::games::warzone::review::ReviewScreen;
use crate::review;
use crate::runtime::Key;
use crate::screen::{Binding, BoundScreen, console_bindings, keys};
use handlers::{
    accepts, amend_order, arrow_key, can_finish, can_look_back, choose, cycle, entry, finish,
    has_number, is_browsing, is_on_map, is_picking, is_spectator, offers_hint, remove_last_order,
    sees, selected_order, shift_order, take_all_hints,
};

type Tab = WarzoneScreen;

const END_TURN: Key = Key::char('e');
const CARDS: &[Key] = &[Key::char('c')];
const FAST_FORWARD: &[Key] = &[Key::char('f')];
const REMATCH: &[Key] = &[Key::char('r')];
const SORT: &[Key] = &[Key::char('s')];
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
        .chain(under("With friends", at_a_table()))
        .chain(console_bindings("map"))
        .chain(the_rest())
        .collect()
}

fn between_turns() -> Vec<Binding<Tab>> {
    const SKIP: &[Key] = &[Key::SPACE, Key::ENTER, END_TURN, CARDS[0], FAST_FORWARD[0], REMATCH[0]];
    vec![
        Binding::simple(&[Key::ESC], "stop", |tab: &mut Tab| {
            if let Some(tournament) = &tab.panes.tournament {
                tournament.stop();
            }
        })
        .when(|tab| tab.panes.tournament.is_some())
        .explained("stop a tournament, and show its results so far"),
        // Other keys skip too, and then do their own work. These would do too much.
        Binding::simple(SKIP, "skip", |_: &mut Tab| {})
            .when(|tab| {
                (tab.panes.playback.was_skipped() || tab.panes.playback.is_running())
                    && tab.panes.console.is_idle()
            })
            .named("Any key")
            .explained("skip the playback of a turn"),
        Binding::simple(&[Key::ENTER], "ready", |tab: &mut Tab| tab.panes.mode = Mode::Normal)
            .when(|tab| tab.panes.mode == Mode::Handover && tab.panes.console.is_idle())
            .explained("show your cards and orders, once you have the keyboard"),
        Binding::new(&[Key::ENTER], "new game", |tab: &mut Tab, cx| {
            tab.perform(Action::OpenNewGameDialog, cx)
        })
        .when(|tab| {
            let is_between_games =
                matches!(tab.session.borrow().view().state(), State::Start | State::Win);
            is_between_games
                && !tab.session.is_at_table()
                && tab.panes.console.is_idle()
                && tab.panes.tournament.is_none()
                && !tab.panes.playback.is_running()
        })
        .explained("between games, start one"),
        Binding::new(REMATCH, "rematch", |tab: &mut Tab, cx| {
            tab.perform(Action::Play(Command::Rematch), cx)
        })
        .when(|tab| {
            tab.session.borrow().view().accepts(Verb::Rematch) && !tab.panes.playback.is_running()
        })
        .explained("play again with the same map, rules and players"),
        review().when(|tab: &Tab| {
            tab.session.borrow().view().winner().is_some() && !tab.panes.playback.is_running()
        }),
        Binding::simple(&[Key::ESC], "see the map", |tab: &mut Tab| {
            tab.panes.mode = Mode::Normal;
            tab.panes.console.leave();
        })
        .when(|tab| tab.panes.shows_results() && !tab.panes.playback.was_skipped())
        .explained("close the statistics of a finished game"),
        review::results_binding()
            .when(|tab: &Tab| tab.panes.shows_results() && !tab.session.is_at_table()),
        Binding::simple(SORT, "statistics", |tab: &mut Tab| tab.panes.mode = Mode::Results)
            .when(|tab| is_on_map(tab) && tab.session.borrow().view().winner().is_some())
            .explained("show them again"),
    ]
}

fn in_an_order() -> Vec<Binding<Tab>> {
    vec![
        Binding::new(keys::HINT, "take all hints", take_all_hints)
            .when(offers_hint)
            .explained("list the hint on offer and the rest of the expert's plan"),
        Binding::simple_keyed(keys::MOVE, "armies", arrow_key)
            .when(has_number)
            .named("←↑↓→")
            .explained("change the number of armies by 1 or by 5"),
        Binding::simple_keyed(DIGITS, "type", |tab: &mut Tab, key| {
            amend_order(tab, |pending| {
                pending.type_digit(key.typed().and_then(|c| c.to_digit(10)))
            });
        })
        .when(has_number)
        .named("0-9")
        .explained("type the number of armies"),
        Binding::simple_keyed(&[Key::HOME, Key::END], "one, all", |tab: &mut Tab, key| {
            amend_order(tab, |pending| {
                pending.set(if key == Key::HOME { 1 } else { pending.most() })
            });
        })
        .when(has_number)
        .explained("one army, or all")
        .in_help_only(),
        Binding::new(keys::CONFIRM, "confirm", choose)
            .when(|tab| {
                matches!(
                    entry(tab),
                    Some(OrderEntry::Confirming(_) | OrderEntry::ConfirmingEndTurn)
                )
            })
            .explained("list the order"),
        Binding::new(SOONER, "sooner", |tab: &mut Tab, cx| shift_order(tab, -1, cx))
            .when(|tab| selected_order(tab).is_some())
            .explained("move the lit order up your list"),
        Binding::new(LATER, "later", |tab: &mut Tab, cx| shift_order(tab, 1, cx))
            .when(|tab| selected_order(tab).is_some())
            .explained("move it down"),
        Binding::new(REMOVE, "remove", |tab: &mut Tab, cx| {
            tab.perform(Action::Play(Command::Remove(selected_order(tab).unwrap_or(0))), cx)
        })
        .when(|tab| selected_order(tab).is_some())
        .explained("take it off the list"),
        Binding::simple(&[Key::ESC], "back", |tab: &mut Tab| {
            tab.on_map(|map, _| map.cancel());
        })
        .when(|tab| entry(tab).is_some_and(|entry| entry != OrderEntry::Browsing))
        .explained("drop the order in the making"),
    ]
}

fn on_the_map() -> Vec<Binding<Tab>> {
    vec![
        Binding::simple_keyed(keys::MOVE, "move", arrow_key)
            .when(|tab| is_on_map(tab) && !tab.panes.playback.is_running())
            .named("←↑↓→")
            .explained("move the cursor; hjkl do too"),
        Binding::new(&[Key::ENTER], "pick", choose)
            .when(|tab| is_browsing(tab) && is_picking(tab))
            .explained("before turn 1, rank a start or drop it"),
        Binding::new(&[Key::ENTER], "choose", choose)
            .when(|tab| entry(tab).is_some() && selected_order(tab).is_none())
            .explained(
                "deploy on your territory, or advance once the pool is empty; attack another",
            ),
        Binding::new(&[Key::ENTER], "go on", choose)
            .when(|tab| {
                is_on_map(tab)
                    && tab.session.borrow().view().state().is_in_turn()
                    && !tab.panes.playback.is_running()
            })
            .explained("run the next order, or watch the computers")
            .in_help_only(),
        Binding::simple(&[Key::SPACE], "next", cycle)
            .when(|tab| matches!(entry(tab), Some(OrderEntry::Aiming(_))))
            .explained("go to the next target"),
        Binding::simple(&[Key::SPACE], "next", cycle)
            .when(is_browsing)
            .explained("go to the next offer, or your next territory that could use an order")
            .in_help_only(),
        Binding::new(const { &[Key::char('a')] }, "advance", |tab: &mut Tab, cx| {
            tab.on_panes(cx, |panes, view| {
                let (map, seat) = (panes.map.as_mut()?, SeatView::of(view)?);
                map.proceed(Aim::Advance(map.cursor).begin(seat), seat)
            });
        })
        .when(|tab| is_browsing(tab) && !is_picking(tab))
        .explained("advance from the territory under the cursor"),
        Binding::new(keys::HINT, "hint", |tab: &mut Tab, cx| {
            tab.on_panes(cx, |panes, view| panes.map.as_mut()?.offer_hint(SeatView::of(view)?))
        })
        .when(|tab| {
            matches!(entry(tab), Some(OrderEntry::Browsing | OrderEntry::ConfirmingEndTurn))
                && tab.session.borrow().view().allows_hints()
        })
        .explained("offer the order that the expert would give"),
        Binding::new(keys::UNDO, "undo", |tab: &mut Tab, cx| tab.perform(Action::Undo, cx))
            .when(|tab| {
                tab.session.local().is_some_and(|it| it.can_undo())
                    && tab.panes.mode != Mode::Handover
            })
            .explained("take back the last change to your orders"),
        Binding::simple(CARDS, "cards", |tab: &mut Tab| {
            tab.on_map(|map, _| map.entry = OrderEntry::ChoosingCard(0));
        })
        .when(|tab| {
            is_browsing(tab) && sees(tab, |seat| !seat.own.hand.is_empty() && !seat.is_picking())
        })
        .explained("play a card"),
        Binding::simple(SORT, "sort", |tab: &mut Tab| {
            tab.on_map(|map, seat| map.entry = OrderEntry::EditingList(seat.listed().len() - 1));
        })
        .when(|tab| is_browsing(tab) && sees(tab, |seat| !seat.listed().is_empty()))
        .explained("rearrange or remove your orders"),
        Binding::new(const { &[END_TURN] }, "end turn", finish)
            .when(|tab| can_finish(tab) && accepts(tab, Verb::EndTurn))
            .explained("end the turn, or pass the keyboard to the next human"),
        Binding::new(FAST_FORWARD, "fast-forward", |tab: &mut Tab, cx| {
            tab.perform(Action::Play(Command::WATCH), cx)
        })
        .when(is_spectator)
        .explained("with no human left, play up to 100 turns at once"),
        Binding::new(CARDS, "call", |tab: &mut Tab, cx| {
            tab.perform(Action::Play(Command::Call), cx)
        })
        .when(is_spectator)
        .explained("or call the game for the leader"),
        Binding::simple_keyed(ZOOM_KEYS, "zoom", |tab: &mut Tab, key| {
            tab.on_map(|map, _| map.zoom_at_cursor(zoom_of(key)));
        })
        .when(is_on_map)
        .named("+-")
        .explained("zoom in or out"),
        Binding::simple_keyed(PAN_KEYS, "pan", |tab: &mut Tab, key| {
            let (right, down) = pan_of(key);
            tab.on_map(|map, _| map.renderer.pan(right, down));
        })
        .when(is_on_map)
        .named("Shift-←↑↓→")
        .explained("pan the map")
        .in_help_only(),
        Binding::simple(keys::ANALYSIS, "continents", |tab: &mut Tab| {
            tab.on_map(|map, _| map.by_continent ^= true);
        })
        .when(is_on_map)
        .explained("colour the map by continent, or by owner again"),
    ]
}

fn at_a_table() -> Vec<Binding<Tab>> {
    vec![
        Binding::new(const { &[END_TURN] }, "ready", finish)
            .when(|tab| {
                tab.session.is_at_table()
                    && can_finish(tab)
                    && accepts(tab, Verb::Table(TableVerb::Ready))
            })
            .explained("commit your list"),
        Binding::new(const { &[END_TURN] }, "reopen", finish)
            .when(|tab| {
                tab.session.is_at_table()
                    && can_finish(tab)
                    && accepts(tab, Verb::Table(TableVerb::Reopen))
            })
            .explained("open it again, until the last player commits"),
        Binding::new(keys::UNDO, "undo", remove_last_order)
            .when(|tab| {
                tab.session.is_at_table()
                    && is_browsing(tab)
                    && sees(tab, |seat| !seat.listed().is_empty())
            })
            .explained("take your last order off the list"),
    ]
}

/// It is made from the seat's view, as the record holds every secret.
fn review() -> Binding<Tab> {
    Binding::new(keys::REVIEW, "review", |tab: &mut Tab, cx| {
        BoundScreen::new(ReviewScreen::of_view(tab.session.borrow().view())).push(cx)
    })
    .explained("look back over this game")
}

fn the_rest() -> Vec<Binding<Tab>> {
    vec![
        Binding::new(const { &[Key::char('i')] }, "replay", |tab: &mut Tab, cx| {
            tab.panes.replay_turn(tab.session.borrow().view(), cx.now)
        })
        .when(|tab| can_look_back(tab) && !tab.session.borrow().view().latest_steps().is_empty())
        .explained("play the last turn back again"),
        Binding::new(const { &[Key::char('b')] }, "earlier turns", |tab: &mut Tab, cx| {
            BoundScreen::new(ReviewScreen::on_map(tab.session.borrow().view())).push(cx)
        })
        .when(can_look_back)
        .explained("step through any earlier turn on the map"),
        Binding::simple(&[Key::LEFT, Key::RIGHT], "map", |tab: &mut Tab| tab.panes.console.leave())
            .when(|tab| tab.panes.map.is_some() && tab.panes.console.is_idle())
            .explained("leave an empty console for the map")
            .in_help_only(),
        Binding::new(keys::REDO, "redo", |tab: &mut Tab, cx| tab.perform(Action::Redo, cx))
            .when(|tab| tab.session.local().is_some_and(|it| it.can_redo())),
        review()
            .when(|tab: &Tab| {
                tab.session.borrow().view().game().is_some()
                    && !tab.panes.playback.is_running()
                    && tab.panes.mode != Mode::Handover
            })
            .explained("look back over the game so far"),
        Binding::new(const { &[Key::char('p')] }, "players", |tab: &mut Tab, cx| {
            tab.perform(Action::OpenPlayersDialog, cx)
        })
        .when(|tab| tab.session.borrow().view().accepts(Verb::Strategy))
        .explained("give seats to other strategies, or to humans"),
        Binding::new(keys::RESIGN, "resign", Tab::ask_to_resign)
            .when(|tab| {
                is_browsing(tab) && accepts(tab, Verb::Resign) && !tab.session.is_at_table()
            })
            .explained("give up the game"),
        Binding::new(keys::NEW, "new", |tab: &mut Tab, cx| {
            tab.perform(Action::OpenNewGameDialog, cx)
        })
        .explained("new game"),
    ]
}
