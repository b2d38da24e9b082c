//! `ground_combat`: one invasion, and what it costs each side.

mod battle;
mod counters;
mod landing;

pub use battle::{Absorb, Forces, Front, Invasion, Stage};

use super::{
    amounts::SCALE,
    army::{Aim, Prices},
};
use crate::{
    declare::{Key, Kind, MechanicSpec, Origin, Refusal, Setup},
    engine::Prepared,
    mechanic::{Dice, Flow, Mechanic, Metric, MetricId, Objective, Sense, Tally},
};

pub fn settings() -> Vec<Key> {
    let meaning = "When the defender gives up counters in place of troops: never, whenever it is allowed, or \
                   whenever that makes the loss of the planet least likely.";
    vec![Key::setting("absorb", Kind::choice(["never", "always", "best"]), meaning).default("best")]
}

pub fn rules() -> Vec<Key> {
    let flag = |name, meaning| Key::rule(name, Kind::Flag, "true", Origin::Assumed, meaning);
    vec![
        flag("landing.pds_fire", "A PDS, like any unit with landing dice, fires once at the landing troops."),
        flag("bombardment.blocked_by_pds", "A PDS, like any unit that blocks bombardment, prevents it."),
    ]
}

pub fn spec() -> MechanicSpec {
    let about = "The build invades the target's planet: bombardment, fire at the landing, then rounds of combat \
                 until a side has no troops.";
    let credits = |name, sense, meaning| Metric::mean(name, sense, meaning).scaled(SCALE).minor();
    MechanicSpec::new("ground_combat", about, prepare)
        .metrics([
            Metric::rate("success", Sense::Gain, "The attacker takes the planet."),
            Metric::rate("held", Sense::Risk, "Defenders remain, and no attacker does."),
            Metric::rate("wiped_out", Sense::Risk, "Neither side has troops left, so the defender keeps the planet."),
            Metric::rate("unfinished", Sense::Neutral, "Neither side can ever hit.").minor(),
            Metric::mean("attackers_left", Sense::Gain, "Attacking troops alive at the end.").with_histogram(),
            Metric::mean("defenders_left", Sense::Risk, "Defending troops alive at the end.").with_histogram(),
            Metric::mean("attackers_killed", Sense::Risk, "Attacking troops killed.").minor(),
            Metric::mean("defenders_killed", Sense::Gain, "Defending troops killed, by bombardment too.").minor(),
            Metric::mean("rounds", Sense::Neutral, "Rounds of combat after the landing.").minor(),
            Metric::mean("counters_spent", Sense::Neutral, "Counters that the defender gives up to absorb hits.")
                .minor(),
            Metric::mean("improvements_taken", Sense::Gain, "Improvements that the attacker takes over.").minor(),
            credits("attacker_cost", Sense::Risk, "Credits' worth of troops that the attacker loses."),
            credits("defender_cost", Sense::Gain, "Credits' worth of troops and counters that the defender loses."),
            credits("improvements_cost", Sense::Gain, "Credits' worth of improvements given up, razed or taken."),
        ])
        .outcomes(["success", "held", "wiped_out", "unfinished"])
        .typical(["build.troops=5", "target.troops=3", "target.garrison=true"])
        .levers([
            "build.troops",
            "build.dreadnoughts",
            "target.troops",
            "target.pds",
            "target.garrison",
            "target.absorb",
        ])
        .assumes("Both sides roll at once, and the attacker never withdraws.")
}

struct GroundCombat {
    invasion: Invasion,
    /// The attackers' and the defenders', where all that the side can lose has a known cost.
    prices: [Option<Prices>; 2],
    outcomes: [MetricId; 3],
    left: [MetricId; 2],
    killed: [MetricId; 2],
    costs: [MetricId; 2],
    rounds: MetricId,
    counters: [MetricId; 3],
}

