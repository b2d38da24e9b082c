//! Every character that the two plans can lead to, with its formulas evaluated.

use super::{
    super::{
        abilities::{self, Ability},
        character::Character,
        class::Class,
    },
    plan::Plan,
};
use crate::{declare::Setup, source::Problem};
use indexmap::IndexSet;

/// An index into the cast.
pub type StageId = u16;

/// What a character gives, by ability.
pub struct Gifts {
    pub commander_grade: i64,
    pub admiral_grade: i64,
    pub grand_admiral_grade: i64,
    pub speed: i64,
    pub resources: i64,
    pub saving: i64,
    pub hexes: i64,
    pub sectors: i64,
    pub levels: i64,
    pub defence: i64,
}

impl Gifts {
    fn of(setup: &Setup, character: &Character) -> Result<Gifts, Problem> {
        let gift = |ability: Ability| ability.of(setup, character);
        Ok(Gifts {
            commander_grade: gift(abilities::COMMANDER_GRADE)?,
            admiral_grade: gift(abilities::ADMIRAL_GRADE)?,
            grand_admiral_grade: gift(abilities::GRAND_ADMIRAL_GRADE)?,
            speed: gift(abilities::SPEED)?,
            resources: gift(abilities::RESOURCES)?,
            saving: gift(abilities::SAVING)?,
            hexes: gift(abilities::HEXES)?,
            sectors: gift(abilities::SECTORS)?,
            levels: gift(abilities::LEVELS)?,
            defence: gift(abilities::DEFENCE)?,
        })
    }
}

/// A character at one point of its road.
pub struct Stage {
    pub character: Character,
    pub class: Class,
    /// The first class of its line.
    pub line: Class,
    /// In `class`.
    pub level: u8,
    /// In all classes.
    pub levels: i64,
    pub gifts: Gifts,
    /// Whether its class has a yield or a bonus.
    pub gives: bool,
    /// For a Master: its place among the cast's Masters of that class, counted from 1.
    pub master: u16,
    /// For a Ruler, the Heir of the same level, and the other way round.
    pub counterpart: StageId,
}

pub struct Cast {
    pub stages: Vec<Stage>,
    /// For each side and seat, the stage after each slot.
    pub roads: [Vec<Vec<StageId>>; 2],
}

fn counterpart(character: &Character) -> Character {
    match (character[Class::Ruler], character[Class::Heir]) {
        (0, 0) => *character,
        (0, level) => Character::of(Class::Ruler, level),
        (level, _) => Character::of(Class::Heir, level),
    }
}

impl Cast {
    pub fn new(setup: &Setup, plans: &[Plan; 2]) -> Result<Cast, Problem> {
        let mut characters = IndexSet::new();
        let mut id = |character: &Character| {
            characters.insert(counterpart(character));
            characters.insert_full(*character).0 as StageId
        };
        let roads = plans.each_ref().map(|plan| {
            plan.seats.iter().map(|seat| seat.road.steps.iter().map(|(step, _)| id(step)).collect()).collect()
        });
        let mut stages: Vec<Stage> = Vec::new();
        for character in &characters {
            let class = character.class().expect("a step of a road has a level");
            stages.push(Stage {
                character: *character,
                class,
                line: class.root(),
                level: character[class],
                levels: character.levels_in(|_| true),
                gifts: Gifts::of(setup, character)?,
                gives: !matches!(class, Class::Spy | Class::Saboteur | Class::Ruler | Class::Heir),
                master: 1 + stages.iter().filter(|stage| stage.class == class).count() as u16,
                counterpart: characters.get_index_of(&counterpart(character)).unwrap_or_default() as StageId,
            });
        }
        Ok(Cast { stages, roads })
    }

    /// Nobody, and then the Masters of one class, so that `Stage::master` is an index.
    pub fn masters(&self, class: Class) -> impl Iterator<Item = Option<&Character>> {
        let masters = self.stages.iter().filter(move |stage| stage.class == class);
        [None].into_iter().chain(masters.map(|stage| Some(&stage.character)))
    }
}

impl std::ops::Index<StageId> for Cast {
    type Output = Stage;
    #[inline(always)]
    fn index(&self, id: StageId) -> &Stage {
        &self.stages[usize::from(id)]
    }
}
