//! The new-game dialog, which fills in a `new` command.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::players_dialog::describe;
use super::preview::{MapPreview, PreviewError, load};
use crate::games::warzone::engine::Engine;
use crate::games::warzone::map::{self, Map};
use crate::games::warzone::players::Control;
use crate::games::warzone::renderer::Scene;
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::text::words;
use crate::ui::{Answers, Form, Painter, centred};

const MAP: &str = "Map";
const FILE: &str = "Or a file";
const RIVALS: [&str; MAX_PLAYERS - 1] = ["Rival 1", "Rival 2", "Rival 3", "Rival 4", "Rival 5"];
pub const FIRST_ADVICE: &str =
    "One army takes an empty territory, so spread yours out. Press t for hints.";
const NOBODY: &str = "none";

/// The dialog, filled in as for the present game.
pub fn form(engine: &Engine) -> Form {
    let names = map::bundled_names();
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
    form.preview(move |answers, painter, area| preview.draw(answers, painter, area))
}

/// The `new` command that the answers stand for.
pub fn command(answers: &Answers) -> Result<String, String> {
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
    Ok(format!("new {map} {} {}", Control::Human.name(), rivals.join(" ")))
}

#[derive(Default)]
struct Preview {
    /// What was last asked for, and what came of reading it.
    loaded: Option<(String, Result<Arc<Map>, PreviewError>)>,
    preview: MapPreview,
}

impl Preview {
    fn draw(&mut self, answers: &Answers, painter: &mut Painter<'_>, area: Rect) {
        let wanted =
            Some(answers.text(FILE)).filter(|file| !file.is_empty()).unwrap_or(answers.text(MAP));
        let kept = self.loaded.take().filter(|(name, _)| name == wanted);
        let (_, map) =
            self.loaded.insert(kept.unwrap_or_else(|| (wanted.to_owned(), load(wanted))));
        let map = match map {
            Ok(map) => map,
            Err(cause) => {
                painter.paragraph(
                    centred(area, area.width, 3),
                    &cause.to_string(),
                    painter.theme.muted,
                );
                return;
            }
        };
        let [picture, caption] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        self.preview.draw(painter, picture, map, &Scene::default());
        let territories = words::count(map.len(), "territory", "territories");
        let continents = words::count(map.continents().len(), "continent", "continents");
        painter.middle(caption, format!("{territories} in {continents}"));
    }
}
