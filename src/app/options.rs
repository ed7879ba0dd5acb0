//! The options dialog: the screen's own fields, and under them those of every tab.

use crate::runtime::Audio;
use crate::screen::{Appearance, BoundScreen, Context, DialogResult, OnAccept};
use crate::text::Tone;
use crate::ui::{FieldId, Form, ThemeName};

/// The open dialog, and how to read its answers.
pub struct OptionsDialog {
    pub form: Form,
    apply_to_screen: Option<OnAccept>,
    theme: FieldId<ThemeName>,
    ascii: FieldId<bool>,
    /// The switch and the player, which a guest lacks.
    sound: Option<(FieldId<bool>, FieldId<String>)>,
}

impl OptionsDialog {
    pub fn new(title: &str, screen: &BoundScreen, cx: &mut Context) -> Self {
        let mut form = Form::new(format!("{title} options"), "apply");
        let apply_to_screen = screen.options(&mut form);
        let present = Appearance::load(&mut cx.settings);
        form.add_heading(if cx.is_guest() { "Your screen" } else { "Every tab" });
        let theme = form
            .add_choice("Theme", ThemeName::ALL, present.theme, |name| name.label())
            .note(match cx.overrides.no_colour {
                true => "NO_COLOR is set, so this run is monochrome.",
                false => "\"terminal\" and \"colour-blind\" keep your own background; \"dark\" and \"light\" paint theirs.",
            })
            .id();
        let ascii = form
            .add_switch("ASCII only", present.ascii)
            .note(match cx.overrides.ascii {
                true => "--ascii was given, so this run is ASCII only.",
                false => "For a font or a terminal without line drawing.",
            })
            .id();
        let sound = cx.audio.as_ref().map(|audio| add_sound(&mut form, &present, audio));
        Self { form, apply_to_screen, theme, ascii, sound }
    }

    /// What the shared fields say now.
    pub fn appearance(&self) -> Appearance {
        let answers = self.form.answers();
        let sound = self.sound.as_ref().map(|(on, player)| (answers.get(on), answers.get(player)));
        let (sound, sound_player) = sound.unwrap_or_default();
        let (theme, ascii) = (answers.get(&self.theme), answers.get(&self.ascii));
        Appearance { theme, ascii, sound, sound_player }
    }

    pub fn apply(&self, screen: &mut BoundScreen, cx: &mut Context) -> DialogResult {
        if let Some(apply) = &self.apply_to_screen {
            apply.run(screen.as_any(), self.form.answers(), cx)?;
        }
        cx.set_appearance(&self.appearance());
        Ok(())
    }
}

fn add_sound(
    form: &mut Form,
    present: &Appearance,
    audio: &Audio,
) -> (FieldId<bool>, FieldId<String>) {
    let status = audio.status();
    let sound = form
        .add_switch("Sound", present.sound)
        .note(status.map_or_else(ToString::to_string, |name| format!("Played through {name}.")))
        .id();
    let player = form
        .add_path("Sound player", &present.sound_player, "automatic")
        .note("A command that plays the WAV file given as its last argument, or in place of {}.")
        .id();
    (sound, player)
}

pub fn toggle_mute(cx: &mut Context) {
    let mut appearance = Appearance::load(&mut cx.settings);
    appearance.sound = !appearance.sound;
    cx.set_appearance(&appearance);
    let Some(audio) = &cx.audio else { return };
    let message = match (appearance.sound, audio.status()) {
        (false, _) => "Sound is off.".to_owned(),
        (true, Ok(_)) => "Sound is on.".to_owned(),
        (true, Err(why)) => format!("Sound is on. {why}"),
    };
    cx.notify(Tone::Plain, message);
}
