//! The review as lines of text or JSON.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use color_eyre::Result;
use serde_json::{Value, json};

use super::assessment::{assess, turns_in};
use super::{Effort, Reviewable};
use crate::output::CliOutput;
use crate::session::Record;

pub fn review<G: Reviewable>(record: Record, game: usize, out: &mut CliOutput) -> Result<()> {
    let mut turns = turns_in::<G>(record)?;
    let progress = out.progress(turns.len() as u64);
    assess(&mut turns, &mut G::Judge::default(), Effort::Full, &AtomicBool::new(false), |_, _| {
        progress.inc(1)
    });
    drop(progress);

    for (turn, number) in turns.iter().zip(1..) {
        let (Some(found), Some(mark), Some(comment)) =
            (&turn.comparison, turn.mark(), turn.comment())
        else {
            continue;
        };
        let best = if found.loss() > 0.0 { &found.best } else { &turn.played };
        if out.json {
            out.object(&json!({
                "game": game, "move": number, "side": turn.side(), "played": turn.played, "best": best,
                "loss": tenths(found.loss()), "value": tenths(found.of_played.score),
                "exact": found.is_exact(), "mark": mark.name(), "comment": comment,
            }))?;
        } else {
            writeln!(
                out,
                "{number:2}. {:6} {:2}  {:7}  {comment}",
                turn.side(),
                turn.played,
                mark.name()
            )?;
        }
    }
    Ok(())
}

/// A whole number if it is one.
fn tenths(score: f32) -> Value {
    match (score * 10.0).round() as i32 {
        tenths if tenths % 10 == 0 => json!(tenths / 10),
        tenths => json!(f64::from(tenths) / 10.0),
    }
}
