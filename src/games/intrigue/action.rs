//! What the ten actions share: how one is ordered, paid for and played.

use super::{
    contest::Terms,
    house::House,
    outcome::{Attempt, Event, Events, Outcome},
};
use crate::{
    declare::{Key, MechanicSpec, Refusal, Settings, Setup},
    engine::Prepared,
    mechanic::{Dice, Flow, Mechanic, Metric, MetricId, Sense, Tally},
    source::Problem,
};

/// One of the ten actions, as it is declared.
#[derive(Clone, Copy)]
pub struct ActionKind {
    pub name: &'static str,
    pub about: &'static str,
    pub rules: fn() -> Vec<Key>,
    /// Adds its settings, metrics and hints.
    pub declare: fn(MechanicSpec) -> MechanicSpec,
    pub prepare: fn(&Order) -> Result<Action, Refusal>,
}

impl ActionKind {
    /// The action as a mechanic of its own.
    pub fn spec(&self) -> MechanicSpec {
        let prepare = self.prepare;
        let alone = move |setup: &Setup| {
            let action = prepare(&Order::of(setup))?.afforded(setup, "the action")?;
            Ok(Prepared::new(Alone::new(setup, action)))
        };
        (self.declare)(MechanicSpec::new(self.name, self.about, alone))
    }
}

pub fn ap_metric() -> Metric {
    Metric::count("ap", Sense::Cost, "The Intrigue AP spent.")
}

pub fn agents_lost_metric() -> Metric {
    Metric::count("agents_lost", Sense::Risk, "The spies and assassins who are captured or killed.")
}

/// Every setting that one of these actions has, once each.
pub fn settings_of(kinds: &[ActionKind]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for key in kinds.iter().flat_map(|kind| kind.spec().with) {
        if Key::find(&keys, &key.name).is_none() {
            keys.push(key);
        }
    }
    keys
}

/// An action as a player orders it. In a round, each has its own target and settings.
pub struct Order<'a> {
    pub setup: &'a Setup<'a>,
    pub target: Settings<'a>,
    pub with: Settings<'a>,
    /// An earlier order of the round has sent the Master of Assassins elsewhere.
    pub master_away: bool,
}

impl<'a> Order<'a> {
    pub fn of(setup: &'a Setup<'a>) -> Order<'a> {
        Order { setup, target: setup.target(), with: setup.with(), master_away: false }
    }

    /// An action's cost before any extras.
    pub fn base_ap(&self, action: &str) -> Result<i64, Problem> {
        self.setup.whole(&format!("{action}.ap"), &[])
    }

    pub fn boosted_ap(&self, action: &str, boost: i64) -> Result<i64, Problem> {
        let ap = Terms::default().plus("the action", self.base_ap(action)?).plus("boost", boost);
        Ok(ap.total(self.setup, || format!("the AP of {action}")))
    }
}

/// An action with its rules worked out.
pub struct Action {
    pub ap: i64,
    /// One for each player that it is aimed at.
    pub attempts: Vec<Attempt>,
    /// What the other side spends, in the race between watching and hiding.
    pub target_ap: i64,
}

/// How far an action has got.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    attempts: usize,
    pub events: Events,
}

impl Action {
    pub fn single(ap: i64, attempt: Attempt) -> Action {
        Action { ap, attempts: vec![attempt], target_ap: 0 }
    }

    /// Refuses it if the build cannot pay for it.
    pub fn afforded(self, setup: &Setup, what: &str) -> Result<Action, Refusal> {
        House::of(&setup.build()).afford(setup, what, self.ap).map(|()| self)
    }

    /// Plays the next attempt.
    pub fn advance(&self, progress: &mut Progress, dice: &mut impl Dice) -> Outcome {
        let outcome = self.attempts[progress.attempts].play(dice);
        *progress = Progress { attempts: progress.attempts + 1, events: progress.events.and(outcome.events) };
        outcome
    }

    pub fn is_over(&self, progress: &Progress) -> bool {
        progress.attempts == self.attempts.len()
    }
}

type Count = fn(&Outcome) -> i64;

/// An action played by itself, with those of the shared metrics that it declares.
struct Alone {
    action: Action,
    rates: Vec<(MetricId, Event)>,
    counts: Vec<(MetricId, Count)>,
    constants: Vec<(MetricId, i64)>,
}

impl Alone {
    fn new(setup: &Setup, action: Action) -> Alone {
        let counts: [(&str, Count); 4] = [
            ("legions_seen", |outcome| outcome.legions_seen),
            ("destinations_seen", |outcome| outcome.destinations_seen),
            ("players_seen", |outcome| (outcome.legions_seen > 0).into()),
            ("value", |outcome| outcome.value),
        ];
        let [attack, defence] = action.attempts[0].scores.unwrap_or_default();
        let constants = [
            ("ap", action.ap),
            ("target_ap", action.target_ap),
            ("attack_score", attack),
            ("defence_score", defence),
            ("margin", attack - defence),
        ];
        let rates = declared(setup, Event::all());
        Alone { action, rates, counts: declared(setup, counts), constants: declared(setup, constants) }
    }
}

fn declared<T, const N: usize>(setup: &Setup, figures: [(&str, T); N]) -> Vec<(MetricId, T)> {
    let reported = figures.into_iter().filter(|(name, _)| setup.mechanic.metric(name).is_some());
    reported.map(|(name, figure)| (setup.metric(name), figure)).collect()
}

impl Mechanic for Alone {
    type State = Progress;

    fn start(&self) -> Progress {
        Progress::default()
    }

    fn step(&self, progress: &mut Progress, dice: &mut impl Dice, tally: &mut impl Tally) -> Flow {
        let outcome = self.action.advance(progress, dice);
        self.counts.iter().for_each(|&(metric, count)| tally.add(metric, count(&outcome)));
        if !self.action.is_over(progress) {
            return Flow::Continue;
        }
        self.rates.iter().for_each(|&(metric, event)| tally.mark(metric, progress.events.has(event)));
        self.constants.iter().for_each(|&(metric, amount)| tally.add(metric, amount));
        Flow::Done
    }
}
