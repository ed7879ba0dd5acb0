//! Writing a game to a file for other programs.

use std::path::PathBuf;

use crate::plugin::files;
use crate::screen::{Context, Screen};
use crate::text::{Tone, words};
use crate::ui::Form;

/// One way to write the game on the screen `S`.
pub struct ExportFormat<S> {
    pub name: &'static str,
    pub extension: &'static str,
    pub write: fn(&S) -> String,
}

/// The dialog that asks where to write the game on the screen `S`.
pub struct ExportDialog<S: 'static> {
    pub title: &'static str,
    /// The suggested name of the file, without its extension.
    pub stem: &'static str,
    /// The moves in one line, to be copied from the dialog.
    pub move_string: fn(&S) -> String,
    pub plain: ExportFormat<S>,
    /// The formats that a file's extension selects, whichever was chosen.
    pub others: &'static [ExportFormat<S>],
}

impl<S: Screen> ExportDialog<S> {
    pub fn show(self, screen: &S, cx: &mut Context) {
        let moves = (self.move_string)(screen);
        if cx.is_guest() {
            return cx.notify(Tone::Plain, format!("The moves: {moves}"));
        }
        let mut form = Form::new(self.title, "write");
        let extensions: Vec<_> = self.formats().map(|format| format.extension).collect();
        let stem = files::unused_name(self.stem, &extensions);
        let (choice, file) = if self.others.is_empty() {
            let name = format!("{stem}.{}", self.plain.extension);
            (None, form.add_path("File", &name, "").note(moves).id())
        } else {
            let names: Vec<_> = self.formats().map(|format| format.name).collect();
            let choice = form.add_choice("Format", names, self.plain.name, |&name| name);
            let choice = choice.note(moves).id();
            let note = "A name without an ending gets that of the format.";
            (Some(choice), form.add_path("File", &stem, "").note(note).id())
        };
        cx.open_form(form, move |screen: &mut S, answers, cx| {
            let path = words::path(&answers.get(&file));
            let (path, format) = match &choice {
                Some(choice) => self.resolve(path, answers.get(choice)),
                None => (path, &self.plain),
            };
            let text = (format.write)(screen);
            Ok(files::export(screen, path, text, cx)?)
        });
    }

    fn formats(&self) -> impl Iterator<Item = &ExportFormat<S>> {
        [&self.plain].into_iter().chain(self.others)
    }

    /// The file to write and its format, given the name of the `chosen` format.
    fn resolve(&self, mut path: PathBuf, chosen: &str) -> (PathBuf, &ExportFormat<S>) {
        let chosen = self.formats().find(|format| format.name == chosen).unwrap_or(&self.plain);
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.extension().is_none() && !is_folder {
            path.set_extension(chosen.extension);
        }
        let extension = path.extension().unwrap_or_default();
        let named =
            self.others.iter().find(|other| extension.eq_ignore_ascii_case(other.extension));
        (path, named.unwrap_or(chosen))
    }
}
