//! What can come of an action.

use crate::mechanic::{Dice, Metric, Sense, Weights};

/// Something that happens or does not. Each is a rate, in the mechanics that report it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Success,
    Failed,
    TargetWounded,
    AssassinWounded,
    HeroGone,
    Captured,
    Killed,
    Exposed,
    Noticed,
    LearnsLegions,
    LearnsHeroes,
    LearnsHomeworld,
    OpenToGossip,
}

const RATES: [(Event, &str, Sense, &str); 13] = [
    (Event::Success, "success", Sense::Gain, "The action succeeds."),
    (Event::Failed, "failed", Sense::Neutral, "The agent fails, and gets away."),
    (Event::TargetWounded, "target_wounded", Sense::Neutral, "The victim is wounded, and lives."),
    (Event::AssassinWounded, "assassin_wounded", Sense::Neutral, "The assassin fails, and is wounded."),
    (Event::HeroGone, "hero_gone", Sense::Neutral, "The hero has left, so only the AP is lost."),
    (Event::Captured, "captured", Sense::Risk, "The agent is captured."),
    (Event::Killed, "killed", Sense::Risk, "The agent is killed."),
    (Event::Exposed, "exposed", Sense::Risk, "The target learns who sent the agent."),
    (Event::Noticed, "noticed", Sense::Risk, "The target learns that someone tried."),
    (Event::LearnsLegions, "learns_legions", Sense::Gain, "The spy counts the legions there."),
    (Event::LearnsHeroes, "learns_heroes", Sense::Gain, "The spy learns the heroes, traits and unit types."),
    (Event::LearnsHomeworld, "learns_homeworld", Sense::Gain, "The place of a Homeworld is learnt."),
    (Event::OpenToGossip, "open_to_gossip", Sense::Neutral, "The moderator's Court Gossip may tell of the move."),
];

impl Event {
    /// Every event, under its metric's name.
    pub fn all() -> [(&'static str, Event); RATES.len()] {
        RATES.map(|(event, name, ..)| (name, event))
    }

    pub fn name(self) -> &'static str {
        self.rate().1
    }

    pub fn metric(self) -> Metric {
        self.meaning(self.rate().3)
    }

    /// The metric, with what it means for one action.
    pub fn meaning(self, meaning: &str) -> Metric {
        let (_, name, sense, _) = self.rate();
        Metric::rate(name, sense, meaning)
    }

    fn rate(self) -> (Event, &'static str, Sense, &'static str) {
        RATES.into_iter().find(|(event, ..)| *event == self).expect("every event has a rate")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Events(u16);

impl Events {
    pub fn has(self, event: Event) -> bool {
        self.0 & 1 << event as u16 != 0
    }

    pub fn and_if(self, happens: bool, event: Event) -> Events {
        Events(self.0 | u16::from(happens) << event as u16)
    }

    pub fn and(self, other: Events) -> Events {
        Events(self.0 | other.0)
    }

    /// Those of them that tell the target something.
    pub fn alarms(self) -> Events {
        Events(self.0 & (1 << Event::Noticed as u16 | 1 << Event::Exposed as u16))
    }

    pub fn lose_an_agent(self) -> bool {
        self.has(Event::Captured) || self.has(Event::Killed)
    }
}

/// One row of an action's table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub story: &'static str,
    pub events: Events,
    pub legions_seen: i64,
    pub destinations_seen: i64,
    /// In MS.
    pub value: i64,
}

impl Outcome {
    pub fn new(story: &'static str, events: &[Event]) -> Outcome {
        let events = events.iter().fold(Events::default(), |all, &event| all.and_if(true, event));
        Outcome { story, events, ..Outcome::default() }
    }

    pub fn and_if(self, happens: bool, event: Event) -> Outcome {
        Outcome { events: self.events.and_if(happens, event), ..self }
    }
}

/// One go at one target: the outcomes that it can have, and their odds.
#[derive(Clone)]
pub struct Attempt {
    label: &'static str,
    odds: Weights,
    outcomes: Vec<Outcome>,
    /// The Stealth Scores of attacker and defender, if it is contested.
    pub scores: Option<[i64; 2]>,
}

impl Attempt {
    /// `outcomes` are not empty, and each can happen.
    pub fn new(label: &'static str, outcomes: Vec<(f64, Outcome)>, scores: Option<[i64; 2]>) -> Attempt {
        // A chance too small for a float must still count as possible.
        let odds = Weights::new(outcomes.iter().map(|(chance, _)| chance.max(f64::MIN_POSITIVE)));
        let outcomes = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
        Attempt { label, odds: odds.expect("an attempt has an outcome"), outcomes, scores }
    }

    /// It draws nothing where nothing is left to chance, so it comes last in its step.
    pub fn play(&self, dice: &mut impl Dice) -> Outcome {
        let outcome = self.outcomes[if self.outcomes.len() == 1 { 0 } else { dice.pick(self.label, &self.odds) }];
        dice.tell(|| self.story(outcome));
        outcome
    }

    fn story(&self, Outcome { story, legions_seen, destinations_seen, .. }: Outcome) -> String {
        let scores = self.scores.map(|[attack, defence]| format!("Stealth {attack} meets {defence}. "));
        let seen = (legions_seen > 0)
            .then(|| format!(" Legions seen: {legions_seen}. Destinations learnt: {destinations_seen}."));
        format!("{}{story}{}", scores.unwrap_or_default(), seen.unwrap_or_default())
    }
}
