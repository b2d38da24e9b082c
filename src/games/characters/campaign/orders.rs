//! Who is recruited, trained and moved (G.2): ordered at a turn's start, and done at its end.

use super::{
    super::class::Class,
    Campaign,
    empire::{Empire, Person, Realm, Task},
    ledger::Count,
    plan::{Place, Seat, Seats},
};
use crate::mechanic::Dice;

/// The seats of a set, in their order of claim.
fn each(mut seats: Seats) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (seats != 0).then(|| seats.trailing_zeros() as usize)?;
        seats &= seats - 1;
        Some(first)
    })
}

impl Campaign {
    pub(super) fn give_orders(&self, realm: &Realm, empire: &mut Empire) {
        if empire.stagnant {
            for person in &mut empire.people {
                (person.task, person.bound_for, person.is_posted) = (Task::Serve, person.at, false);
            }
            return;
        }
        empire.unsettled = false;
        let (mut filled, mut ready, mut trainees) = (0, 0, [0u16; Seats::BITS as usize]);
        for index in 0..empire.people.len() {
            let person = &empire.people[index];
            let seat = Seats::from(person.at.is_free()) << person.seat;
            filled |= seat;
            if person.is_posted || seat == 0 {
            } else if ready & seat == 0 && self.can_train(realm, empire, person) {
                (ready, trainees[usize::from(person.seat)]) = (ready | seat, index as u16);
            } else {
                self.give_task(realm, empire, index, false);
            }
        }
        // A seat that is not replaced is filled only once.
        let vacant = !filled & (realm.plan.replaced | empire.never_filled);
        let (mut granted, mut planets) = (0, 0u32);
        for index in each(ready | vacant) {
            let seat = &realm.plan.seats[index];
            if planets & 1 << seat.planet == 0 && (ready & 1 << index != 0 || self.can_recruit(realm, empire, seat)) {
                (granted, planets) = (granted | 1 << index, planets | 1 << seat.planet);
                empire.ledger[Count::Slots] += 1;
                empire.unsettled = true;
            }
        }
        each(ready).for_each(|seat| self.give_task(realm, empire, trainees[seat].into(), granted & 1 << seat != 0));
        empire.recruits = granted & vacant;
    }

    #[inline(always)]
    fn can_train(&self, realm: &Realm, empire: &Empire, person: &Person) -> bool {
        let (seat, step) = (realm.seat(person), usize::from(person.steps));
        let is_taken = || {
            let next = &self.cast[self.cast.roads[realm.side][usize::from(person.seat)][step]];
            let is_held = || empire.free().any(|other| self.cast[other.stage].class == next.class);
            next.level == 1 && next.class.is_one_per_empire() && is_held()
        };
        let has_record = seat.road.steps.get(step).is_some_and(|&(_, needed)| person.record.meets(needed));
        has_record && person.at == Place::Planet(seat.planet) && !is_taken()
    }

    fn can_recruit(&self, realm: &Realm, empire: &Empire, seat: &Seat) -> bool {
        let mut free = empire.free().map(|person| (&self.cast[person.stage], person.at));
        if seat.is(Class::Heir) {
            free.any(|(stage, _)| stage.class == Class::Ruler && stage.level >= realm.plan.heir_needs)
        } else {
            !seat.is(Class::Astronomer)
                || !free.any(|(stage, at)| stage.class == Class::Astronomer && at == Place::Planet(seat.planet))
        }
    }

    #[inline(always)]
    fn give_task(&self, realm: &Realm, empire: &mut Empire, index: usize, trains: bool) {
        let person = &mut empire.people[index];
        let seat = realm.seat(person);
        let has_jobs = || !realm.jobs[usize::from(person.seat)][usize::from(person.stage)].is_empty();
        let is_trained = usize::from(person.steps) >= seat.road.steps.len();
        let task = match is_trained {
            false if trains => Task::Train,
            false if !person.record.meets(seat.road.record) && has_jobs() => Task::Practise,
            true if has_jobs() => Task::Operate,
            _ => Task::Serve,
        };
        let bound_for = if is_trained { person.post } else { Place::Planet(seat.planet) };
        let moves = bound_for != person.at;
        empire.restock |= (task != person.task || moves) && self.cast[person.stage].gives;
        empire.unsettled |= task == Task::Practise || moves;
        (person.task, person.bound_for, person.is_posted) = (task, bound_for, is_trained && !moves);
    }

    pub(super) fn finish_orders(&self, realm: &Realm, empire: &mut Empire, dice: &mut impl Dice) {
        for person in empire.people.iter_mut().filter(|person| !person.is_posted) {
            empire.restock |= person.at != person.bound_for;
            person.at = person.bound_for;
            if person.task == Task::Train {
                person.stage = self.cast.roads[realm.side][usize::from(person.seat)][usize::from(person.steps)];
                person.steps += 1;
                let stage = &self.cast[person.stage];
                empire.ledger[Count::LevelsHeld] += 1;
                // Only a promoted class gives anything while it trains.
                empire.restock |= stage.gives && stage.class != stage.line;
                dice.tell(|| format!("The {} trains a character to {}.", realm.name, stage.character));
            }
        }
        empire.never_filled &= !empire.recruits;
        for seat in each(std::mem::take(&mut empire.recruits)) {
            realm.raise(&self.cast, seat, false, empire);
            dice.tell(|| format!("The {} recruits a new {}.", realm.name, realm.plan.seats[seat].road.steps[0].0));
        }
    }
}
