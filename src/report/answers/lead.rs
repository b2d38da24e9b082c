//! Which option leads, and where the lead changes hands.

use super::{
    figures::{self, Figures},
    topic::{Topic, scoped},
};
use crate::report::results::{cube::Cube, layout::Dimension, view, words};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// The most different leaders in one sentence, and the most sentences.
const MOST: usize = 5;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Lead {
    /// These options clearly beat the rest.
    Of(Vec<usize>),
    Level,
    /// Too close for the trials to tell.
    Unclear,
}

/// `None` where fewer than two options have a figure.
fn lead(topic: &Topic, options: &Figures) -> Option<Lead> {
    options.values.iter().flatten().nth(1)?;
    Some(match &topic.tiers(options)[..] {
        [(leaders, _), _, ..] => Lead::Of(leaders.clone()),
        _ if options.values.iter().flatten().all(figures::is_solved) => Lead::Level,
        _ => Lead::Unclear,
    })
}

/// Where some options are among all of several sets of leaders, counts each such lead as theirs.
fn gather_unbeaten(leads: &mut IndexMap<Lead, Vec<usize>>) -> bool {
    let sets: Vec<&Vec<usize>> =
        leads.keys().filter_map(|lead| if let Lead::Of(set) = lead { Some(set) } else { None }).collect();
    let [first, _, ..] = sets[..] else { return false };
    let unbeaten: Vec<usize> =
        first.iter().copied().filter(|option| sets.iter().all(|set| set.contains(option))).collect();
    if unbeaten.is_empty() {
        return false;
    }
    let led = leads.extract_if(.., |lead, _| matches!(lead, Lead::Of(_))).flat_map(|(_, cases)| cases);
    let cases = Vec::from_iter(led.collect::<BTreeSet<_>>());
    leads.insert(Lead::Of(unbeaten), cases);
    true
}

/// Who leads where: `success is higher for A at Level 1 to 3, and for B at Level 4 to 10`.
pub fn across(topic: &Topic, situations: &Cube<Figures>) -> Option<String> {
    let options = situations.values.first()?.dimensions.first()?;
    let mut leads = view::grouped(situations, |own| lead(topic, own));
    let shared = if gather_unbeaten(&mut leads) { ", alone or jointly," } else { "" };
    let region = |cases: &[usize]| match topic.view.region(situations, cases) {
        all if !all.is_empty() => all,
        _ => match &situations.dimensions[..] {
            [only] if only.is_numeric() => format!("all along {}", topic.view.levels(only, cases)),
            [_] if cases.len() == 2 => "in both cases".into(),
            _ => format!("in all {}", words::counted(cases.len(), "case")),
        },
    };
    let (mut led, mut rest) = (Vec::new(), Vec::new());
    for (lead, cases) in &leads {
        match lead {
            Lead::Of(leaders) => led.push(format!("{} {}", topic.at(options, leaders), region(cases))),
            Lead::Level => rest.push(format!("they are level {}", region(cases))),
            Lead::Unclear => rest.push(format!("the trials show no clear lead {}", region(cases))),
        }
    }
    let all = || topic.view.levels(options, &(0..options.levels.len()).collect::<Vec<_>>());
    let opening = match led.len() {
        0 if rest.is_empty() => return None,
        0 => {
            return Some(format!("on {} there is nothing between {}: {}", topic.subject(), all(), rest.join(", and ")));
        }
        _ => format!("{} {}{shared}", topic.does("are"), topic.ends(options.levels.len())[0]),
    };
    let more = (led.len() > MOST).then(|| "others lead elsewhere".to_owned());
    let parts: Vec<String> = led.into_iter().take(MOST).chain(more).chain(rest).collect();
    Some(format!("{opening} {}", parts.join("; ")))
}

/// The points of a line at which none of the earlier leaders leads any more.
fn handovers(topic: &Topic, line: &Cube<Figures>) -> Vec<usize> {
    let leaders = line.values.iter().enumerate().filter_map(|(index, options)| match lead(topic, options)? {
        Lead::Of(leaders) => Some((index, leaders)),
        _ => None,
    });
    let (mut points, mut holders) = (Vec::new(), Vec::new());
    for (index, leaders) in leaders {
        let had_holders = !holders.is_empty();
        holders.retain(|holder| leaders.contains(holder));
        if holders.is_empty() {
            points.extend(had_holders.then_some(index));
            holders = leaders;
        }
    }
    points
}

/// Where the first is furthest ahead of the next, with both figures.
fn widest(topic: &Topic, line: &Cube<Figures>) -> Option<String> {
    let gaps = line.values.iter().enumerate().filter_map(|(index, options)| match &topic.tiers(options)[..] {
        [(_, first), (_, second), ..] => Some((index, *first, *second)),
        _ => None,
    });
    let size = |(_, first, second): &(usize, _, _)| (figures::value(first) - figures::value(second)).abs();
    let (index, first, second) =
        gaps.reduce(|most, next| if size(&next) > size(&most) * 1.000_001 { next } else { most })?;
    let at = topic.at(&line.dimensions[0], &[index]);
    Some(format!("the widest lead is {} to {}, {at}", topic.text(&first), topic.text(&second)))
}

/// The lead along an axis, in each combination of the other dimensions, and whether it ever changes hands.
pub fn along(topic: &Topic, figures: &Figures, options: &Dimension, axis: &Dimension) -> (Vec<String>, bool) {
    let lines = figures.slices(&[&axis.key, &options.key]).map(|plane| plane.slices(&[&options.key]));
    let story = |line: &Cube<Figures>| {
        let (points, leads) = (handovers(topic, line), across(topic, line)?);
        Some(match points.is_empty() {
            true => (false, leads),
            false => (true, format!("the lead changes hands {}: {leads}", topic.at(axis, &points))),
        })
    };
    let stories = view::grouped(&lines, story);
    let changes = stories.keys().any(|(changes, _)| *changes);
    if stories.len() > 2 * MOST {
        return (Vec::from_iter(across(topic, &figures.slices(&[&options.key]))), changes);
    }
    let told = stories.iter().map(|((_, story), cases)| {
        let widest = if let [only] = cases[..] { widest(topic, &lines.values[only]) } else { None };
        let story = widest.map_or(story.clone(), |widest| format!("{story}. {}", words::capitalised(&widest)));
        scoped(&topic.view.region(&lines, cases), &story)
    });
    (told.collect(), changes)
}
