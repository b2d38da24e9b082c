//! Merges cases that tell one story, and ranks the findings.

use super::{
    case::{Case, Pattern},
    grounds::Grounds,
};
use crate::declare::Origin;
use rayon::prelude::*;
use std::mem::discriminant;

/// What a finding keeps of its weight if it rests on an assumption.
const ASSUMED: f64 = 0.9;
/// What each further case adds to a finding's weight, and how many of them count.
const SPREAD: (f64, usize) = (0.01, 5);

#[derive(Clone)]
pub struct Finding {
    /// The most telling case.
    pub lead: Case,
    /// The same fault elsewhere.
    pub others: Vec<Case>,
    /// What the lead rests on.
    pub grounds: Grounds,
}

impl Finding {
    fn weight(&self) -> f64 {
        let trust = if self.grounds.basis() == Origin::Assumed { ASSUMED } else { 1.0 };
        self.lead.weight * trust + SPREAD.0 * self.others.len().min(SPREAD.1) as f64
    }
}

/// One pattern is one story where it comes from the same setting, or falls on the same mechanic.
fn belongs(case: &Case, group: &[Case]) -> bool {
    let lead = &group[0];
    match (&case.pattern, &lead.pattern) {
        (Pattern::Example { conflict: a, .. }, Pattern::Example { conflict: b, .. }) => a.is_some() == b.is_some(),
        (Pattern::Beaten { .. }, Pattern::Beaten { .. }) => (0..2).any(|end| case.ends[end].at == lead.ends[end].at),
        (Pattern::NeverRisky, Pattern::NeverRisky) => true,
        (a, b) => {
            let is_kin = case.lever == lead.lever || group.iter().any(|other| other.mechanic == case.mechanic);
            discriminant(a) == discriminant(b) && is_kin
        }
    }
}

/// The findings, the most telling first. Among equals, the game's own order holds.
pub fn findings(mut cases: Vec<Case>) -> Vec<Finding> {
    // A mechanic that has a risk along one lever is not riskless, whatever another lever shows.
    let is_risky = |case: &&Case| matches!(case.pattern, Pattern::RiskEnds { .. });
    let risky: Vec<String> = cases.iter().filter(is_risky).map(|case| case.mechanic.clone()).collect();
    cases.retain(|case| !(matches!(case.pattern, Pattern::NeverRisky) && risky.contains(&case.mechanic)));

    cases.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut groups: Vec<Vec<Case>> = Vec::new();
    for case in cases {
        match groups.iter_mut().find(|group| belongs(&case, group)) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    let finding = |mut others: Vec<Case>| {
        let lead = others.remove(0);
        Finding { grounds: Grounds::of(&lead), lead, others }
    };
    let mut findings: Vec<Finding> = groups.into_par_iter().map(finding).collect();
    findings.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    findings
}
