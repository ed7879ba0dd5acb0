//! The lines of a script, packed so that millions of short ones cost little more than their text.

use super::record;

/// One line of a script: a command or a comment.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub line: Option<usize>,
    pub(super) entry: &'a str,
}

impl<'a> Step<'a> {
    pub fn command(self) -> &'a str {
        record::split_entry(self.entry).0
    }

    pub fn is_comment(self) -> bool {
        self.entry.starts_with('#')
    }
}

#[derive(Clone, Debug, Default)]
pub struct Steps {
    entries: String,
    /// Where each entry ends, and its line or 0. The limit on files keeps both small.
    marks: Vec<(u32, u32)>,
}

impl Steps {
    pub fn push(&mut self, line: Option<usize>, entry: &str) {
        self.entries.push_str(entry);
        self.marks.push((self.entries.len() as u32, line.unwrap_or(0) as u32));
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn get(&self, index: usize) -> Option<Step<'_>> {
        let &(end, line) = self.marks.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.marks[before].0);
        let entry = &self.entries[start as usize..end as usize];
        Some(Step { line: (line > 0).then_some(line as usize), entry })
    }
}

impl<Entry: AsRef<str>> FromIterator<(Option<usize>, Entry)> for Steps {
    fn from_iter<I: IntoIterator<Item = (Option<usize>, Entry)>>(entries: I) -> Self {
        let mut steps = Self::default();
        entries.into_iter().for_each(|(line, entry)| steps.push(line, entry.as_ref()));
        steps
    }
}
