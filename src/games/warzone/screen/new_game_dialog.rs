//! The new-game dialog, which fills in a `new` command.

mod player_fields;
mod rule_fields;

use std::sync::Arc;

use ratatui::layout::Rect;

use super::preferences::{Preferences, SeatChoice, StoredRules};
use super::preview::{MapPreview, PreviewError, draw_error, load};
use crate::games::warzone::engine::{EmptySetup, Engine, Event, Refusal};
use crate::games::warzone::map::{self, Map};
use crate::games::warzone::notation::Command;
use crate::games::warzone::players::PlayerError;
use crate::games::warzone::rules::{Rules, Start};
use crate::screen::TablePlan;
use crate::session::{Notation, Seat, Session, Viewer};
use crate::text::{Note, Tone, words};
use crate::ui::{Answers, FieldId, Form, Painter};
use player_fields::PlayerFields;
use rule_fields::RuleFields;

const EMPTY_BOARD_ADVICE: &str =
    "One army takes an empty territory, so spread yours out. Press t for hints.";
/// How many lines of a refusal the dialog has room for.
const REFUSAL_LINES: usize = 2;

/// Why the dialog starts no game.
#[derive(Debug, thiserror::Error)]
pub enum NewGameError {
    #[error(transparent)]
    Player(PlayerError),
    #[error("{}", shortened(.0))]
    Refused(#[from] Refusal),
}

fn shortened(refusal: &Refusal) -> String {
    let cause = refusal.cause.to_string();
    Vec::from_iter(cause.lines().take(REFUSAL_LINES).map(str::trim)).join(" ")
}

/// The fields of the dialog.
pub struct NewGameDialog {
    map: FieldId<String>,
    browse: FieldId<bool>,
    players: PlayerFields,
    rules: RuleFields,
}

impl NewGameDialog {
    pub fn new(preferences: &Preferences) -> (Form, Self) {
        let mut form = Form::new("New game", "start");
        let mut maps = Vec::from_iter(map::bundled_names().into_iter().map(str::to_owned));
        if !maps.contains(&preferences.map) {
            maps.push(preferences.map.clone());
        }
        let stem = |name: &String| {
            words::path(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let map = form.add_choice("Map", maps, preferences.map.clone(), stem);
        let map = map.note("Enter starts. The present game stays among your saved games.").id();
        let browse = form.add_button("Browse maps…");
        let browse = browse.note("The bundled maps, your own, and those in any folder.").id();
        let players = PlayerFields::add(&mut form, preferences);
        let rules = RuleFields::add(&mut form, preferences.rules.0);

        let (chosen, mut preview) = (map.clone(), Preview::default());
        form.set_preview(move |answers, painter, area| {
            preview.draw(&answers.get(&chosen), painter, area)
        });
        (form, Self { map, browse, players, rules })
    }

    /// Whether the dialog was left for the map browser.
    pub fn wants_browser(&self, answers: &Answers) -> bool {
        answers.get(&self.browse)
    }

    pub fn read(&self, answers: &Answers) -> Preferences {
        let rules = Rules { teams: self.players.teams(answers), ..self.rules.read(answers) };
        Preferences {
            map: answers.get(&self.map),
            name: self.players.name(answers),
            is_onlooker: self.players.is_onlooker(answers),
            others: self.players.others(answers),
            turn_time: self.players.turn_time(answers),
            rules: StoredRules(rules),
        }
    }
}

/// Starts the chosen game in an empty `session`, and returns what the console shows of that.
pub fn start(
    chosen: &Preferences,
    session: &mut Session<Engine>,
) -> Result<Vec<Note>, NewGameError> {
    let game = chosen.new_game();
    // A quote would end the name in the command, and the rest be taken for a map.
    if game.players.iter().flat_map(|player| &player.name).any(|name| name.contains('"')) {
        return Err(NewGameError::Player(PlayerError::BadName));
    }
    let line = session.game().spell(&Command::New(game));
    // Played as its line, since a path that ends in a strategy's name would replay differently.
    let mut events = session.play_line(&line)?.events;
    events.retain(|event| !matches!(event, Event::EdgeTaken { .. }));
    let mut notes = vec![Note::new(Tone::Echo, line)];
    notes.extend(session.game().word_for(Viewer::Onlooker, &events));
    if chosen.rules.0.start == Start::Dealt && chosen.rules.0.start_armies == 0 {
        notes.push(Note::new(Tone::Good, EMPTY_BOARD_ADVICE));
    }
    Ok(notes)
}

/// The chosen game, dealt for a table.
pub fn table_plan(chosen: &Preferences, seed: u64) -> Result<TablePlan, NewGameError> {
    let mut session = Session::new(EmptySetup, seed);
    start(chosen, &mut session)?;
    if let seconds @ 1.. = chosen.turn_time.seconds {
        session.play(Seat::FIRST, &Command::TurnTime { seconds })?;
    }
    let first = if chosen.is_onlooker { SeatChoice::Friend } else { SeatChoice::Human };
    let seats_of = |wanted| {
        let choices = [first].into_iter().chain(chosen.others.iter().map(|other| other.choice));
        choices
            .enumerate()
            .filter(|&(_, choice)| choice == wanted)
            .map(|(seat, _)| Seat::new(seat))
            .collect()
    };
    Ok(TablePlan {
        record: session.record().clone(),
        host_seats: seats_of(SeatChoice::Human),
        guest_seats: seats_of(SeatChoice::Friend),
    })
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
        match map {
            Ok(map) => self.preview.draw_captioned(painter, area, map),
            Err(cause) => draw_error(painter, area, cause),
        }
    }
}
