//! The dialogs that open a position and export the moves.

use super::super::{Connect, file};
use super::ConnectScreen;
use super::import::{self, Import, ImportError};
use crate::controller::{ExportDialog, ExportFormat, ImportDialog, load_first_game};
use crate::screen::{Context, DialogResult};
use crate::text::Tone;

pub const IMPORT: ImportDialog<ConnectScreen> = ImportDialog {
    title: "Set up a position",
    label: "Moves",
    placeholder: "4453",
    note: "Columns as digits or letters, a link, or a file. This game stays saved.",
    open,
};

pub const EXPORT: ExportDialog<ConnectScreen> = ExportDialog {
    title: "Export the moves",
    stem: "connect",
    move_string: |screen| screen.game().move_string(),
    plain: ExportFormat {
        name: "move string",
        extension: "txt",
        write: |screen| file::write(&screen.game()),
    },
    others: &[],
};

/// Opens moves under the present setup, a whole game as text, or a file by its name.
fn open(screen: &mut ConnectScreen, typed: &str, cx: &mut Context) -> DialogResult {
    let setup = screen.game().setup;
    match import::read(typed, setup.rules)? {
        Import::Moves(moves) => Ok(screen.start_from(setup, &moves, cx)?),
        Import::File(source) => load_first_game::<Connect>(
            screen,
            source,
            |_| None,
            |screen, imported, cx| {
                let game = imported.map_err(ImportError::Content)?;
                screen.replace(game.session, cx);
                if game.has_more {
                    cx.notify(Tone::Warning, "There are several games; this is the first.");
                }
                Ok(())
            },
            cx,
        ),
    }
}
