//! A turn's operations (G.13, G.14).
//!
//! Both sides roll against the state at the turn's start and only mark their victims, so neither
//! goes first. `take_losses` then carries out the marks.

use super::{
    super::{
        class::Class,
        operations::{Attempt, Effect, Fate, Outcome},
    },
    Campaign,
    empire::{Empire, Person, Realm, Task},
    jobs::Job,
    ledger::Count,
    plan::{Orders, Place},
};
use crate::mechanic::{Dice, Tally};

/// One side's turn at operations.
pub struct Missions<'a> {
    campaign: &'a Campaign,
    realm: &'a Realm,
    own: &'a mut Empire,
    rival: &'a mut Empire,
    rival_planets: i64,
    rival_is_visible: bool,
    /// At the turn's start.
    located: i64,
}

impl<'a> Missions<'a> {
    #[inline(always)]
    pub fn new(campaign: &'a Campaign, side: usize, turn: u16, own: &'a mut Empire, rival: &'a mut Empire) -> Self {
        let (realm, rival_plan) = (&campaign.realms[side], &campaign.realms[1 - side].plan);
        let (rival_planets, rival_is_visible) = (rival_plan.planets.into(), turn >= rival_plan.visible_from);
        let located = own.ledger[Count::SectorsLocated];
        Missions { campaign, realm, own, rival, rival_planets, rival_is_visible, located }
    }

    #[inline(always)]
    pub fn play(mut self, dice: &mut impl Dice, tally: &mut impl Tally) {
        for agent in 0..self.own.people.len() {
            if matches!(self.own.people[agent].task, Task::Operate | Task::Practise)
                && let Some((job, attempt)) = self.next_job(agent)
            {
                self.carry_out(agent, job, attempt, dice, tally);
            }
        }
    }

    /// The next of an agent's orders that can be given.
    #[inline(always)]
    fn next_job(&mut self, agent: usize) -> Option<(&'a Job, &'a Attempt)> {
        let person = &self.own.people[agent];
        let jobs = &self.realm.jobs[usize::from(person.seat)][usize::from(person.stage)];
        let (orders, first) = (&self.realm.seat(person).orders, usize::from(person.rotation));
        for index in (first..jobs.len()).chain(0..first) {
            let job = &jobs[index];
            let at_buyer = orders.place == Some(Place::Buyer) && job.effect.seeks_someone();
            if (person.task == Task::Practise || at_buyer || self.can_order(job, orders))
                && (!at_buyer || self.candidates(job, orders).next().is_some())
                && let Some(attempt) = job.attempt(self.own.backer, if at_buyer { 0 } else { self.rival.guard })
            {
                self.own.people[agent].rotation = if index + 1 < jobs.len() { index as u16 + 1 } else { 0 };
                return Some((job, attempt));
            }
        }
        None
    }

    #[inline(always)]
    fn can_order(&self, job: &Job, orders: &Orders) -> bool {
        match job.effect {
            Effect::SectorClaim => self.located < self.rival_planets,
            Effect::Blueprint => self.rival_is_visible || self.located > 0,
            _ if job.action.operation.row.by_saboteur && !self.rival_is_visible => false,
            // An order that names a place is given blind.
            Effect::Assassination | Effect::Kidnap if orders.place.is_some() => true,
            effect => !effect.seeks_someone() || self.candidates(job, orders).next().is_some(),
        }
    }

    /// Those whom an order could strike or rescue, and whether an earlier agent has done so this turn.
    #[inline(always)]
    fn candidates(&self, job: &Job, orders: &Orders) -> impl Iterator<Item = (usize, bool)> {
        let is_rescue = job.effect == Effect::Rescue;
        let (people, classes, place) = match orders.place {
            Some(Place::Buyer) if is_rescue => (&self.own.people, orders.rescues, orders.place),
            _ if is_rescue => (&self.own.people, orders.rescues, Some(Place::Prison)),
            place => (&self.rival.people, orders.victims, place),
        };
        let fits = move |person: &Person| {
            place.map_or(person.at.is_free(), |place| person.at == place)
                && classes.has(self.campaign.cast[person.stage].class)
        };
        let is_taken = move |person: &Person| if is_rescue { person.rescued } else { person.struck != Fate::Safe };
        people
            .iter()
            .enumerate()
            .filter(move |(_, person)| fits(person))
            .map(move |(index, person)| (index, is_taken(person)))
    }

    fn draw_victim(&self, job: &Job, orders: &Orders, dice: &mut impl Dice) -> Option<usize> {
        let left = || self.candidates(job, orders).filter(|(_, taken)| !taken);
        let count = left().count() as u32;
        let drawn = if count > 0 { dice.uniform("the victim", count) } else { 0 };
        left().nth(drawn as usize).map(|(index, _)| index)
    }

