//! The stages and searches of the solver.

/// What the solver is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Method {
    Grounding,
    Tour,
    Simplification,
    #[strum(serialize = "relaxed plan")]
    RelaxedPlan,
    #[strum(serialize = "search along a tour")]
    Guided,
    #[strum(serialize = "greedy search")]
    Greedy,
    #[strum(serialize = "width search")]
    Width,
    #[strum(serialize = "landmark width search")]
    LandmarkWidth,
    #[strum(serialize = "uniform-cost search")]
    UniformCost,
    #[strum(serialize = "A* with LM-cut")]
    LandmarkCut,
    #[strum(serialize = "weighted A*")]
    WeightedAStar,
    #[strum(serialize = "anytime search")]
    Anytime,
    #[strum(serialize = "timed search")]
    Timed,
    #[strum(serialize = "width search on costs")]
    CheapWidth,
    #[strum(serialize = "exhaustive search")]
    Exhaustive,
    #[strum(serialize = "greedy search with short leaps")]
    ShortLeaps,
    #[strum(serialize = "local search on the goal")]
    Breakout,
}

impl Method {
    /// Its name in the statistics.
    pub fn label(self) -> &'static str {
        self.into()
    }
}
