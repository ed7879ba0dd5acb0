//! The dialog that filters and sorts a list.

use super::list::{List, Listing};
use super::query::{Column, Order, Query, Scope};
use crate::plugin::GameEntry;
use crate::session::GameStatus::{self, Drawn, Lost, Unfinished, Unreadable, Won};
use crate::ui::{Answers, Form};

const STATUSES: [GameStatus; 5] = [Won, Lost, Drawn, Unfinished, Unreadable];

fn status_name(status: GameStatus, list: &List) -> &'static str {
    match (status, &list.listing) {
        (Won, Listing::Games(_)) => "first player won",
        (Lost, Listing::Games(_)) => "second player won",
        _ => status.word(),
    }
}

fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::Everything => "everything",
        Scope::Saved => "your games",
        Scope::Deleted => "deleted games",
    }
}

/// The filter in a few words, or nothing if there is none.
pub fn describe(list: &List) -> String {
    let Query { scope, game, status, .. } = list.query;
    let scope = (scope != Scope::Everything).then(|| scope_name(scope));
    let parts = [scope, game, status.map(|status| status_name(status, list))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The form, and what gives its answers to a query.
pub fn form(
    list: &List,
    games: &'static [GameEntry],
) -> (Form, impl Fn(&Answers, &mut Query) + use<>) {
    let (mut form, query) = (Form::new("Filter and sort", "show"), &list.query);
    let is_library = matches!(list.listing, Listing::Library(_));
    let of_library = is_library.then(|| {
        let scopes = [Scope::Everything, Scope::Saved, Scope::Deleted];
        let scope = form.add_choice("Show", scopes, query.scope, |&scope| scope_name(scope)).id();
        let ids = [None].into_iter().chain(games.iter().map(|entry| Some(entry.id)));
        let title = |id: &Option<&str>| {
            games.iter().find(|entry| Some(entry.id) == *id).map_or("all", |entry| entry.title)
        };
        (scope, form.add_choice("Game", ids, query.game, title).id())
    });
    let statuses = [None].into_iter().chain(STATUSES.map(Some));
    let name = |status: &Option<_>| status.map_or("any", |status| status_name(status, list));
    let status = form.add_choice("Result", statuses, query.status, name).id();
    let unsorted = if is_library { "newest first" } else { "place in the file" };
    let columns = [None].into_iter().chain(Column::ALL.map(Some));
    let name = |column: &Option<Column>| column.map_or(unsorted, Column::name).to_lowercase();
    let column = form.add_choice("Sort by", columns, query.order.column, name);
    let column = column.note("A click on the name of a column sorts too.").id();
    let is_reversed = form.add_switch("Reversed", query.order.is_reversed).id();
    let apply = move |answers: &Answers, query: &mut Query| {
        if let Some((scope, game)) = &of_library {
            (query.scope, query.game) = (answers.get(scope), answers.get(game));
        }
        query.status = answers.get(&status);
        query.order =
            Order { column: answers.get(&column), is_reversed: answers.get(&is_reversed) };
    };
    (form, apply)
}
