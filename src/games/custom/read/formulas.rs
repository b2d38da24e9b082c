//! The formulas of one mechanic, and the names that they may use.

use super::{mechanic::Reader, plain_name};
use crate::{
    declare::Kind,
    formula::{
        Expr, Function, Number, Operator,
        dice::{Leaf, Notation, Roll, Spread, Trouble, Work},
    },
    games::custom::program::Name,
    limits,
    source::{Entry, Node, Problem, Raw},
};
use std::sync::Arc;

impl Reader<'_, '_> {
    pub fn formula(&mut self, node: &Node) -> Option<Roll> {
        let text = match &node.raw {
            Raw::Flag(flag) => Ok(if *flag { "true" } else { "false" }),
            _ => node.text().map_err(|_| node.mismatch("a formula")),
        };
        let roll = self.problems.keep(text.and_then(|text| Roll::parse_as(text, &node.place, Notation::AmongTests)))?;
        for name in roll.names() {
            let known = self.use_name(name).map_err(|problem| problem.or_at(&node.place));
            self.problems.keep(known);
        }
        let worked = self.try_nameless(&roll.tree, &roll.leaves);
        self.problems.keep(worked.map_err(|trouble| roll.problem(&trouble.cause)));
        Some(roll)
    }

    /// A formula that is worked out before play.
    pub fn settled_formula(&mut self, node: &Node, key: &str) -> Option<Arc<Roll>> {
        let roll = self.formula(node)?;
        if self.scope.rolls(&roll) {
            self.problems.push(node.problem(format!("`{key}` is settled before play, and cannot roll dice")));
        }
        Some(roll.into())
    }

    fn use_name(&mut self, name: &str) -> Result<(), Problem> {
        if self.problems.overflowed() || !self.used.insert(name.into()) && self.scope.own.contains_key(name) {
            return Ok(());
        }
        let Some(meaning) = self.scope.get(name) else { return Err(self.unknown(name)) };
        let Name::Declared { key, .. } = meaning else { return Ok(()) };
        for variable in key.clone().variables.iter() {
            if self.scope.get(variable).is_none() {
                let problem = self.unknown(variable);
                let message = format!("the rule `{name}` uses `{variable}`, which has no value here");
                return Err(Problem { message, ..problem });
            }
            self.used.insert(variable.clone());
        }
        Ok(())
    }

    fn unknown(&self, name: &str) -> Problem {
        let problem = Problem::unknown("name in a formula:", name, self.scope.names());
        let options: Vec<_> =
            self.scope.names().filter(|known| known.rsplit_once('.').is_some_and(|(key, _)| key == name)).collect();
        if self.written_later.iter().any(|later| later == name) {
            problem.help(format!("`{name}` has no value yet here: `not_legal` and `repeat` come before play, and lines run from the top down"))
        } else if !options.is_empty() {
            problem.help(format!("name one of these: {}", options.join(", ")))
        } else {
            problem
        }
    }

    /// Works out each part that has no name in it, to find its mistakes now. Once the file has cost
    /// as much as a roll may, the rest is left until its cell is prepared.
    fn try_nameless(&mut self, expr: &Expr, leaves: &[Leaf]) -> Result<(), Trouble> {
        if self.context.checked > limits::ROLL_WORK {
            return Ok(());
        } else if Leaf::any(expr, leaves, &|leaf| leaf.name().is_some()) {
            return Leaf::below(expr, leaves).iter().try_for_each(|part| self.try_nameless(part, leaves));
        }
        let mut work = Work::new();
        let spread = Spread::of(expr, leaves, &mut |_| Ok(Spread::point(Number::ZERO)), &mut work);
        self.context.checked += work.spent();
        spread.map(drop)
    }

    /// Whether a formula gives only true or false.
    pub fn is_test(&self, roll: &Roll, expr: &Expr) -> bool {
        use Operator::{Add, Divide, Multiply, Subtract};
        match expr {
            Expr::Literal { span, .. } => {
                roll.text.get(span.clone()).is_some_and(|text| text.starts_with(char::is_alphabetic))
            }
            Expr::Not(_) => true,
            Expr::Binary(operator, _) => ![Add, Subtract, Multiply, Divide].contains(operator),
            Expr::Call(Function::If, parts) => parts[1..].iter().all(|part| self.is_test(roll, part)),
            Expr::Negate(_) | Expr::Call(..) => false,
            Expr::Variable(index) => match &roll.leaves[*index] {
                Leaf::Dice(term) => term.is_chance(),
                Leaf::Name(name) => self.scope.get(name).is_some_and(|meaning| match meaning {
                    Name::Slot { is_test, .. } => *is_test,
                    Name::Declared { key, option, .. } => option.is_some() || key.kind == Kind::Flag,
                }),
            },
        }
    }

    /// The name of an entry of `state`, `roll` or `let`, which must not hide another.
    pub fn free_name(&mut self, entry: &Entry) -> Option<String> {
        let name = self.problems.keep(plain_name(&entry.key, &entry.place))?;
        let taken = match self.scope.get(&name) {
            Some(Name::Slot { slot, .. }) if *slot < self.states => "is part of the state: change it with `set`",
            _ if name == "turn" => "is the number of the turn, and cannot name anything else",
            Some(Name::Declared { .. }) => "is a rule already",
            _ if self.scope.shared.keys().any(|known| known.split('.').next() == Some(&name)) => {
                "begins other names already"
            }
            _ => return Some(name),
        };
        self.problems.keep(Err(Problem::at(&entry.place, format!("`{name}` {taken}"))))
    }

    /// The slot of `name`, which gets one if it is new. It is a test while all its values are.
    pub fn slot(&mut self, name: &str, gives_test: bool) -> usize {
        if let Some(Name::Slot { slot, is_test }) = self.scope.own.get_mut(name) {
            *is_test &= gives_test;
            self.writers[*slot] += 1;
            return *slot;
        }
        self.scope.own.insert(name.into(), Name::Slot { slot: self.slots.len(), is_test: gives_test });
        self.slots.push(name.into());
        self.writers.push(1);
        self.slots.len() - 1
    }
}
