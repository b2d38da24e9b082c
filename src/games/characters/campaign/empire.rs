//! One empire in the middle of a campaign, and the plan that it follows.

use super::{
    super::{operations::Fate, research_delay::Research, road::Record},
    cast::{Cast, StageId},
    jobs::Jobs,
    ledger::{Count, Ledger, Yields},
    plan::{Place, Plan, Seat, Seats},
};
use smallvec::SmallVec;

/// What a character does with the turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Task {
    /// Gives whatever its class gives.
    Serve,
    Train,
    /// Earns the record for a promotion.
    Practise,
    Operate,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Person {
    pub stage: StageId,
    pub seat: u8,
    /// How much of the seat's road is behind it.
    pub steps: u16,
    pub record: Record,
    pub at: Place,
    /// Where it serves once trained.
    pub post: Place,
    /// Where it will be at the turn's end.
    pub bound_for: Place,
    pub task: Task,
    /// Trained, at its post and given its task, so that it needs no more orders.
    pub is_posted: bool,
    /// Which of its orders comes next.
    pub rotation: u16,
    /// As a prisoner: the conversion rolls that it has held out, and how many of them had Luxury.
    pub held: u16,
    pub pampered: u16,
    /// What its own operation did to it this turn, and what the other empire's did.
    pub fate: Fate,
    pub struck: Fate,
    pub rescued: bool,
}

impl Person {
    pub fn new(stage: StageId, seat: u8, steps: usize, at: Place, post: Place) -> Person {
        Person {
            stage,
            seat,
            steps: steps as u16,
            record: Record::default(),
            at,
            post,
            bound_for: at,
            task: Task::Serve,
            is_posted: false,
            rotation: 0,
            held: 0,
            pampered: 0,
            fate: Fate::Safe,
            struck: Fate::Safe,
            rescued: false,
        }
    }

    /// Ends up somewhere that it did not plan to be, which cancels its orders and any counter.
    pub fn put_at(&mut self, place: Place) {
        *self =
            Person { record: self.record, ..Person::new(self.stage, self.seat, self.steps.into(), place, self.post) };
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Empire {
    /// Everyone who is loyal to it, free or not. Only a hoard of converts and prisoners leaves the stack.
    pub people: SmallVec<[Person; 32]>,
    pub ledger: Ledger,
    /// Whether anyone's level, place or task may have changed since orders were last worked out.
    pub unsettled: bool,
    /// Whether anyone has come or gone other than by its orders, so that the throne needs a look.
    pub shaken: bool,
    /// Whether its yields or Masters may have changed.
    pub restock: bool,
    pub stagnant: bool,
    /// Whether an operation has left a mark on any of its people this turn.
    pub is_marked: bool,
    /// Whether any of its people may be prisoners.
    pub has_lost_people: bool,
    /// Those that are recruited this turn.
    pub recruits: Seats,
    pub never_filled: Seats,
    /// How many of the last of its people were converted this turn.
    pub newcomers: usize,
    pub yields: Yields,
    /// Its Masters, as `Stage::master` counts them.
    pub backer: u16,
    pub guard: u16,
    pub research: Research,
    pub research_disrupted: bool,
    /// Planets that will not scout next turn.
    pub blinded: i64,
}

/// What does not change about one side.
pub struct Realm {
    pub name: &'static str,
    pub side: usize,
    pub plan: Plan,
    pub jobs: Jobs,
}

impl Realm {
    #[inline(always)]
    pub fn seat(&self, person: &Person) -> &Seat {
        &self.plan.seats[usize::from(person.seat)]
    }

    /// A new character for a seat, trained or at its first level.
    pub fn raise(&self, cast: &Cast, seat: usize, trained: bool, empire: &mut Empire) {
        let (road, Seat { planet, post, .. }) = (&cast.roads[self.side][seat], &self.plan.seats[seat]);
        let (steps, at) = if trained { (road.len(), *post) } else { (1, Place::Planet(*planet)) };
        empire.people.push(Person::new(road[steps - 1], seat as u8, steps, at, *post));
        empire.ledger[Count::Raised] += 1;
        empire.ledger[Count::LevelsHeld] += steps as i64;
        empire.restock |= cast[road[steps - 1]].gives;
    }

    pub fn at_start(&self, cast: &Cast) -> Empire {
        let mut empire = Empire {
            people: SmallVec::new(),
            ledger: Ledger::EMPTY,
            unsettled: true,
            shaken: false,
            restock: true,
            stagnant: false,
            is_marked: false,
            has_lost_people: false,
            recruits: 0,
            never_filled: 0,
            newcomers: 0,
            yields: Yields::default(),
            backer: 0,
            guard: 0,
            research: Research::default(),
            research_disrupted: false,
            blinded: 0,
        };
        for (index, seat) in self.plan.seats.iter().enumerate() {
            if seat.ready || index == usize::from(self.plan.ruler_seat) {
                self.raise(cast, index, seat.ready, &mut empire);
            } else if !seat.road.steps.is_empty() {
                empire.never_filled |= 1 << index;
            }
        }
        empire
    }
}

impl Empire {
    #[inline(always)]
    pub fn free(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.at.is_free())
    }

    pub fn count_levels(&mut self, cast: &Cast) {
        self.ledger[Count::LevelsHeld] = self.free().map(|person| cast[person.stage].levels).sum();
    }
}
