//! The dialog that opens a table, and the `[friends]` section of the settings that it keeps.

use serde::{Deserialize, Serialize};

use super::Action;
use crate::runtime::Input;
use crate::screen::{Context, TablePlan};
use crate::table::roster::{NameError, read_name};
use crate::table::saved::{Address, DEFAULT_PORT};
use crate::text::clean;
use crate::ui::{FieldId, Form, FormEvent};

const SECTION: &str = "friends";

/// Everything that is chosen about a new table.
pub struct Hosting {
    pub plan: TablePlan,
    /// `None` if nobody sits at the host's machine.
    pub host_name: Option<String>,
    pub address: Address,
    pub allows_hints: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    name: String,
    port: u16,
    bind: String,
    hints: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { name: String::new(), port: DEFAULT_PORT, bind: String::new(), hints: false }
    }
}

#[derive(Debug, thiserror::Error)]
enum InviteError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("The port is a number up to 65535, such as {DEFAULT_PORT}.")]
    Port,
}

pub struct InviteDialog {
    pub form: Form,
    plan: TablePlan,
    name: FieldId<String>,
    port: FieldId<String>,
    bind: FieldId<String>,
    hints: FieldId<bool>,
}

impl InviteDialog {
    pub fn new(plan: TablePlan, cx: &mut Context) -> Self {
        let usual: Preferences = cx.settings.get(SECTION);
        let mut form = Form::new("Invite friends", "invite");
        let name = form
            .add_text("Your name", &clean(&usual.name), "Host")
            .note("Next you get an ssh command to send to each friend. They need nothing else.")
            .id();
        let port = form
            .add_text("Port", &usual.port.to_string(), "")
            .note("0 takes a free one. Behind a router, use a port that it forwards.")
            .id();
        let bind = form
            .add_text("Listen on", &clean(&usual.bind), "every interface")
            .note("One address of this machine, if the table is not for the whole network.")
            .id();
        let hints = form
            .add_switch("Hints", usual.hints)
            .note("Hints and analysis, for everyone or for nobody.")
            .id();
        Self { form, plan, name, port, bind, hints }
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Action> {
        if self.form.input(input)? == FormEvent::Cancelled {
            return Some(Action::Close);
        }
        match self.read() {
            Ok(chosen) => {
                cx.settings.set(SECTION, &chosen);
                let bind = Some(chosen.bind).filter(|bind| !bind.is_empty());
                Some(Action::Host(Box::new(Hosting {
                    plan: self.plan.clone(),
                    host_name: Some(chosen.name),
                    address: Address { port: chosen.port, bind },
                    allows_hints: chosen.hints,
                })))
            }
            Err(error) => {
                self.form.refuse(error.to_string());
                None
            }
        }
    }

    fn read(&self) -> Result<Preferences, InviteError> {
        let answers = self.form.answers();
        Ok(Preferences {
            name: read_name(&answers.get(&self.name))?,
            port: answers.get(&self.port).parse().or(Err(InviteError::Port))?,
            bind: answers.get(&self.bind).trim_matches(['[', ']']).to_owned(),
            hints: answers.get(&self.hints),
        })
    }
}
