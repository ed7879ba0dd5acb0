//! Tests of the rules, the record and the tab.

mod record;
mod rules;
mod screen;
