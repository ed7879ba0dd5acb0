//! The engine's work for a study: marks for the moves of a line, and the analysis of a position.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

use super::document::Study;
use crate::review::{Analyser, Comparison, Effort, MoveValue, Reviewable, ReviewedMove};
use crate::runtime::{Reporter, Waker, Worker};
use crate::session::{NodeId, Scriptable};

/// How many moves of the best line are worked out.
const BEST_LINE_MOVES: usize = 10;

/// What the engine makes of one position.
#[derive(Clone)]
pub struct PositionAnalysis<M> {
    /// The legal moves, best first, with their values for the side to move.
    pub values: Vec<(M, MoveValue)>,
    pub best_line: Vec<M>,
}

enum Report<M> {
    Move { node: NodeId, effort: Effort, comparison: Option<Comparison<M>> },
    Position(PositionAnalysis<M>),
}

/// What the running job is for.
#[derive(PartialEq)]
struct Request {
    line_end: Option<NodeId>,
    position: Option<NodeId>,
}

/// Keeps one engine at work on whatever the board shows.
pub struct StudyEngine<G: Reviewable> {
    worker: Worker<G::Analyser, Report<G::Move>>,
    request: Option<Request>,
    /// The most effort that each move has had, by the index of its node.
    efforts: HashMap<usize, Effort>,
    /// Whether the position on the board is analysed too.
    pub is_analysing: bool,
    analysis: Option<PositionAnalysis<G::Move>>,
}

impl<G: Reviewable + Scriptable> StudyEngine<G> {
    pub fn new() -> Self {
        Self {
            worker: Worker::new(G::Analyser::default()),
            request: None,
            efforts: HashMap::new(),
            is_analysing: false,
            analysis: None,
        }
    }

    /// The analysis of the position on the board, as far as it has got.
    pub fn analysis(&self) -> Option<&PositionAnalysis<G::Move>> {
        self.analysis.as_ref()
    }

    /// How many of `nodes` have had this much effort.
    pub fn count_judged(&self, nodes: &[NodeId], effort: Effort) -> usize {
        nodes.iter().filter(|&&node| self.has_had(node, effort)).count()
    }

    fn has_had(&self, node: NodeId, effort: Effort) -> bool {
        self.efforts.get(&node.index()) >= Some(&effort)
    }

    /// Takes in the job's results, and starts another if the board has moved on.
    pub fn update(&mut self, study: &mut Study<G>, waker: &Waker) {
        while let Some(report) = self.worker.poll() {
            match report {
                Report::Position(analysis) => self.analysis = Some(analysis),
                Report::Move { node, effort, comparison } => {
                    let is_exact = comparison.is_some_and(|found| found.is_exact());
                    self.efforts.insert(node.index(), if is_exact { Effort::Full } else { effort });
                    if let Some(comparison) = comparison {
                        study.set_comparison(node, comparison);
                    }
                }
            }
        }
        let line = study.line();
        let position = self.is_analysing.then(|| study.cursor());
        let request = Some(Request { line_end: line.last().copied(), position });
        if self.request != request {
            self.request = request;
            self.analysis = None;
            self.start(study, &line, waker);
        }
    }

    /// Moves are judged from the end, as late positions are quick and fill the engine's table.
    fn start(&mut self, study: &Study<G>, line: &[NodeId], waker: &Waker) {
        let [quick, mut full] = [Effort::Quick, Effort::Full].map(|effort| {
            let waiting = line.iter().rev().filter(|&&node| !self.has_had(node, effort));
            Vec::from_iter(waiting.filter_map(|&node| Some((node, study.review(node)?.clone()))))
        });
        let position = self.is_analysing.then(|| study.position().clone());
        self.worker.start(waker, move |analyser, reporter| {
            let proved = judge(analyser, quick, Effort::Quick, reporter);
            full.retain(|(node, _)| !proved.contains(node));
            if let Some(position) = position {
                analyse(analyser, position, reporter);
            }
            judge(analyser, full, Effort::Full, reporter);
        });
    }
}

/// Reports on each move, and returns those whose values are exact.
fn judge<G: Reviewable>(
    analyser: &mut G::Analyser,
    moves: Vec<(NodeId, ReviewedMove<G>)>,
    effort: Effort,
    reporter: &Reporter<Report<G::Move>>,
) -> Vec<NodeId> {
    let cancel = reporter.cancelled();
    let mut proved = Vec::new();
    for (node, ReviewedMove { before, played, .. }) in moves {
        if cancel.load(Relaxed) {
            break;
        }
        let comparison = analyser.compare(&before, played, effort, cancel);
        proved.extend(comparison.filter(Comparison::is_exact).map(|_| node));
        reporter.report(Report::Move { node, effort, comparison });
    }
    proved
}

fn analyse<G: Reviewable>(
    analyser: &mut G::Analyser,
    mut game: G,
    reporter: &Reporter<Report<G::Move>>,
) {
    let cancel = reporter.cancelled();
    let mut analysis = PositionAnalysis { values: Vec::new(), best_line: Vec::new() };
    analyser.value_moves(&game, cancel, &mut |values| {
        analysis.best_line = Vec::from_iter(values.first().map(|&(best, _)| best));
        analysis.values = values;
        reporter.report(Report::Position(analysis.clone()));
    });
    while analysis.best_line.len() < BEST_LINE_MOVES
        && !cancel.load(Relaxed)
        && let Some(next) = analysis.best_line.last().and_then(|&last| game.with_move(last))
        && let Some(reply) = analyser.best_move(&next, cancel)
    {
        game = next;
        analysis.best_line.push(reply);
        reporter.report(Report::Position(analysis.clone()));
    }
}
