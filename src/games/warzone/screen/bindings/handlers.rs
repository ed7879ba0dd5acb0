//! The conditions and actions that several keys share.

use crate::games::warzone::notation::{Command, Verb};
use crate::games::warzone::screen::WarzoneScreen as Tab;
use crate::games::warzone::screen::action::Action;
use crate::games::warzone::screen::map_pane::MapPane;
use crate::games::warzone::screen::order_entry::OrderEntry;
use crate::games::warzone::screen::panes::Panes;
use crate::games::warzone::screen::pending_order::PendingOrder;
use crate::games::warzone::screen::seat_view::SeatView;
use crate::runtime::Key;
use crate::screen::{Context, keys};

/// Whether a game is dealt, and `test` holds of the seat's view of it.
pub fn sees(tab: &Tab, test: impl FnOnce(SeatView<'_>) -> bool) -> bool {
    SeatView::of(tab.session.borrow().view()).is_some_and(test)
}

pub fn entry(tab: &Tab) -> Option<OrderEntry> {
    tab.panes.entry(tab.session.borrow().view())
}

pub fn accepts(tab: &Tab, verb: Verb) -> bool {
    tab.session.borrow().view().accepts(verb)
}

/// Whether the map has the keys, and no order is in the making but a hint on offer.
pub fn can_finish(tab: &Tab) -> bool {
    let is_in_order = matches!(entry(tab), Some(OrderEntry::Aiming(_) | OrderEntry::Confirming(_)));
    (!is_in_order || offers_hint(tab)) && is_on_map(tab) && !tab.panes.playback.is_running()
}

pub fn finish(tab: &mut Tab, cx: &mut Context) {
    tab.on_panes(cx, Panes::end_turn);
}

/// A table's undo, as the last move of its record may be anyone's.
pub fn remove_last_order(tab: &mut Tab, cx: &mut Context) {
    tab.on_panes(cx, |_, view| {
        Some(Action::Play(Command::Remove(view.game()?.listed().len().checked_sub(1)?)))
    });
}

pub fn is_on_map(tab: &Tab) -> bool {
    tab.panes.is_on_map()
}

pub fn is_browsing(tab: &Tab) -> bool {
    entry(tab) == Some(OrderEntry::Browsing)
}

pub fn is_picking(tab: &Tab) -> bool {
    sees(tab, |seat| seat.is_picking())
}

pub fn is_spectator(tab: &Tab) -> bool {
    is_on_map(tab)
        && tab.session.borrow().view().accepts(Verb::Watch)
        && !tab.panes.playback.is_running()
}

/// Whether the map is free, and a turn has been played.
pub fn can_look_back(tab: &Tab) -> bool {
    is_on_map(tab)
        && entry(tab).is_none_or(|entry| entry == OrderEntry::Browsing)
        && !tab.panes.playback.is_running()
        && tab.session.borrow().view().latest_turn().is_some()
}

pub fn offers_hint(tab: &Tab) -> bool {
    matches!(entry(tab), Some(OrderEntry::Confirming(pending)) if pending.hint.is_some())
}

pub fn has_number(tab: &Tab) -> bool {
    matches!(entry(tab), Some(OrderEntry::Confirming(pending)) if pending.armies().is_some())
}

pub fn selected_order(tab: &Tab) -> Option<usize> {
    if let Some(OrderEntry::EditingList(place)) = entry(tab) { Some(place) } else { None }
}

pub fn choose(tab: &mut Tab, cx: &mut Context) {
    tab.on_panes(cx, Panes::choose);
}

/// Lists the hint on offer and all that would follow it.
pub fn take_all_hints(tab: &mut Tab, cx: &mut Context) {
    while offers_hint(tab) {
        choose(tab, cx);
    }
}

pub fn arrow_key(tab: &mut Tab, key: Key) {
    tab.on_map(|map, seat| map.arrow_key(keys::direction(key), seat));
}

pub fn cycle(tab: &mut Tab) {
    tab.on_map(MapPane::cycle);
}

pub fn amend_order(tab: &mut Tab, amend: impl FnOnce(&mut PendingOrder)) {
    tab.on_map(|map, _| map.pending_order().map(amend));
}

pub fn shift_order(tab: &mut Tab, places: isize, cx: &mut Context) {
    let to = selected_order(tab).unwrap_or(0).saturating_add_signed(places);
    tab.on_panes(cx, |panes, view| panes.move_order(to, view));
}
