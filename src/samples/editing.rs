//! Naming, exporting, deleting and restoring games, and adding and forgetting collections.

use std::sync::Arc;

use super::SamplesScreen;
use super::list::Listing;
use super::open::{Opened, Opener};
use super::own_games::OwnGame;
use super::row::Row;
use crate::plugin::{Export, GameEntry, files};
use crate::screen::{Context, DialogResult};
use crate::store::{CollectionFile, SavedGame};
use crate::text::{FileError, Tone, words};
use crate::ui::Form;

const MAX_NAME_CHARACTERS: usize = 200;

/// What can be brought back.
pub enum Removed {
    Game(SavedGame),
    Collection(CollectionFile),
}

pub fn own_game(screen: &SamplesScreen) -> Option<&OwnGame> {
    let (library, selected) = screen.browser.library().filter(|_| screen.playback.is_none())?;
    library.own_game(selected)
}

pub fn collection(screen: &SamplesScreen) -> Option<&CollectionFile> {
    let (library, selected) = screen.browser.library().filter(|_| screen.playback.is_none())?;
    library.collection(selected)
}

pub fn can_export(screen: &SamplesScreen) -> bool {
    let list = screen.browser.list();
    screen.playback.is_none()
        && matches!(list.row(list.selected), Some(Row::Own(_) | Row::Collected { .. }))
}

/// Shows how an action ended, and the library as it now is.
fn finish(screen: &mut SamplesScreen, outcome: Result<String, impl ToString>, cx: &mut Context) {
    match outcome {
        Ok(done) => cx.notify(Tone::Good, done),
        Err(reason) => cx.notify(Tone::Warning, reason.to_string()),
    }
    screen.browser.refresh(cx);
}

pub fn ask_for_name(screen: &mut SamplesScreen, cx: &mut Context) {
    let Some(own) = own_game(screen) else { return };
    let (saved, mut form) = (own.saved.clone(), Form::new("Name this game", "keep"));
    let name = form.add_text("Name", own.name.as_deref().unwrap_or_default(), "");
    let name = name.note("An empty name is removed.").id();
    cx.open_form(form, move |screen: &mut SamplesScreen, answers, cx| {
        let name = answers.get(&name);
        if name.chars().count() > MAX_NAME_CHARACTERS {
            return Err(format!("A name holds {MAX_NAME_CHARACTERS} characters.").into());
        }
        cx.store.name_game(&saved, &name)?;
        screen.browser.refresh(cx);
        Ok(())
    });
}

pub fn delete(screen: &mut SamplesScreen, cx: &mut Context) {
    let Some(own) = own_game(screen) else { return };
    let what = own.name.clone().unwrap_or_else(|| format!("the game of {}", own.saved.label()));
    let outcome = cx.store.delete_game(&own.saved).map(|deleted| {
        screen.removed.push(Removed::Game(deleted));
        format!("Deleted {what}. Press u to bring it back; later, v shows deleted games.")
    });
    finish(screen, outcome, cx);
}

pub fn forget(screen: &mut SamplesScreen, cx: &mut Context) {
    let Some(file) = collection(screen).cloned() else { return };
    let outcome = cx.store.forget_collection(&file.path).map(|()| {
        cx.collections.remove(Some(&file.path));
        screen.removed.push(Removed::Collection(file));
        "The collection is forgotten, and its file is left as it is. Press u to undo that.".into()
    });
    finish(screen, outcome, cx);
}

/// Restores the selected game if it is a deleted one, or else what was removed last.
pub fn undo(screen: &mut SamplesScreen, cx: &mut Context) {
    let selected = own_game(screen).filter(|own| own.is_deleted).map(|own| own.saved.clone());
    screen
        .removed
        .retain(|it| !matches!(it, Removed::Game(game) if Some(game) == selected.as_ref()));
    match selected.map(Removed::Game).or_else(|| screen.removed.pop()) {
        Some(Removed::Game(deleted)) => {
            let restored = cx.store.restore_game(&deleted);
            let outcome = restored.map(|game| format!("The game of {} is back.", game.label()));
            finish(screen, outcome, cx);
        }
        Some(Removed::Collection(file)) => {
            let outcome = cx.store.add_collections(&[file]);
            finish(screen, outcome.map(|()| "The collection is back.".to_owned()), cx);
        }
        None => {}
    }
}

/// Remembers every collection in the folder in view.
pub fn add_folder(screen: &mut SamplesScreen, cx: &mut Context) -> DialogResult {
    let Listing::Folder(folder, found) = &screen.browser.list().listing else { return Ok(()) };
    let files = found.iter().map(|&index| &folder.entries[index]).filter(|entry| entry.is_file);
    let paths = files.map(|entry| entry.path.clone()).collect();
    let (name, opener) = (folder.name.clone(), Opener::new(screen.games, cx));
    let find = move |progress: &_| opener.find_collections(paths, progress);
    cx.load_file(screen, &name, find, |screen, found, cx| {
        if found.is_empty() {
            return Err("No file here holds several games.".into());
        }
        cx.store.add_collections(&found)?;
        let added = words::count(found.len(), "collection", "collections");
        cx.notify(Tone::Good, format!("Added {added}."));
        screen.browser.leave();
        screen.browser.refresh(cx);
        screen.browser.select_by(isize::MIN);
        Ok(())
    })
}

pub fn export(screen: &mut SamplesScreen, cx: &mut Context) -> DialogResult {
    let Some(target) = screen.browser.list().target() else { return Ok(()) };
    let given = own_game(screen).and_then(|own| own.name.clone());
    let (name, opener) = (target.name(), Opener::new(screen.games, cx));
    let write = move |progress: &_| -> Result<_, FileError> {
        let Opened::Replay(entry, replay) = opener.open(target, progress)? else { return Ok(None) };
        Ok(Some((entry, (entry.exports)(replay.script())?)))
    };
    cx.load_file(screen, &name, write, move |_, written, cx| {
        if let Some((entry, exports)) = written? {
            ask_where(entry, given.as_deref(), exports.into(), cx);
        }
        Ok(())
    })
}

fn ask_where(entry: &GameEntry, name: Option<&str>, exports: Arc<[Export]>, cx: &mut Context) {
    let words = name.unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).take(8).collect::<Vec<_>>().join("-");
    let extensions: Vec<_> = exports.iter().map(|export| export.extension).collect();
    let stem = files::unused_name(if stem.is_empty() { entry.id } else { &stem }, &extensions);
    let mut form = Form::new("Export the game", "write");
    let format = form.add_choice("Format", 0..exports.len(), 0, |&at| exports[at].format).id();
    let file = form.add_path("File", &stem, "");
    let file = file.note("A name without an ending gets that of the format.").id();
    cx.open_form(form, move |screen: &mut SamplesScreen, answers, cx| {
        let (chosen, mut path) = (&exports[answers.get(&format)], words::path(&answers.get(&file)));
        if path.extension().is_none() && !path.to_string_lossy().ends_with(std::path::is_separator)
        {
            path.set_extension(chosen.extension);
        }
        let ending = path.extension().unwrap_or_default();
        let is_named = |export: &&Export| ending.eq_ignore_ascii_case(export.extension);
        let export = [chosen].into_iter().chain(&*exports).find(is_named).unwrap_or(chosen);
        Ok(files::export(screen, path, export.text.clone(), cx)?)
    });
}
