//! The first game teaches itself, a line at a time, until the player holds a continent.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::seat_view::SeatView;
use crate::games::warzone::engine::View;
use crate::games::warzone::map::ContinentId;
use crate::games::warzone::rules::{Order, Start};
use crate::screen::Context;
use crate::ui::{Painter, fit};

/// Remembered once the tutorial is over.
const FINISHED: &str = "warzone-tutorial";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tutorial {
    Running,
    /// The player first held a continent in this turn, and is told so until it ends.
    Ending {
        turn: u32,
    },
    Finished,
}

impl Tutorial {
    pub fn load(cx: &Context) -> Self {
        if cx.store.recall(FINISHED).is_some() { Self::Finished } else { Self::Running }
    }

    /// Ends for good at the first continent, or with the game.
    pub fn update(&mut self, view: View<'_>, cx: &mut Context) {
        let Some(seat) = pupil(view) else { return };
        let (turn, is_over) = (seat.turn(), view.winner().is_some());
        let next = match *self {
            _ if is_over => Self::Finished,
            Self::Running if bonus(seat) > 0 => Self::Ending { turn },
            Self::Ending { turn: last } if last != turn => Self::Finished,
            same => same,
        };
        if std::mem::replace(self, next) == Self::Running
            && next != Self::Running
            && let Err(problem) = cx.store.remember(FINISHED, "finished")
        {
            cx.report_unsaved(&problem);
        }
    }

    /// Fills one `row` with what to do next, if there is anything to teach.
    pub fn draw(self, painter: &mut Painter<'_>, row: Rect, view: View<'_>) {
        let Some(seat) = pupil(view).filter(|_| self != Self::Finished) else { return };
        let text = lesson(seat);
        let style = painter.theme.good.reversed();
        painter.fill(row, style);
        let row = row.inner(Margin::new(1, 0));
        painter.line(row, Span::styled(fit(&text, row.width), style));
    }
}

/// The lessons are about neutral land, which a game with everything dealt lacks.
fn pupil(view: View<'_>) -> Option<SeatView<'_>> {
    SeatView::of(view)
        .filter(|seat| seat.rules().start != Start::Dealt && seat.players().humans().count() > 0)
}

/// A start that is a whole continent does not cut the first turn's lessons short.
fn bonus(seat: SeatView<'_>) -> i64 {
    if seat.turn() > 1 { seat.board().standing(seat.own.player).bonus } else { 0 }
}

fn lesson(seat: SeatView<'_>) -> String {
    let (own, board) = (seat.own, seat.board());
    if seat.is_picking() {
        return match seat.starts().saturating_sub(own.orders.len()) {
            0 => "Step 1 of 4: rank more in case a rival gets there first, or press e.".to_owned(),
            left => format!(
                "Step 1 of 4: pick {left} of the marked starts. Small continents are easiest."
            ),
        };
    }
    if let bonus @ 1.. = bonus(seat) {
        return format!("A continent is yours, and adds {bonus} to every pool. Now take the rest!");
    }
    let is_attack =
        |order: &Order| matches!(*order, Order::Advance { to, .. } if !own.is_friendly(to));
    let text = match seat.turn() {
        1 if own.orders.is_empty() => {
            "Step 2 of 4: deploy your new armies. Choose a territory of yours, and confirm."
        }
        1 if !own.orders.iter().any(is_attack) => {
            "Step 3 of 4: attack. Choose a neighbour of your land, and confirm."
        }
        1 if seat.has_idle_armies() => {
            "Attack again: Space finds your idle armies. Or press e to end the turn."
        }
        1 => "Now press e to end the turn. Everyone's orders then run together.",
        _ => match nearest_continent(seat) {
            Some(id) => {
                let (continent, left) = (board.map().continent(id), board.lacks(own.player, id));
                let (name, bonus) = (continent.name(), continent.bonus());
                return format!(
                    "Step 4 of 4: take {left} more in {name}, for {bonus:+} armies a turn."
                );
            }
            None if !seat.view.allows_hints() => {
                "Step 4 of 4: take more land, and then your rivals'."
            }
            None => "Step 4 of 4: take more land, and then your rivals'. Press t for hints.",
        },
    };
    text.to_owned()
}

/// Of the continents with a bonus where the player has land, the one that lacks least.
fn nearest_continent(seat: SeatView<'_>) -> Option<ContinentId> {
    let (board, player) = (seat.board(), seat.own.player);
    let begun = board.territories_of(player).map(|place| board.map().territory(place).continent());
    let worthwhile = begun.filter(|&id| board.map().continent(id).bonus() > 0);
    worthwhile.min_by_key(|&id| board.lacks(player, id))
}