    #[inline(always)]
    fn carry_out(&mut self, agent: usize, job: &Job, attempt: &Attempt, dice: &mut impl Dice, tally: &mut impl Tally) {
        let (realm, person) = (self.realm, self.own.people[agent]);
        let seat = realm.seat(&person);
        dice.tell(|| {
            let who = self.campaign.cast[person.stage].character;
            format!("The {}'s {who} is sent on {}.", realm.name, job.action.operation.row.name)
        });
        let victim = if job.effect.seeks_someone() { self.draw_victim(job, &seat.orders, dice) } else { Some(0) };
        let Some(victim) = victim else {
            dice.tell(|| "Nobody of the kind is there, and the order is wasted.".into());
            self.own.ledger[Count::OrdersWasted] += 1;
            return;
        };
        let outcome = attempt.roll(dice);
        self.own.ledger[Count::Attempts] += 1;
        self.own.ledger[Count::EnergySpent] += job.own.energy;
        if person.task == Task::Practise {
            self.own.people[agent].record.note(outcome.succeeded(), seat.road.record);
        }
        if outcome.fate != Fate::Safe {
            self.own.people[agent].fate = outcome.fate;
            self.own.is_marked = true;
        }
        if outcome.succeeded() {
            self.own.ledger[Count::Successes] += 1;
            self.take_effect(job, outcome, victim, tally);
        }
    }

    #[inline(always)]
    fn take_effect(&mut self, job: &Job, outcome: Outcome, victim: usize, tally: &mut impl Tally) {
        let (own, rival) = (&mut *self.own, &mut *self.rival);
        let ledger = &mut own.ledger;
        match job.effect {
            Effect::Report => ledger[Count::Reports] += 1,
            Effect::SectorClaim => {
                ledger[Count::SectorsLocated] = self.rival_planets.min(ledger[Count::SectorsLocated] + 1)
            }
            Effect::Blueprint => ledger[Count::Blueprints] += 1,
            Effect::Scouting => rival.blinded = self.rival_planets.min(rival.blinded + 1),
            Effect::Research => rival.research_disrupted = true,
            Effect::KillShots => ledger[Count::KillShots] += outcome.damage,
            Effect::Demolition => ledger[Count::LevelsDestroyed] += outcome.damage,
            Effect::Assassination => (rival.people[victim].struck, rival.is_marked) = (Fate::Killed, true),
            Effect::Kidnap => (rival.people[victim].struck, rival.is_marked) = (Fate::Captured, true),
            Effect::Rescue => (own.people[victim].rescued, own.is_marked) = (true, true),
            Effect::Extra => {
                let Some((metric, worth)) = job.action.extra else { return };
                ledger.extra += worth;
                tally.mark(metric, self.realm.side == 0);
            }
        }
    }
}

impl Campaign {
    /// Carries out the marks on one empire's people. A rescue, or an agent's own failure, comes before a strike.
    pub(super) fn take_losses(&self, realm: &Realm, own: &mut Empire, rival: &mut Empire, dice: &mut impl Dice) {
        (own.is_marked, own.shaken, own.has_lost_people) = (false, true, true);
        own.people.retain(|person| {
            let stage = &self.cast[person.stage];
            let (count, fate, what) = match (person.rescued, person.fate, person.struck) {
                (true, ..) => (&mut own.ledger[Count::Rescues], Fate::Safe, "is rescued"),
                (_, Fate::Captured, _) => (&mut own.ledger[Count::AgentsCaptured], Fate::Captured, "goes to prison"),
                (_, Fate::Killed, _) => (&mut own.ledger[Count::AgentsKilled], Fate::Killed, "is dead"),
                (.., Fate::Captured) => (&mut rival.ledger[Count::Kidnappings], Fate::Captured, "is kidnapped"),
                (.., Fate::Killed) => (&mut rival.ledger[Count::Assassinations], Fate::Killed, "is assassinated"),
                _ => return true,
            };
            *count += 1;
            dice.tell(|| format!("The {}'s {} {what}.", realm.name, stage.character));
            own.ledger[Count::RulersLost] += i64::from(stage.class == Class::Ruler && person.at.is_free());
            own.ledger[Count::Died] += i64::from(fate == Fate::Killed);
            // A prisoner who is taken by force starts a new counter.
            person.put_at(if fate == Fate::Safe { Place::HOME } else { Place::Prison });
            fate != Fate::Killed
        });
    }
}
