//! The dialogs of a table, which are the same for every game.

mod chat;
mod invite;
mod seats;

use ratatui::layout::Rect;

pub use invite::Hosting;
pub use seats::Invitations;

use super::member::Member;
use crate::runtime::Input;
use crate::screen::{Context, OnAccept, TablePlan};
use crate::session::Seat;
use crate::ui::{Form, Hint, Painter};
use chat::ChatDialog;
use invite::InviteDialog;
use seats::SeatsDialog;

/// A dialog that takes the input until it closes.
pub enum TableDialog {
    Invite(Box<InviteDialog>),
    Seats(SeatsDialog),
    Chat(ChatDialog),
}

/// What a dialog asks of the application.
pub enum Action {
    Close,
    /// The dialog stays open, for [`TableDialog::refuse`].
    Host(Box<Hosting>),
    Copy(String),
    Chat,
    Rename,
    Resign(Seat),
    HandOver(Seat),
    CloseTable,
}

impl TableDialog {
    /// Asks where to listen for the friends of `plan`.
    pub fn invite(plan: TablePlan, cx: &mut Context) -> Self {
        Self::Invite(Box::new(InviteDialog::new(plan, cx)))
    }

    /// Lists the seats. Only the host has `invitations`.
    pub fn seats(member: Member, invitations: Option<Invitations>) -> Self {
        Self::Seats(SeatsDialog::new(member, invitations))
    }

    pub fn chat(member: Member) -> Self {
        Self::Chat(ChatDialog::new(member))
    }

    /// Says why the table could not be opened.
    pub fn refuse(&mut self, reason: String) {
        if let Self::Invite(dialog) = self {
            dialog.form.refuse(reason);
        }
    }

    pub fn is_typing(&self) -> bool {
        match self {
            Self::Invite(dialog) => dialog.form.is_typing(),
            Self::Seats(_) => false,
            Self::Chat(_) => true,
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Invite(dialog) => dialog.form.hints(),
            Self::Seats(dialog) => dialog.hints(),
            Self::Chat(_) => ChatDialog::hints(),
        }
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Action> {
        match self {
            Self::Invite(dialog) => dialog.input(input, cx),
            Self::Seats(dialog) => dialog.input(input),
            Self::Chat(dialog) => dialog.input(input),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match self {
            Self::Invite(dialog) => dialog.form.draw(painter, area),
            Self::Seats(dialog) => dialog.draw(painter, area),
            Self::Chat(dialog) => dialog.draw(painter, area),
        }
    }
}

/// Asks what a person wants to be called.
pub fn name_form(member: Member) -> (Form, OnAccept) {
    let title = if member.has_name() { "Your name" } else { "Welcome to the table" };
    let mut form = Form::new(title, "go on");
    let note = format!("Enter alone keeps the name {}.", member.name());
    let name = form.add_text("Your name", "", "").note(note).id();
    (form, OnAccept::without_screen(move |answers, _| Ok(member.rename(&answers.get(&name))?)))
}
