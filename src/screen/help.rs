//! What a screen says about itself on its help page.

/// A heading, and terms with what they mean.
pub type HelpTable = (&'static str, Vec<(String, String)>);

/// What a screen says about itself. Its keys are added from its bindings.
#[derive(Clone, Debug)]
pub struct Help {
    pub rules: String,
    pub tables: Vec<HelpTable>,
}

impl Help {
    /// `rules` is a few short paragraphs. The first gives the aim, and stands above the keys.
    pub fn new(rules: impl Into<String>) -> Self {
        Self { rules: rules.into(), tables: Vec::new() }
    }

    pub fn table(
        mut self,
        heading: &'static str,
        rows: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        self.tables.push((
            heading,
            rows.into_iter().map(|(term, meaning)| (term.into(), meaning.into())).collect(),
        ));
        self
    }
}
