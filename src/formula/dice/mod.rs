//! Dice expressions and their distributions.
//!
//! A roll is a formula in which dice may stand wherever a number can. Each set of dice is rolled
//! by itself, so the odds of the whole follow from those of its parts.

mod counting;
mod notation;
mod spread;
mod term;
mod work;

pub(super) use notation::opens_die;
pub use spread::Spread;
pub use term::{Pairs, Term};
pub use work::{Trouble, Work};

use super::{Expr, Number, parse};
use crate::source::{Place, Problem, names};

/// A parsed dice expression.
#[derive(Clone, Debug)]
pub struct Roll {
    pub text: String,
    pub place: Place,
    pub tree: Expr,
    /// What `Expr::Variable` indexes, here and in the arguments of dice.
    pub leaves: Vec<Leaf>,
}

#[derive(Clone, Debug)]
pub enum Leaf {
    Name(String),
    Dice(Term),
}

/// What to make of `5d10>=8`, which could count the dice or test their total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// It counts, as dice rollers have it.
    Roller,
    /// It is refused, since tests of totals are everywhere around it.
    AmongTests,
}

/// Every value that a roll can give, in rising order, with its chance. No chance is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    pub outcomes: Vec<(i64, f64)>,
}

impl Leaf {
    pub fn name(&self) -> Option<&str> {
        match self {
            Leaf::Name(name) => Some(name),
            Leaf::Dice(_) => None,
        }
    }

    /// The expressions directly below `expr`, the arguments of dice among them.
    pub fn below<'a>(expr: &'a Expr, leaves: &'a [Leaf]) -> &'a [Expr] {
        match expr {
            Expr::Variable(index) if let Leaf::Dice(term) = &leaves[*index] => &term.arguments,
            _ => expr.children(),
        }
    }

    /// Whether `test` holds for any leaf in `expr`.
    pub fn any(expr: &Expr, leaves: &[Leaf], test: &impl Fn(&Leaf) -> bool) -> bool {
        matches!(expr, Expr::Variable(index) if test(&leaves[*index]))
            || Leaf::below(expr, leaves).iter().rev().any(|part| Leaf::any(part, leaves, test))
    }

    pub fn text(&self) -> &str {
        match self {
            Leaf::Name(name) => name,
            Leaf::Dice(term) => &term.text,
        }
    }
}

impl Roll {
    /// Whether `text` is meant as dice rather than as a formula.
    pub fn is_dice(text: &str) -> bool {
        let mut in_word = false;
        text.char_indices().any(|(at, c)| {
            let opens = !in_word && opens_die(&text[at..]);
            in_word = parse::in_name(c) && (in_word || !c.is_ascii_digit() && c != '.');
            opens
        })
    }

    pub fn parse(text: &str, place: &Place) -> Result<Roll, Problem> {
        Roll::parse_as(text, place, Notation::Roller)
    }

    pub fn parse_as(text: &str, place: &Place, notation: Notation) -> Result<Roll, Problem> {
        let (tree, leaves) = parse::parse(text, Some(notation)).map_err(|problem| problem.or_at(place))?;
        Ok(Roll { text: text.trim().into(), place: place.clone(), tree, leaves })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.leaves.iter().filter_map(Leaf::name)
    }

    /// `lookup` gives the value of each name in the expression.
    pub fn distribution(&self, lookup: &dyn Fn(&str) -> Option<Number>) -> Result<Distribution, Problem> {
        self.distribution_within(lookup, &mut Work::new())
    }

    /// The same, paid for from an allowance that other rolls share.
    pub fn distribution_within(
        &self,
        lookup: &dyn Fn(&str) -> Option<Number>,
        work: &mut Work,
    ) -> Result<Distribution, Problem> {
        if let Some(name) = self.names().find(|name| lookup(name).is_none()) {
            return Err(Problem::at(&self.place, format!("unknown name in dice: `{}`", names::shortened(name))));
        }
        let mut value = |name: &str| Ok(Spread::point(lookup(name).unwrap_or_default()));
        let spread = Spread::of(&self.tree, &self.leaves, &mut value, work);
        let whole = |&(value, chance): &(Number, f64)| match value.to_whole() {
            Some(total) if total.unsigned_abs() < 1 << 53 => Ok((total, chance)),
            _ if value.is_whole() => Err(self.problem(&format!("can give {value}, past the limit of 15 digits"))),
            _ => Err(self.problem(&format!("can give {value}, which is not whole")).help("round it with floor(…)")),
        };
        let spread = spread.map_err(|trouble| self.problem_with(&trouble.cause, lookup))?;
        Ok(Distribution { outcomes: spread.outcomes().iter().map(whole).collect::<Result<_, _>>()? })
    }

    pub fn spelt(&self, part: &Expr) -> String {
        part.spelt(&|index| self.leaves[index].text().into())
    }

    /// Whether a part gives packed `Pairs` rather than a number for people.
    pub fn gives_pairs(&self, part: &Expr) -> bool {
        matches!(part, Expr::Variable(index) if matches!(&self.leaves[*index], Leaf::Dice(term) if term.gives_pairs()))
    }

    /// A problem that also says what `value` knows of the roll's names.
    pub fn problem_with(&self, cause: &str, value: impl Fn(&str) -> Option<Number>) -> Problem {
        self.problem(&format!(
            "{cause}{}",
            super::with_values(self.names().filter_map(|name| Some((name, value(name)?))))
        ))
    }

    /// `cause` goes on from the roll's text: "divides by zero".
    pub fn problem(&self, cause: &str) -> Problem {
        Problem::at(&self.place, format!("`{}` {cause}", names::shortened(&self.text)))
    }
}
