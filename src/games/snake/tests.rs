//! Tests of the rules, the record, the autopilot and the tab.

mod autopilot;
mod handover;
mod record;
mod rules;
mod screen;
