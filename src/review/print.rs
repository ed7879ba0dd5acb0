//! The review as lines of text or JSON.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use color_eyre::Result;
use serde_json::{Value, json};

use super::analyser::Effort;
use super::moves;
use super::traits::Reviewable;
use crate::output::CliOutput;
use crate::session::Record;

pub fn print<G: Reviewable>(record: Record, game: usize, out: &mut CliOutput) -> Result<()> {
    let mut moves = moves::from_record::<G>(record)?;
    let progress = out.progress(moves.len() as u64);
    let never = AtomicBool::new(false);
    moves::analyse(&mut moves, &mut G::Analyser::default(), Effort::Full, &never, |_, _| {
        progress.inc(1)
    });
    progress.finish_and_clear();

    for (reviewed, number) in moves.iter().zip(1..) {
        let (Some(comparison), Some(mark), Some(comment)) =
            (reviewed.comparison, reviewed.mark(), reviewed.comment())
        else {
            continue;
        };
        let (side, played) = (reviewed.side_name(), reviewed.name());
        if out.json {
            let best = if comparison.loss() > 0.0 { comparison.best } else { reviewed.played };
            out.object(&json!({
                "game": game, "move": number, "side": side, "played": played,
                "best": reviewed.before.move_name(best), "loss": tenths(comparison.loss()),
                "value": tenths(comparison.played_value.score), "exact": comparison.is_exact(),
                "mark": mark.name(), "comment": comment,
            }))?;
        } else {
            writeln!(out, "{number:2}. {side:6} {played:2}  {:7}  {comment}", mark.name())?;
        }
    }
    Ok(())
}

/// A score rounded to tenths, as an integer if it is whole.
fn tenths(score: f32) -> Value {
    match (score * 10.0).round() as i32 {
        tenths if tenths % 10 == 0 => json!(tenths / 10),
        tenths => json!(f64::from(tenths) / 10.0),
    }
}
