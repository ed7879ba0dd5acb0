//! The new-game dialog, which fills in a `new` command.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::WarzoneScreen;
use super::portrait::Portrait;
use super::seating::describe;
use crate::app::Context;
use crate::games::warzone::atlas::Scene;
use crate::games::warzone::engine::Engine;
use crate::games::warzone::map::{self, Draft, Map, Strictness};
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::games::warzone::runner::CommandRunner;
use crate::session::{Note, Tone, words};
use crate::ui::{Answers, Form, Painter, centred};

const MAP: &str = "Map";
const FILE: &str = "Or a file";
const RIVALS: [&str; MAX_PLAYERS - 1] = ["Rival 1", "Rival 2", "Rival 3", "Rival 4", "Rival 5"];
const FIRST_ADVICE: &str =
    "One army takes an empty territory, so spread yours out. Press t for hints.";
const NOBODY: &str = "none";
/// A larger file is not read until Enter, as reading it would hold up the typing.
const MAX_PREVIEWED_BYTES: u64 = 1 << 18;

/// Opens the dialog, set as for the present game.
pub fn ask(screen: &mut WarzoneScreen, cx: &mut Context) {
    let (engine, names) = (screen.engine(), map::bundled_names());
    let present = names.iter().position(|&name| name == engine.map_name()).unwrap_or(0);
    let rivals = match engine.dealt_game() {
        Some(table) => table.seats.ids().skip(1).map(|id| table.seats[id].control).collect(),
        None => vec![Control::OPPONENT],
    };
    // One step to the right of an empty seat is the usual opponent, and one to the left a human.
    let computers = Control::all().filter(|&control| control != Control::Human);
    let seats: Vec<_> =
        [None].into_iter().chain(computers.chain([Control::Human]).map(Some)).collect();

    let mut form = Form::new("New game", "start")
        .choice(MAP, names, present)
        .note("The present game stays among your saved games.");
    for (place, label) in RIVALS.into_iter().enumerate() {
        let chosen = seats.iter().position(|seat| seat.as_ref() == rivals.get(place)).unwrap_or(0);
        form = form
            .choice(label, seats.iter().map(|seat| seat.map_or(NOBODY, Control::name)), chosen)
            .notes(seats.iter().map(|seat| seat.map_or("An empty seat.", describe)));
    }
    let form =
        form.path(FILE, "", "path").note("A Conquest or Domination map, in place of those above.");
    let mut preview = Preview::default();
    cx.ask(form.preview(move |answers, painter, area| preview.draw(answers, painter, area)), start);
}

fn start(screen: &mut WarzoneScreen, answers: &Answers, cx: &mut Context) -> Result<(), String> {
    let map = match answers.text(FILE) {
        "" => answers.text(MAP).to_owned(),
        file => format!("{file} --lenient"),
    };
    let rivals: Vec<_> = RIVALS
        .map(|label| answers.text(label))
        .into_iter()
        .filter(|&name| name != NOBODY)
        .collect();
    if rivals.is_empty() {
        return Err("Choose at least one rival.".to_owned());
    }
    let command = format!("new {map} {} {}", Control::Human.name(), rivals.join(" "));

    let mut runner = CommandRunner::new(cx.seed(), None);
    let reply = runner.run(&command).map_err(|refusal| {
        // The last line lists commands, which are of no use in a dialog.
        let lines: Vec<_> = refusal.lines().map(str::trim).collect();
        lines[..lines.len().saturating_sub(1).min(2)].join(" ")
    })?;
    screen.runner = runner;
    screen.console.focused = false;
    let notes = reply.notes.into_iter().filter(|note| !Engine::names_an_edge(note));
    let advice = Note::new(Tone::Good, FIRST_ADVICE);
    screen
        .show_opened([Note::new(Tone::Echo, command)].into_iter().chain(notes).chain([advice]), cx);
    Ok(())
}

/// A bundled map or a file, if it can be played.
pub fn load(typed: &str) -> Result<Arc<Map>, String> {
    let draft = map::find(typed, &words::path(typed)).and_then(|text| Draft::parse(&text));
    let validated = draft.map_err(|error| error.cause)?.validate(Strictness::Lenient);
    validated.map(|(map, _)| Arc::new(map)).map_err(|problems| problems[0].to_string())
}

#[derive(Default)]
struct Preview {
    /// What was last asked for, and what came of reading it.
    loaded: Option<(String, Result<Arc<Map>, String>)>,
    portrait: Portrait,
}

impl Preview {
    fn draw(&mut self, answers: &Answers, painter: &mut Painter<'_>, area: Rect) {
        let wanted =
            Some(answers.text(FILE)).filter(|file| !file.is_empty()).unwrap_or(answers.text(MAP));
        let kept = self.loaded.take().filter(|(name, _)| name == wanted);
        let (_, map) =
            self.loaded.insert(kept.unwrap_or_else(|| (wanted.to_owned(), glance_at(wanted))));
        let map = match map {
            Ok(map) => map,
            Err(cause) => {
                painter.paragraph(centred(area, area.width, 3), cause, painter.theme.muted);
                return;
            }
        };
        let [picture, caption] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        self.portrait.draw(painter, picture, map, &Scene::default());
        let territories = words::count(map.len(), "territory", "territories");
        let continents = words::count(map.continents().len(), "continent", "continents");
        painter.middle(caption, format!("{territories} in {continents}"));
    }
}

/// Reads only small, plain files, since every path is tried as it is typed.
fn glance_at(typed: &str) -> Result<Arc<Map>, String> {
    match std::fs::metadata(words::path(typed)) {
        _ if map::bundled_names().contains(&typed) => load(typed),
        Ok(file) if file.is_file() && file.len() <= MAX_PREVIEWED_BYTES => load(typed),
        Ok(file) if file.is_file() => Err("This file is too large for a preview.".to_owned()),
        _ => Err("The map shows here once the path names a file.".to_owned()),
    }
}
