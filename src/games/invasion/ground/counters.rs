//! The counters on the planet, which the defender may lose in place of troops.

use super::super::{
    amounts::{self, SCALE},
    planet,
    units::{self, Unit},
};
use crate::{
    declare::Setup,
    source::{Problem, names},
};

/// The counters of one kind.
struct Stack {
    name: String,
    /// How many counters are lost before the first of these.
    behind: u32,
    count: u32,
    is_improvement: bool,
    /// In parts of a credit, if it is known.
    price: Option<i64>,
}

impl Stack {
    /// How many of these are among the first `spent` counters.
    #[inline]
    fn among(&self, spent: u32) -> u32 {
        spent.saturating_sub(self.behind).min(self.count)
    }
}

/// In the order in which they are given up. Only the Garrison changes the fight, and it comes last,
/// so no other order could serve the defender better.
#[derive(Default)]
pub struct Counters {
    stacks: Vec<Stack>,
    pub total: u32,
    pub has_garrison: bool,
}

impl Counters {
    /// Prices are read only if `priced`.
    pub fn new(setup: &Setup, standing: &[&str], defences: &[(Unit, u32)], priced: bool) -> Result<Counters, Problem> {
        let mut counters = Counters { has_garrison: standing.contains(&"garrison"), ..Counters::default() };
        let improvement = |counters: &mut Counters, name: &str| {
            if standing.contains(&name) {
                let price = priced.then(|| planet::price(setup, name)).transpose()?;
                counters.push(names::title_case(name), 1, true, price.map(|price| price * SCALE));
            }
            Ok::<(), Problem>(())
        };
        improvement(&mut counters, "consulate")?;
        improvement(&mut counters, "refinery")?;
        for &(unit, count) in defences {
            counters.push(units::display(unit.name), count, false, if priced { unit.cost()? } else { None });
        }
        if setup.target().flag("spacedock") {
            let price = if priced { amounts::known_price(setup, "spacedock.cost")? } else { None };
            counters.push("Spacedock".into(), 1, false, price);
        }
        improvement(&mut counters, "garrison")?;
        Ok(counters)
    }

    fn push(&mut self, name: String, count: u32, is_improvement: bool, price: Option<i64>) {
        self.stacks.push(Stack { name, behind: self.total, count, is_improvement, price });
        self.total += count;
    }

    pub fn are_priced(&self) -> bool {
        self.stacks.iter().all(|stack| stack.price.is_some())
    }

    #[inline]
    pub fn improvements_left(&self, spent: u32) -> u32 {
        self.stacks.iter().filter(|stack| stack.is_improvement && stack.among(spent) == 0).count() as u32
    }

    /// What the improvements, or else the other counters, among the first `lost` cost.
    #[inline]
    pub fn price(&self, lost: u32, improvements: bool) -> i64 {
        let stacks = self.stacks.iter().filter(|stack| stack.is_improvement == improvements);
        stacks.map(|stack| i64::from(stack.among(lost)) * stack.price.unwrap_or(0)).sum()
    }

    /// The counters that go after the first `from`, up to the first `to`.
    pub fn describe(&self, from: u32, to: u32) -> String {
        let name = |stack: &Stack| match stack.among(to) - stack.among(from) {
            0 => None,
            1 => Some(stack.name.clone()),
            several => Some(format!("{several} {}", stack.name)),
        };
        names::listed(self.stacks.iter().filter_map(name), "and")
    }
}
