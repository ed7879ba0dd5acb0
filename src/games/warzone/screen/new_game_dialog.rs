//! The new-game dialog, which fills in a `new` command.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::players_dialog::describe;
use super::preview::{MapPreview, PreviewError, load};
use crate::games::warzone::engine::{Engine, Event, Refusal, View};
use crate::games::warzone::map::{self, Map, Strictness};
use crate::games::warzone::notation::{Command, NewGame};
use crate::games::warzone::players::Control;
use crate::games::warzone::renderer::Scene;
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::session::{Notation, Session};
use crate::text::{Note, Tone, words};
use crate::ui::{Answers, FieldId, Form, Painter, centred};

const FIRST_ADVICE: &str =
    "One army takes an empty territory, so spread yours out. Press t for hints.";
/// How many lines of a refusal the dialog has room for.
const REFUSAL_LINES: usize = 2;

/// Why the dialog starts no game.
#[derive(Debug, thiserror::Error)]
pub enum NewGameError {
    #[error("Choose at least one rival.")]
    NoRival,
    #[error("{}", shortened(.0))]
    Refused(#[from] Refusal),
}

fn shortened(refusal: &Refusal) -> String {
    let cause = refusal.cause.to_string();
    Vec::from_iter(cause.lines().take(REFUSAL_LINES).map(str::trim)).join(" ")
}

/// The fields of the dialog.
#[derive(Clone)]
pub struct NewGameDialog {
    map: FieldId<&'static str>,
    rivals: Vec<FieldId<Option<Control>>>,
    file: FieldId<String>,
}

impl NewGameDialog {
    /// The dialog, filled in as for the present game.
    pub fn new(view: View<'_>) -> (Form, Self) {
        let mut form = Form::new("New game", "start");
        let names = map::bundled_names();
        let present =
            names.iter().copied().find(|&name| name == view.map_name()).unwrap_or(names[0]);
        let map = form.add_choice("Map", names, present, |&name| name);
        let map = map.note("The present game stays among your saved games.").id();

        let present = match view.game().map(|game| game.players()) {
            Some(players) => players.ids().skip(1).map(|id| players[id].control).collect(),
            None => vec![Control::OPPONENT],
        };
        // One step to the right of an empty seat is the usual opponent, and one to the left a human.
        let computers = Control::all().filter(|&control| control != Control::Human);
        let choices: Vec<_> =
            [None].into_iter().chain(computers.chain([Control::Human]).map(Some)).collect();
        let rivals = (1..MAX_PLAYERS).map(|number| {
            let (label, chosen) = (format!("Rival {number}"), present.get(number - 1).copied());
            form.add_choice(&label, choices.clone(), chosen, |choice| {
                choice.map_or("none", Control::name)
            })
            .notes(choices.iter().map(|choice| choice.map_or("An empty seat.", describe)))
            .id()
        });
        let rivals = rivals.collect();
        let file = form.add_path("Or a file", "", "path");
        let file = file.note("A Conquest or Domination map, in place of those above.").id();

        let dialog = Self { map, rivals, file };
        let (fields, mut preview) = (dialog.clone(), Preview::default());
        form.set_preview(move |answers, painter, area| {
            preview.draw(&fields.map(answers).0, painter, area)
        });
        (form, dialog)
    }

    /// The file if one is named, whose small faults are forgiven, or else the bundled map.
    fn map(&self, answers: &Answers) -> (String, Strictness) {
        match answers.get(&self.file) {
            file if file.is_empty() => (answers.get(&self.map).to_owned(), Strictness::Strict),
            file => (file, Strictness::Lenient),
        }
    }

    pub fn check(&self, answers: &Answers) -> Result<(), NewGameError> {
        let has_rival = self.rivals.iter().any(|rival| answers.get(rival).is_some());
        if has_rival { Ok(()) } else { Err(NewGameError::NoRival) }
    }

    /// Starts the chosen game in an empty `session`, and returns what the console shows of that.
    pub fn start(
        &self,
        answers: &Answers,
        session: &mut Session<Engine>,
    ) -> Result<Vec<Note>, NewGameError> {
        let mut controls = vec![Control::Human];
        controls.extend(self.rivals.iter().filter_map(|rival| answers.get(rival)));
        let (map, strictness) = self.map(answers);
        let players = controls.into_iter().map(Into::into).collect();
        let rules = Default::default();
        let line = session.game().spell(&Command::New(NewGame { map, strictness, players, rules }));
        // Played as its line, since a path that ends in a strategy's name would replay differently.
        let mut events = session.play_line(&line)?.events;
        events.retain(|event| !matches!(event, Event::EdgeTaken { .. }));
        let mut notes = vec![Note::new(Tone::Echo, line)];
        notes.extend(session.game().word_all(&events));
        notes.push(Note::new(Tone::Good, FIRST_ADVICE));
        Ok(notes)
    }
}

#[derive(Default)]
struct Preview {
    /// What was last asked for, and what came of reading it.
    loaded: Option<(String, Result<Arc<Map>, PreviewError>)>,
    preview: MapPreview,
}

impl Preview {
    fn draw(&mut self, wanted: &str, painter: &mut Painter<'_>, area: Rect) {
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
