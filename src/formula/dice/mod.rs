//! Dice expressions and their distributions.

use super::Number;
use crate::source::{Place, Problem};
use std::collections::BTreeMap;

/// A parsed dice expression.
#[derive(Clone, Debug)]
pub struct Roll {
    terms: Vec<(i64, i64, i64)>,
}

/// Every value that a roll can give, in rising order, with its chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    pub outcomes: Vec<(i64, f64)>,
}

impl Roll {
    /// Whether `text` is meant as dice rather than as a formula.
    pub fn is_dice(text: &str) -> bool {
        text.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b'd' && w[2].is_ascii_digit())
    }

    pub fn parse(text: &str, place: &Place) -> Result<Roll, Problem> {
        let text = text.replace(' ', "").replace('-', "+-");
        let term = |term: &str| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            let (count, sides) = term.split_once('d').unwrap_or((term, "1"));
            Some((sign, count.parse().ok()?, sides.parse().ok()?))
        };
        let terms = text.split('+').filter(|term| !term.is_empty()).map(term).collect::<Option<_>>();
        Ok(Roll { terms: terms.ok_or_else(|| Problem::at(place, "cannot read these dice"))? })
    }

    /// `lookup` gives the value of each name in the expression.
    pub fn distribution(&self, _lookup: &dyn Fn(&str) -> Option<Number>) -> Result<Distribution, Problem> {
        let mut totals = BTreeMap::from([(0, 1.0)]);
        for &(sign, count, sides) in &self.terms {
            for _ in 0..count {
                let mut next = BTreeMap::new();
                for (total, chance) in totals {
                    (1..=sides).for_each(|face| *next.entry(total + sign * face).or_default() += chance / sides as f64);
                }
                totals = next;
            }
        }
        Ok(Distribution { outcomes: totals.into_iter().collect() })
    }
}
