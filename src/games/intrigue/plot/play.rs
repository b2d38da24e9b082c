//! A plot, played one round to a step.

use crate::{
    declare::Setup,
    games::intrigue::{
        action::Action,
        actions::assassinate_hero::GONE,
        outcome::{Attempt, Event, Events},
    },
    mechanic::{Chance, Dice, Flow, Mechanic, MetricId, Tally},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quarry {
    Elector,
    /// Lives on the Homeworld, and is back there after each round away.
    HeroAtHome,
    /// Moves for good, to a place that is guarded as the last one was.
    HeroAfield,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    Find,
    Scout,
    Strike,
}

/// Each pair is against a fit victim and against a wounded one.
pub struct Strikes {
    pub ap: i64,
    pub as_planned: [Attempt; 2],
    /// For when a Master of Assassins who was sent is wounded or dead.
    pub without_master: Option<[Attempt; 2]>,
    pub waits_for_master: bool,
}

pub struct Metrics {
    /// `success`, `called_off` and `out_of_time`.
    endings: [MetricId; 3],
    alarms: [(MetricId, Event); 2],
    rounds: MetricId,
    ap: MetricId,
    agents_lost: MetricId,
    master_killed: MetricId,
}

impl Metrics {
    pub fn of(setup: &Setup) -> Metrics {
        let [rounds, ap, agents_lost, master_killed] = setup.metrics(["rounds", "ap", "agents_lost", "master_killed"]);
        let alarms = [Event::Exposed, Event::Noticed].map(|event| (setup.metric(event.name()), event));
        let endings = setup.metrics(["success", "called_off", "out_of_time"]);
        Metrics { endings, alarms, rounds, ap, agents_lost, master_killed }
    }
}

pub struct Plot {
    pub quarry: Quarry,
    pub start: Stage,
    pub rounds: u32,
    /// `None` for a stage that the plot cannot reach.
    pub find: Option<Action>,
    pub scout: Option<Action>,
    pub strikes: Strikes,
    pub moves: Chance,
    pub wounded_stay_put: bool,
    /// The rounds that a wound lasts.
    pub rest: u8,
    /// Counting the guards makes the plotter call it off.
    pub too_well_guarded: bool,
    pub gives_up_if: Option<Event>,
    pub metrics: Metrics,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    stage: Stage,
    /// The victim is at the place that the plotter has in mind.
    there: bool,
    victim_rests: u8,
    master_rests: u8,
    master_dead: bool,
    alarms: Events,
}

impl Plot {
    fn move_hero(&self, state: &mut State, dice: &mut impl Dice) {
        if self.moves.is_never() {
            return;
        }
        let moved = dice.chance("the hero moving", self.moves) && !(self.wounded_stay_put && state.victim_rests > 0);
        state.there = !moved && (state.there || self.quarry == Quarry::HeroAtHome);
    }

    /// Finds or scouts, and moves on as far as the report allows.
    fn spy(&self, action: &Action, state: &mut State, dice: &mut impl Dice) -> Events {
        let finding = state.stage == Stage::Find;
        dice.tell(|| format!("The plotter spends {} AP to {}.", action.ap, if finding { "search" } else { "scout" }));
        let report = action.attempts[0].play(dice).events;
        let sees_hero = report.has(Event::LearnsHeroes) && state.there;
        state.stage = match self.quarry {
            Quarry::Elector if finding && !report.has(Event::Success) => Stage::Find,
            Quarry::Elector if finding && self.scout.is_some() && !report.has(Event::LearnsLegions) => Stage::Scout,
            Quarry::Elector => Stage::Strike,
            Quarry::HeroAtHome if finding && !report.has(Event::LearnsHomeworld) => Stage::Find,
            Quarry::HeroAfield if finding => {
                state.there = report.has(Event::Success);
                Stage::Scout
            }
            _ if sees_hero => Stage::Strike,
            Quarry::HeroAfield if report.has(Event::LearnsHeroes) => {
                dice.tell(|| "The hero is not among them.".into());
                Stage::Find
            }
            _ => Stage::Scout,
        };
        report
    }

    /// `before` is the state in which the round began, with its wounds.
    fn strike(&self, before: State, state: &mut State, dice: &mut impl Dice) -> Events {
        dice.tell(|| format!("The plotter spends {} AP to strike.", self.strikes.ap));
        if !state.there {
            dice.tell(|| GONE.into());
            state.stage = if self.quarry == Quarry::HeroAfield { Stage::Find } else { Stage::Strike };
            return Events::default();
        }
        let unaided = self.strikes.without_master.as_ref().filter(|_| before.master_dead || before.master_rests > 0);
        let master_goes = self.strikes.without_master.is_some() && unaided.is_none();
        let events =
            unaided.unwrap_or(&self.strikes.as_planned)[usize::from(before.victim_rests > 0)].play(dice).events;
        if events.has(Event::TargetWounded) {
            state.victim_rests = self.rest;
        }
        if master_goes && events.has(Event::AssassinWounded) {
            state.master_rests = self.rest;
        }
        state.master_dead |= events.has(Event::Killed);
        events
    }

    /// Takes the round's action, and returns its cost and what came of it.
    fn act(&self, state: &mut State, dice: &mut impl Dice) -> (i64, Events) {
        let before = *state;
        state.victim_rests = before.victim_rests.saturating_sub(1);
        state.master_rests = before.master_rests.saturating_sub(1);
        match (state.stage, &self.find, &self.scout) {
            (Stage::Find, Some(action), _) | (Stage::Scout, _, Some(action)) => {
                (action.ap, self.spy(action, state, dice))
            }
            _ if self.strikes.waits_for_master && before.master_rests > 0 => {
                dice.tell(|| "The plotter waits while the Master of Assassins recuperates.".into());
                (0, Events::default())
            }
            _ => (self.strikes.ap, self.strike(before, state, dice)),
        }
    }

    fn is_called_off(&self, state: &State, events: Events) -> bool {
        self.gives_up_if.is_some_and(|alarm| events.has(alarm))
            || self.too_well_guarded && events.has(Event::LearnsLegions) && state.stage == Stage::Strike
    }
}

impl Mechanic for Plot {
    type State = State;

    fn start(&self) -> State {
        let alarms = Events::default();
        State { stage: self.start, there: true, victim_rests: 0, master_rests: 0, master_dead: false, alarms }
    }

    fn step(&self, state: &mut State, dice: &mut impl Dice, tally: &mut impl Tally) -> Flow {
        let Metrics { endings: [success, called_off, _], alarms, rounds, ap, agents_lost, master_killed } =
            self.metrics;
        let before = *state;
        self.move_hero(state, dice);
        let (cost, events) = self.act(state, dice);
        tally.add(rounds, 1);
        tally.add(ap, cost);
        tally.mark(agents_lost, events.lose_an_agent());
        tally.mark(master_killed, state.master_dead && !before.master_dead);
        for (metric, alarm) in alarms {
            tally.mark(metric, events.has(alarm) && !before.alarms.has(alarm));
        }
        state.alarms = before.alarms.and(events.alarms());
        if before.stage == Stage::Strike && events.has(Event::Success) {
            tally.add(success, 1);
        } else if self.is_called_off(state, events) {
            dice.tell(|| "The plotter calls it off.".into());
            tally.add(called_off, 1);
        } else {
            return Flow::Continue;
        }
        Flow::Done
    }

    fn horizon(&self) -> Option<u32> {
        Some(self.rounds)
    }

    fn at_horizon(&self, _: &State, tally: &mut impl Tally) {
        let [.., out_of_time] = self.metrics.endings;
        tally.add(out_of_time, 1);
    }
}
