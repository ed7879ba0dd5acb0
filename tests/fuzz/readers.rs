//! Everything that reads what a stranger wrote, as functions of bytes that must never panic.
//!
//! They are compiled into the library for its own tests and for the fuzzer, and for nothing else.

use std::fs;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::App;
use crate::games::{self, othello, snake, warzone};
use crate::plugin::files;
use crate::runtime::{EventLoop, Program};
use crate::screen::{Context, StudyPurpose};
use crate::session::{Record, Script};
use crate::store::{CollectionFile, Store};
use crate::table::SavedTable;
use crate::text::Source;
use crate::ui::{Overrides, Painter, Theme, ThemeName};

/// Says whether the input was sound enough to get past the first checks.
pub type Reader = fn(&[u8]) -> bool;

/// Each has a folder of the same name in `seeds`.
pub const READERS: &[(&str, Reader)] = &[
    ("game", |file| play_games(file) > 0),
    ("map", map),
    ("stage", snake::read_stage),
    ("settings", settings),
    ("tables", tables),
    ("library", library),
    ("table-file", table_file),
    #[cfg(feature = "ssh")]
    ("terminal", terminal),
    ("host", othello::targets::host),
    ("guest", othello::targets::guest),
    ("gtp", othello::targets::gtp),
    ("nboard", othello::targets::nboard),
    ("bot", warzone::targets::bot),
    ("referee", warzone::targets::referee),
];

/// Whatever opens must draw, and its record must give the same game again. Returns the moves made.
fn play_games(file: &[u8]) -> usize {
    let source = Source::new("file", file.to_vec());
    let Ok(mut contents) = files::identify(&source, games::ALL) else { return 0 };
    let entry = contents.entry;
    let listed = contents.has_several().then(|| (entry.list)(&source)).flatten();
    for packed in listed.into_iter().flatten().filter(|game| game.script.is_none()) {
        (entry.replay)((entry.unpack)(&packed), 1).unwrap().play_on().unwrap();
    }
    let replays = contents.scripts().filter_map(|script| (entry.replay)(script, 1).ok());
    replays.fold(0, |moves, mut replay| {
        if let Some(open) = entry.review_hooks.and_then(|hooks| hooks.study)
            && replay.script().study.is_some()
        {
            let home = tempfile::tempdir().unwrap();
            let (store, waker) = (Store::at(home.path()), EventLoop::new().waker());
            let mut cx = Context::new(store, Overrides::default(), 1, waker);
            let mut study = open(replay.script(), StudyPurpose::Replay, &mut cx).unwrap();
            let area = Rect::new(0, 0, 80, 22);
            study.draw(&mut Painter::new(&mut Buffer::empty(area), cx.theme, cx.now), area);
        }
        replay.seek_with(usize::MAX, &Default::default()).unwrap();
        let length = file.len() as u16;
        let area = Rect::new(0, 0, length % 97, length % 31);
        let theme = Theme::new(ThemeName::Dark, length.is_multiple_of(2));
        replay.draw(&mut Painter::new(&mut Buffer::empty(area), theme, Instant::now()), area);

        let saved = Source::new("saved", replay.record().to_string().into_bytes());
        let record = Record::parse(saved.text().unwrap()).unwrap();
        let mut again = (entry.replay)(Script::recorded(record), 2).unwrap();
        again.play_on().unwrap();
        assert_eq!(again.summary(), replay.summary());
        moves + replay.record().moves().len()
    })
}

fn map(file: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("any.map");
    fs::write(&path, file).unwrap();
    let commands =
        "validatemap --lenient\naddplayer a expert\naddplayer b random\ngamestart\nwatch 2";
    play_games(format!("loadmap {}\n{commands}", path.display()).as_bytes()) == 6
}

/// Each tab draws one frame, which is too soon for a move or its sound.
fn settings(file: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), file).unwrap();
    let window = Rect::new(0, 0, 80, 24);
    let frames = games::ALL.iter().map(|entry| {
        let (store, waker) = (Store::at(home.path()), EventLoop::new().waker());
        let cx = Context::new(store, Overrides::default(), 1, waker);
        let mut app = App::new(cx, games::ALL, Some(entry.id), window.as_size());
        app.update(Instant::now(), window.as_size());
        let mut frame = Buffer::empty(window);
        app.draw(&mut frame);
        String::from_iter(frame.content.iter().map(|cell| cell.symbol()))
    });
    frames.filter(|frame| frame.contains("settings.toml")).count() == 0
}

/// A file of scores, solved puzzles or drills is added to, or else left exactly as it is.
fn tables(file: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    let taken = ["scores", "puzzles", "drills"].map(|folder| {
        let path = home.path().join(folder).join("game.txt");
        fs::create_dir(home.path().join(folder)).unwrap();
        fs::write(&path, file).unwrap();
        let is_taken = match folder {
            "scores" => store.add_score("game", "\u{e000} is no table yet", 9).is_ok(),
            "drills" => store.set_drill_streak("game", "\u{e000} is no drill yet", Some(1)).is_ok(),
            _ => store.add_solved_puzzle("game", "\u{e000} is no puzzle yet").is_ok(),
        };
        assert_eq!(fs::read(&path).unwrap() != file, is_taken);
        is_taken
    });
    taken.contains(&true)
}

/// The list of collections gains one and keeps the others, or else is left exactly as it is.
fn library(file: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    let (store, list) = (Store::at(home.path()), home.path().join("collections.txt"));
    fs::write(home.path().join("names.txt"), file).unwrap();
    fs::write(&list, file).unwrap();
    let new = CollectionFile { game: "othello".to_owned(), path: home.path().join("new\n.pgn") };
    let before = store.collections();
    assert_eq!(store.add_collections(std::slice::from_ref(&new)).is_ok(), before.is_ok());
    match &before {
        Ok(before) => {
            let after = store.collections().unwrap();
            assert_eq!((after.len(), after.last()), (before.len() + 1, Some(&new)));
        }
        Err(_) => assert_eq!(fs::read(&list).unwrap(), file),
    }
    before.is_ok() || store.game_names().is_ok()
}

/// Whatever is read is written in a form that reads the same.
fn table_file(file: &[u8]) -> bool {
    let parse = |bytes: Vec<u8>| SavedTable::parse(Source::new("table", bytes).text().ok()?).ok();
    let Some(written) = parse(file.to_vec()).map(|table| table.to_string()) else { return false };
    assert_eq!(parse(written.clone().into_bytes()).map(|table| table.to_string()), Some(written));
    true
}

/// Whatever came before, the end of a paste and a key bring the parser back.
#[cfg(feature = "ssh")]
fn terminal(bytes: &[u8]) -> bool {
    use crate::runtime::{Input, Key};

    let mut parser = crate::ssh::input::InputParser::default();
    let inputs = bytes.iter().filter_map(|&byte| parser.push(byte)).count();
    let last = b"\x1b[201~q".iter().filter_map(|&byte| parser.push(byte)).last();
    assert_eq!(last, Some(Input::Key(Key::char('q'))));
    inputs > 0
}
