//! The dialog that asks for the kind and size of a new board.

use crate::games::ownership::notation::SetupError;
use crate::games::ownership::rules::{MAX_SIDE, Setup, ValueKind};
use crate::ui::{Answers, Form};

/// The dialog, starting from `current`, and the function that reads its answers.
pub fn form(current: Setup) -> (Form, impl Fn(&Answers) -> Result<Setup, SetupError>) {
    let mut form = Form::new("New board", "start");
    let kinds = [ValueKind::Characters, ValueKind::Integers];
    let kind = form
        .add_choice("Values", kinds, current.kind(), |kind| kind.name())
        .note("The present board stays among your saved games.")
        .id();
    let sizes = format!("From 1 to {MAX_SIDE}. Use the arrows, or type it.");
    let rows = form.add_number("Rows", current.rows(), 1..=MAX_SIDE).note(&sizes).id();
    let columns = form.add_number("Columns", current.columns(), 1..=MAX_SIDE).note(&sizes).id();
    let read = move |answers: &Answers| {
        let rows = answers.get(&rows);
        let columns = answers.get(&columns);
        Setup::new(answers.get(&kind), rows, columns)
            .map_err(|_| SetupError::OutOfRange(format!("{rows} {columns}")))
    };
    (form, read)
}
