//! Tests of the rules, the records, the computer and the tab.

mod arcade;
mod autopilot;
mod battle;
mod handover;
mod record;
mod rules;
mod screen;
mod stages;
mod table;

use super::screen::SnakeScreen;
