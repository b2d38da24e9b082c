//! Mechanics written for one test, through the public library.

use std::sync::Arc;
use steelyard::{
    Chance, Declaration, Dice, Figure, Flow, Game, Mechanic, Metric, MetricId, Objective, Results, Scenario, Sense,
    Tally,
};

/// What a toy's step may do. It is object-safe, so that a step can be a closure.
pub trait Table {
    fn chance(&mut self, ways: i64, all: i64) -> bool;
    fn die(&mut self, sides: u32) -> i64;
    fn hits(&mut self, dice: u32, ways: i64, all: i64) -> i64;
    fn choose(&mut self, options: u32) -> u32;
    fn win(&mut self);
    fn score(&mut self, points: i64);
}

type Step = dyn Fn(&mut i64, &mut dyn Table) -> Flow + Send + Sync;

#[derive(Clone)]
pub struct Toy {
    pub step: Arc<Step>,
    pub horizon: Option<u32>,
    /// Whether choices maximise the points.
    pub decides: bool,
}

struct Playing(Toy, [MetricId; 2]);

struct Seat<'a, D, T>(&'a mut D, &'a mut T, [MetricId; 2]);

impl<D: Dice, T: Tally> Table for Seat<'_, D, T> {
    fn chance(&mut self, ways: i64, all: i64) -> bool {
        self.0.chance("chance", Chance::in_ways(ways, all))
    }
    fn die(&mut self, sides: u32) -> i64 {
        i64::from(self.0.uniform("die", sides)) + 1
    }
    fn hits(&mut self, dice: u32, ways: i64, all: i64) -> i64 {
        self.0.hits("hits", dice, Chance::in_ways(ways, all)).into()
    }
    fn choose(&mut self, options: u32) -> u32 {
        self.0.choose("choice", options, 0)
    }
    fn win(&mut self) {
        self.1.mark(self.2[0], true);
    }
    fn score(&mut self, points: i64) {
        self.1.add(self.2[1], points);
    }
}

impl Mechanic for Playing {
    type State = i64;
    fn start(&self) -> i64 {
        0
    }
    fn step(&self, state: &mut i64, dice: &mut impl Dice, tally: &mut impl Tally) -> Flow {
        (self.0.step)(state, &mut Seat(dice, tally, self.1))
    }
    fn horizon(&self) -> Option<u32> {
        self.0.horizon
    }
    /// A trial that lasts to the horizon wins.
    fn at_horizon(&self, _: &i64, tally: &mut impl Tally) {
        tally.mark(self.1[0], true);
    }
    fn objective(&self) -> Option<Objective> {
        self.0.decides.then(|| Objective::maximise(self.1[1], "first"))
    }
}

pub fn ends_if(over: bool) -> Flow {
    if over { Flow::Done } else { Flow::Continue }
}

impl Toy {
    pub fn new(step: impl Fn(&mut i64, &mut dyn Table) -> Flow + Send + Sync + 'static) -> Toy {
        Toy { step: Arc::new(step), horizon: None, decides: false }
    }

    /// A scenario of one cell, with the metrics `won` and `points`.
    pub fn scenario(self) -> Scenario {
        let toy = Declaration::new("toy", "A toy.", move |setup| {
            Ok(Playing(self.clone(), [setup.metric("won")?, setup.metric("points")?]))
        })
        .metric(Metric::rate("won", Sense::Gain, "Won."))
        .metric(Metric::mean("points", Sense::Gain, "Points."));
        let game = Game::new("toys").with(toy).unwrap();
        Scenario::parse_for(&game, "toy", "[[experiment]]\nmechanic = 'toy'").unwrap().with_trials(70_000)
    }

    /// Runs it, and asserts that neither sampler disagrees with the solver.
    #[track_caller]
    pub fn run(self) -> Results {
        let results = self.scenario().run().unwrap();
        assert_eq!(results.warnings().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        results
    }
}

#[track_caller]
pub fn figure(results: &Results, metric: &str) -> Figure {
    results.cells().next().unwrap().figure(metric).unwrap_or_else(|| panic!("no figure for {metric}"))
}

pub fn note(results: &Results) -> String {
    results.cells().next().unwrap().note()
}
