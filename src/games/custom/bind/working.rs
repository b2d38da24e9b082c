//! The arithmetic that `explain` shows for a game file.

use super::Binder;
use crate::{
    declare::Working,
    formula::{
        Expr, Number, Operator,
        dice::{Leaf, Roll, Spread},
    },
};

/// The terms of a sum, each with whether it is taken away.
fn terms(expr: &Expr) -> Vec<(&Expr, bool)> {
    let Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides) = expr else { return vec![(expr, false)] };
    let mut terms = terms(&sides[0]);
    terms.push((&sides[1], *operator == Operator::Subtract));
    terms
}

impl Binder<'_> {
    /// With each name that has one value replaced by it.
    fn filled_in(&self, roll: &Roll, expr: &Expr) -> String {
        let leaf = |index: usize| roll.leaves[index].text();
        expr.spelt(&|index| self.constant(leaf(index)).map_or_else(|| leaf(index).into(), |value| value.to_string()))
    }

    /// `written`, and after it the same filled in, if that differs.
    fn both_ways(&self, roll: &Roll, written: &Expr) -> String {
        match (roll.spelt(written), self.filled_in(roll, written)) {
            (spelt, filled_in) if spelt == filled_in => spelt,
            (spelt, filled_in) => format!("{spelt}, here {filled_in},"),
        }
    }

    fn sum(&self, title: &str, roll: &Roll, written: &Expr, result: Number, percent: bool) -> Working {
        let term = |(expr, negative): (&Expr, bool)| {
            let value = |index: usize| self.constant(roll.leaves[index].text()).unwrap_or_default();
            let value = expr.evaluate(&value).unwrap_or_default();
            (roll.spelt(expr), if negative { -value } else { value })
        };
        let terms: Vec<_> = terms(written).into_iter().map(term).collect();
        let held =
            (terms.iter().map(|term| term.1).sum::<Number>() != result).then(|| "held between 0% and 100%".into());
        Working::Sum { title: title.into(), terms, result, percent, held }
    }

    /// A named value that is worked out before play.
    pub(super) fn explain_value(&self, title: &str, roll: &Roll, written: &Expr, bound: &Expr) {
        let is_arithmetic = !title.is_empty() && !written.children().is_empty() && !self.program.scope.rolls(roll);
        let Some(value) = bound.literal().filter(|_| is_arithmetic) else { return };
        self.setup.explain(|| match terms(written).len() {
            1 => Working::Sentence(format!("{title}: {} is {value}.", self.both_ways(roll, written))),
            _ => self.sum(title, roll, written, value, roll.text.contains('%')),
        });
    }

    pub(super) fn explain_chance(&self, roll: &Roll, written: &Expr, bound: &Expr) {
        let is_rolled = |leaf: &_| Leaf::name(leaf).is_none_or(|name| self.program.scope.holds_dice(name));
        let is_arithmetic = !written.children().is_empty() && !Leaf::any(written, &roll.leaves, &is_rolled);
        if let Some(share) = bound.literal().filter(|_| is_arithmetic) {
            self.setup.explain(|| {
                self.sum(&format!("chance({})", roll.spelt(written)), roll, written, share.as_chance(), true)
            });
        }
    }

    pub(super) fn explain_odds(&self, roll: &Roll, written: &Expr, spread: &Spread) {
        if roll.gives_pairs(written) {
            return;
        }
        self.setup.explain(|| {
            let (dice, outcomes) = (self.both_ways(roll, written), spread.outcomes());
            let mean: f64 = outcomes.iter().map(|(value, chance)| value.to_f64() * chance).sum();
            Working::Sentence(match (outcomes[0].0, outcomes[outcomes.len() - 1].0) {
                ends if ends == (Number::ZERO, Number::ONE) && outcomes.len() == 2 => {
                    format!("{dice} holds {:.2}% of the time.", 100.0 * mean)
                }
                (low, high) => format!("{dice} gives {low} to {high}, with a mean of {mean:.2}."),
            })
        });
    }

    pub(super) fn explain_rule(&self, key: &str, roll: &Roll) {
        self.setup.explain(|| Working::Sentence(format!("The rule {key} is worked out in play, as {}.", roll.text)));
    }
}
