//! Adds a mechanic in Rust, runs a scenario on it, and reads the results.
//!
//! A thief takes one coin after another. Each try may raise the alarm, which loses the lot, and
//! the solver finds when to stop. Run it with `cargo run --example push_your_luck`.

use steelyard::{
    Chance, Declaration, Dice, Flow, Game, Mechanic, Metric, MetricId, Objective, Problems, Scenario, Sense, Tally,
};

struct Heist {
    alarm: Chance,
    hoard: i64,
    coins: MetricId,
    caught: MetricId,
}

impl Mechanic for Heist {
    /// The coins in the bag.
    type State = i64;

    fn start(&self) -> i64 {
        0
    }

    fn step(&self, bag: &mut i64, dice: &mut impl Dice, tally: &mut impl Tally) -> Flow {
        if dice.chance("the alarm", self.alarm) {
            tally.mark(self.caught, true);
            return Flow::Done;
        }
        *bag += 1;
        if *bag < self.hoard && dice.choose("leave, or take another", 2, 0) == 1 {
            return Flow::Continue;
        }
        tally.add(self.coins, *bag);
        Flow::Done
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::maximise(self.coins, "leave at once"))
    }
}

const SCENARIO: &str = r#"
[[experiment]]
mechanic = "heist"
sweep = { build.stealth = "0..4" }
"#;

fn main() -> Result<(), Problems> {
    let heist = Declaration::new("heist", "Take coins until you leave or the alarm rings.", |setup| {
        Ok(Heist {
            alarm: setup.chance("heist.alarm", &[("stealth", setup.setting("build.stealth")?)])?,
            hoard: setup.setting("target.hoard")?,
            coins: setup.metric("coins")?,
            caught: setup.metric("caught")?,
        })
    })
    .setting("build.stealth", 0..=10, 0, "The thief's skill.")
    .setting("target.hoard", 1..=1000, 20, "The coins to be had.")
    .chance("heist.alarm", "30% - 5% * stealth", &["stealth"], "The chance that one try raises the alarm.")
    .metric(Metric::mean("coins", Sense::Gain, "Coins brought home."))
    .metric(Metric::rate("caught", Sense::Risk, "The alarm rings."));

    let game = Game::new("thieves").with(heist)?;
    for cell in Scenario::parse_for(&game, "heist", SCENARIO)?.run()?.cells() {
        let figures =
            cell.figures().map(|(metric, figure)| format!("{metric} {:.3}", figure.value().unwrap_or(f64::NAN)));
        println!(
            "stealth {}: {}",
            cell.label("build.stealth").unwrap_or_default(),
            figures.collect::<Vec<_>>().join(", ")
        );
    }
    Ok(())
}
