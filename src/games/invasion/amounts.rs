//! Prices and rates, which may have fractions but are tallied as whole numbers.

use crate::{declare::Setup, formula::Number, source::Problem};

/// Parts of one credit in a tally: thirds and four decimal places are exact.
pub const SCALE: i64 = 30_000;
/// The largest price, rate or purse. It keeps every total far inside a tally.
pub const MOST: i64 = 10_000;

pub fn scaled(amount: Number) -> i64 {
    (amount * SCALE.into()).round().to_whole().unwrap_or(i64::MAX)
}

/// A rule that holds a price or a rate.
pub fn rule(setup: &Setup, key: &str) -> Result<Number, Problem> {
    let amount = setup.number(key, &[])?;
    if (Number::ZERO..=MOST.into()).contains(&amount) {
        return Ok(amount);
    }
    let message = format!("`{key}` is {amount}, outside its limits of 0 and {MOST}");
    Err(Problem::at(&setup.formula(key).formula.place, message))
}

/// A price in parts of a credit, where 0 stands for one that is not known.
pub fn known_price(setup: &Setup, key: &str) -> Result<Option<i64>, Problem> {
    Ok(Some(rule(setup, key)?).filter(|price| *price > Number::ZERO).map(scaled))
}