fn prepare(setup: &Setup) -> Result<Prepared, Refusal> {
    let forces = Forces::of(setup)?;
    let invasion = Invasion::new(setup, &forces, &Aim::of_sides(setup)?, true)?;
    let defenders = Prices::of(&forces.defenders)?.filter(|_| invasion.counters.are_priced());
    let prices = [Prices::of(&forces.attackers)?, defenders];
    let costs = setup.metrics(["attacker_cost", "defender_cost"]);
    let unknown: Vec<_> = (0..2).filter(|&side| prices[side].is_none()).map(|side| costs[side]).collect();
    let note = invasion.policy_note(true);
    let combat = GroundCombat {
        invasion,
        prices,
        outcomes: setup.metrics(["success", "held", "wiped_out"]),
        left: setup.metrics(["attackers_left", "defenders_left"]),
        killed: setup.metrics(["attackers_killed", "defenders_killed"]),
        costs,
        rounds: setup.metric("rounds"),
        counters: setup.metrics(["counters_spent", "improvements_taken", "improvements_cost"]),
    };
    Ok(note.into_iter().fold(Prepared::new(combat).omitting(unknown), Prepared::noting))
}

impl Invasion {
    /// The policy that the defender follows, unless there is no choice or the solver will name it.
    pub fn policy_note(&self, solves_best: bool) -> Option<&'static str> {
        match self.absorb {
            Absorb::Never => (self.counters.total > 0).then_some("policy: never"),
            Absorb::Always => Some("policy: always"),
            Absorb::Best => (!solves_best).then_some("policy: always, standing in for best"),
        }
    }
}

impl GroundCombat {
    #[inline(always)]
    fn tally_end(&self, front: Front, tally: &mut impl Tally) {
        let [success, held, wiped_out] = self.outcomes;
        tally.mark(success, front.is_taken());
        tally.mark(held, front.attackers == 0 && front.defenders > 0);
        tally.mark(wiped_out, front.attackers == 0 && front.defenders == 0);
        let sides = [(&self.invasion.attackers, front.attackers), (&self.invasion.defenders, front.defenders)];
        for (side, (army, strength)) in sides.into_iter().enumerate() {
            let alive = army.alive(strength);
            tally.add(self.left[side], alive.into());
            tally.add(self.killed[side], (army.size - alive).into());
            if let Some(prices) = &self.prices[side] {
                tally.add(self.costs[side], prices.losses(army, strength));
            }
        }
        if self.invasion.counters.total > 0 {
            self.tally_counters(front, tally);
        }
    }

    fn tally_counters(&self, front: Front, tally: &mut impl Tally) {
        let (counters, [spent, taken, cost]) = (&self.invasion.counters, self.counters);
        let is_razed = front.stage == Stage::Razed;
        tally.add(spent, front.spent.into());
        if front.is_taken() && !is_razed {
            tally.add(taken, counters.improvements_left(front.spent).into());
        }
        let lost = if front.is_taken() { counters.total } else { front.spent };
        let improvements = counters.price(if is_razed { counters.total } else { lost }, true);
        tally.add(cost, improvements);
        if self.prices[1].is_some() {
            tally.add(self.costs[1], improvements + counters.price(lost, false));
        }
    }
}

impl Mechanic for GroundCombat {
    type State = Front;

    #[inline(always)]
    fn start(&self) -> Front {
        self.invasion.start()
    }

    #[inline(always)]
    fn step(&self, front: &mut Front, dice: &mut impl Dice, tally: &mut impl Tally) -> Flow {
        let is_round = front.stage != Stage::InOrbit;
        let flow = self.invasion.step(front, dice);
        tally.mark(self.rounds, is_round && flow != Flow::Stuck);
        if flow != Flow::Continue {
            self.tally_end(*front, tally);
        }
        flow
    }

    fn objective(&self) -> Option<Objective> {
        (self.invasion.absorb == Absorb::Best).then(|| Objective::minimise(self.outcomes[0], "always"))
    }
}
