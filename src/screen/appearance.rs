//! The settings that all tabs share: theme, glyphs and sound.

use serde::{Deserialize, Serialize};

use crate::runtime::Audio;
use crate::store::Settings;
use crate::ui::{Overrides, Theme, ThemeName};

const SECTION: &str = "app";

/// The `[app]` section of the settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    pub theme: ThemeName,
    pub ascii: bool,
    pub sound: bool,
    pub sound_player: String,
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

    pub(super) fn save(&self, settings: &mut Settings) {
        settings.set(SECTION, self);
    }

    pub fn theme(&self, overrides: Overrides) -> Theme {
        let name = if overrides.no_colour { ThemeName::Monochrome } else { self.theme };
        let mut theme = Theme::new(name, self.ascii || overrides.ascii);
        theme.depth = overrides.depth;
        theme
    }

    pub fn audio(&self) -> Audio {
        Audio::new(&self.sound_player, !self.sound)
    }
}
