//! Dialogs whose errors are still strings, until every game has typed ones.

use super::{Context, Screen};
use crate::session::LoadProgress;
use crate::ui::{Answers, Form};

impl Context {
    pub fn ask<S: Screen>(
        &mut self,
        form: Form,
        answered: fn(&mut S, &Answers, &mut Self) -> Result<(), String>,
    ) {
        self.open_form(form, move |screen, answers, cx| Ok(answered(screen, answers, cx)?));
    }

    pub fn load<S: Screen, T: Send + 'static>(
        &mut self,
        screen: &mut S,
        file: &str,
        work: impl FnOnce(&LoadProgress) -> T + Send + 'static,
        done: impl FnOnce(&mut S, T, &mut Self) -> Result<(), String> + Send + 'static,
    ) -> Result<(), String> {
        let done = |screen: &mut S, result, cx: &mut Self| Ok(done(screen, result, cx)?);
        self.load_file(screen, file, work, done).map_err(|error| error.to_string())
    }
}
