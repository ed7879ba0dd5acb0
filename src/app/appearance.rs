//! The options that all tabs share: theme, glyphs and sound.

use serde::{Deserialize, Serialize};

use super::Context;
use crate::runtime::Audio;
use crate::session::Tone;
use crate::store::Settings;
use crate::ui::{Answers, Form, Theme, ThemeName};

const SECTION: &str = "app";
const THEME: &str = "Theme";
const ASCII: &str = "ASCII only";
const SOUND: &str = "Sound";
const PLAYER: &str = "Sound player";

/// What the command line and the environment insist on, for this run only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub ascii: bool,
    pub no_colour: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Appearance {
    theme: ThemeName,
    ascii: bool,
    sound: bool,
    sound_player: String,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { theme: ThemeName::default(), ascii: false, sound: true, sound_player: String::new() }
    }
}

impl Appearance {
    pub fn load(settings: &mut Settings) -> Self {
        settings.get(SECTION)
    }

    pub fn from_answers(answers: &Answers) -> Self {
        Self {
            theme: ThemeName::ALL[answers.choice(THEME)],
            ascii: answers.switch(ASCII),
            sound: answers.switch(SOUND),
            sound_player: answers.text(PLAYER).to_owned(),
        }
    }

    pub fn theme(&self, overrides: Overrides) -> Theme {
        let name = if overrides.no_colour { ThemeName::Monochrome } else { self.theme };
        Theme::new(name, self.ascii || overrides.ascii)
    }

    pub fn audio(&self) -> Audio {
        Audio::new(&self.sound_player, !self.sound)
    }

    pub fn add_fields(&self, form: Form, cx: &Context) -> Form {
        let theme = ThemeName::ALL.iter().position(|&name| name == self.theme).unwrap_or(0);
        let sound = cx
            .audio
            .status()
            .map_or_else(ToString::to_string, |player| format!("Played through {player}."));
        form.choice(THEME, ThemeName::ALL.map(ThemeName::label), theme)
            .note(match cx.overrides.no_colour {
                true => "NO_COLOR is set, so this run is monochrome.",
                false => "\"terminal\" and \"colour-blind\" keep your own background; \"dark\" and \"light\" paint theirs.",
            })
            .switch(ASCII, self.ascii)
            .note(match cx.overrides.ascii {
                true => "--ascii was given, so this run is ASCII only.",
                false => "For a font or a terminal without line drawing.",
            })
            .switch(SOUND, self.sound)
            .note(sound)
            .path(PLAYER, &self.sound_player, "automatic")
            .note("A command that plays the WAV file given as its last argument, or in place of {}.")
    }

    pub fn apply(&self, cx: &mut Context) {
        cx.settings.set(SECTION, self);
        (cx.theme, cx.audio) = (self.theme(cx.overrides), self.audio());
    }
}

/// The sound that the settings ask for, for a command that plays without a screen.
pub fn audio(settings: &mut Settings) -> Audio {
    Appearance::load(settings).audio()
}

pub(super) fn toggle_mute(cx: &mut Context) {
    let mut appearance = Appearance::load(&mut cx.settings);
    appearance.sound = !appearance.sound;
    appearance.apply(cx);
    let message = match (appearance.sound, cx.audio.status()) {
        (false, _) => "Sound is off.".to_owned(),
        (true, Ok(_)) => "Sound is on.".to_owned(),
        (true, Err(why)) => format!("Sound is on. {why}"),
    };
    cx.notify(Tone::Plain, message);
}
