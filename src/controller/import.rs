//! Opening a game that is typed, pasted or in a file.

use std::any::Any;

use crate::plugin::{GamePlugin, files};
use crate::screen::{Context, DialogResult};
use crate::session::Session;
use crate::text::{FileError, Source, Tone};
use crate::ui::Form;

/// The dialog that asks for a game to open on the screen `S`.
pub struct ImportDialog<S> {
    pub title: &'static str,
    pub label: &'static str,
    pub placeholder: &'static str,
    pub note: &'static str,
    /// Opens moves, the text of a game file, or a file by its name.
    pub open: fn(&mut S, &str, &mut Context) -> DialogResult,
}

impl<S: Any> ImportDialog<S> {
    pub fn show(self, cx: &mut Context) {
        let mut form = Form::new(self.title, "open");
        let text = form.add_path(self.label, "", self.placeholder).note(self.note).id();
        let open = self.open;
        cx.open_form(form, move |screen, answers, cx| open(screen, &answers.get(&text), cx));
    }

    /// Opens pasted text without the dialog, or else says why not. Returns whether it opened.
    pub fn paste(self, screen: &mut S, text: &str, cx: &mut Context) -> bool {
        let result = (self.open)(screen, text, cx);
        if let Err(error) = &result {
            cx.notify(Tone::Error, error.to_string());
        }
        result.is_ok()
    }
}

/// The first game of a file.
pub struct ImportedGame<G> {
    pub session: Session<G>,
    /// Whether the file holds other games too.
    pub has_more: bool,
    pub warning: Option<String>,
}

type ImportResult<G> = Result<ImportedGame<G>, FileError>;

/// Reads the first game of `source` on another thread, where `warning` also runs, and gives it
/// to `done`.
pub fn load_first_game<P: GamePlugin>(
    screen: &mut P::Screen,
    source: Source,
    warning: fn(&Source) -> Option<String>,
    done: fn(&mut P::Screen, ImportResult<P::Game>, &mut Context) -> DialogResult,
    cx: &mut Context,
) -> DialogResult {
    let name = source.name().to_owned();
    let read = move |_: &_| -> ImportResult<P::Game> {
        let (session, has_more) = files::first_game::<P>(&source)?;
        Ok(ImportedGame { session, has_more, warning: warning(&source) })
    };
    cx.load_file(screen, &name, read, done)
}
