//! Who is recruited, trained and moved (G.2): ordered at a turn's start, and done at its end.

use super::{
    super::class::{Class, Classes},
    Campaign,
    empire::{Empire, Person, Realm, Task},
    ledger::Count,
    plan::Place,
    settings::MOST_PLANETS,
};
use crate::mechanic::Dice;

/// What the free characters of an empire amount to.
#[derive(Default)]
struct Census {
    /// One bit for each seat that is filled.
    seats: u32,
    classes: Classes,
    ruler: u8,
    astronomer: [bool; MOST_PLANETS],
}

/// The seat with the best claim on a planet's slot, and who fills it.
type Claim = Option<(u8, Option<usize>)>;

fn stake(claim: &mut Claim, seat: u8, person: Option<usize>) {
    if claim.is_none_or(|(best, _)| seat < best) {
        *claim = Some((seat, person));
    }
}

impl Campaign {
    pub(super) fn give_orders(&self, realm: &Realm, empire: &mut Empire) {
        if empire.stagnant {
            empire.people.iter_mut().for_each(|person| (person.task, person.bound_for) = (Task::Serve, person.at));
            return;
        }
        let (census, mut claims, mut busy) = (self.census(empire), [None; MOST_PLANETS], false);
        for (index, person) in empire.people.iter_mut().enumerate().filter(|(_, person)| person.at.is_free()) {
            if self.give_task(realm, person, &census) {
                stake(&mut claims[usize::from(realm.seat(person).planet)], person.seat, Some(index));
            }
            busy |= person.task == Task::Practise || person.bound_for != person.at;
        }
        for (index, seat) in (0..).zip(&realm.plan.seats).filter(|(index, _)| census.seats & 1 << index == 0) {
            // A seat that is not replaced is filled only once.
            let wanted = seat.replace || empire.never_filled & 1 << index != 0;
            let barred = seat.is(Class::Heir) && census.ruler < realm.plan.heir_needs
                || seat.is(Class::Astronomer) && census.astronomer[usize::from(seat.planet)];
            if wanted && !barred {
                stake(&mut claims[usize::from(seat.planet)], index, None);
            }
        }
        for (seat, person) in claims.into_iter().flatten() {
            match person {
                Some(index) => empire.people[index].task = Task::Train,
                None => empire.recruits |= 1 << seat,
            }
            empire.ledger[Count::Slots] += 1;
            busy = true;
        }
        empire.unsettled = busy;
    }

    fn census(&self, empire: &Empire) -> Census {
        let mut census = Census::default();
        for person in empire.free() {
            let stage = &self.cast[person.stage];
            census.seats |= 1 << person.seat;
            census.classes = census.classes.with(Classes::only(stage.class));
            match (stage.class, person.at) {
                (Class::Ruler, _) => census.ruler = stage.level,
                (Class::Astronomer, Place::Planet(planet)) => census.astronomer[usize::from(planet)] = true,
                _ => {}
            }
        }
        census
    }

    /// Sets what someone does if no slot is spent on them, and says whether one could be.
    fn give_task(&self, realm: &Realm, person: &mut Person, census: &Census) -> bool {
        let (seat, step) = (realm.seat(person), usize::from(person.steps));
        let has_jobs = !realm.jobs[usize::from(person.seat)][usize::from(person.stage)].is_empty();
        let Some(&(_, needed)) = seat.road.steps.get(step) else {
            (person.task, person.bound_for) = (if has_jobs { Task::Operate } else { Task::Serve }, person.post);
            return false;
        };
        person.task = if has_jobs && !person.record.meets(seat.road.record) { Task::Practise } else { Task::Serve };
        person.bound_for = Place::Planet(seat.planet);
        let next = &self.cast[self.cast.roads[realm.side][usize::from(person.seat)][step]];
        let is_taken = next.level == 1 && next.class.is_one_per_empire() && census.classes.has(next.class);
        person.at == person.bound_for && person.record.meets(needed) && !is_taken
    }

    pub(super) fn finish_orders(&self, realm: &Realm, empire: &mut Empire, dice: &mut impl Dice) {
        for person in &mut empire.people {
            person.at = person.bound_for;
            if person.task == Task::Train {
                person.stage = self.cast.roads[realm.side][usize::from(person.seat)][usize::from(person.steps)];
                person.steps += 1;
                dice.tell(|| {
                    format!("The {} trains a character to {}.", realm.name, self.cast[person.stage].character)
                });
            }
        }
        empire.never_filled &= !empire.recruits;
        while empire.recruits != 0 {
            let seat = empire.recruits.trailing_zeros() as usize;
            empire.recruits &= empire.recruits - 1;
            realm.raise(&self.cast, seat, false, empire);
            dice.tell(|| format!("The {} recruits a new {}.", realm.name, realm.plan.seats[seat].road.steps[0].0));
        }
        empire.count_levels(&self.cast);
    }
}
