//! `gameboard warzone check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use serde::Serialize;

use super::bundled;
use super::draft::Draft;
use super::problem::Problem;
use crate::output::{CliOutput, Status};
use crate::text::words::count;
use crate::text::{FileError, Source, clean};

/// Reports on each map. The status is fine only if all are valid.
pub fn check(files: &[PathBuf], out: &mut CliOutput) -> Result<Status> {
    let mut status = Status::Fine;
    for file in files {
        let report = MapReport::of(file);
        if out.json {
            out.object(&report)?;
        } else {
            report.print(out)?;
        }
        if !report.valid {
            status = Status::Refused;
        }
    }
    Ok(status)
}

#[derive(Serialize)]
struct MapReport {
    file: String,
    territories: usize,
    continents: usize,
    valid: bool,
    playable: bool,
    problems: Vec<String>,
}

impl MapReport {
    fn of(path: &Path) -> Self {
        let file = path.to_string_lossy().into_owned();
        let text = bundled::find_with(&file, path, None, Source::from_argument);
        match text.and_then(|text| Draft::parse(&text)) {
            Ok(draft) => {
                let problems = draft.problems();
                Self {
                    file,
                    territories: draft.territory_count(),
                    continents: draft.continent_count(),
                    valid: problems.is_empty(),
                    playable: problems.iter().all(Problem::is_forgivable),
                    problems: problems.iter().map(Problem::to_string).collect(),
                }
            }
            Err(FileError { line, cause, .. }) => Self {
                file,
                territories: 0,
                continents: 0,
                valid: false,
                playable: false,
                problems: vec![Problem::not_a_map(line, cause).to_string()],
            },
        }
    }

    fn print(&self, output: &mut impl Write) -> io::Result<()> {
        let verdict = match (self.valid, self.playable) {
            (true, _) => "valid",
            (false, true) => "invalid, but playable after \"validatemap --lenient\"",
            (false, false) => "invalid",
        };
        write!(output, "{}: {verdict}", clean(&self.file))?;
        if self.territories + self.continents > 0 {
            let territories = count(self.territories, "territory", "territories");
            let continents = count(self.continents, "continent", "continents");
            write!(output, " ({territories}, {continents})")?;
        }
        writeln!(output)?;
        self.problems.iter().try_for_each(|problem| writeln!(output, "  {problem}"))
    }
}
