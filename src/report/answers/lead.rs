//! Which option leads, and where the lead changes hands.

use super::{
    figures::{self, Figures},
    topic::{Topic, scoped},
};
use crate::report::results::{cube::Cube, layout::Dimension, view, words};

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
        [leaders, _, ..] => Lead::Of(leaders.members.clone()),
        _ if options.values.iter().flatten().all(figures::is_solved) => Lead::Level,
        _ => Lead::Unclear,
    })
}

/// The leads over some cases, where each stretch belongs to the options that lead all through it.
struct Reigns {
    leads: Cube<Option<Lead>>,
    /// The cases at which none of the earlier leaders leads any more.
    handovers: Vec<usize>,
    /// Whether others joined a leader somewhere.
    is_shared: bool,
}

fn reigns(topic: &Topic, cases: &Cube<Figures>) -> Reigns {
    let mut leads = cases.map(|options| lead(topic, options));
    let mut stretches: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
    for (case, lead) in leads.values.iter().enumerate() {
        let Some(Lead::Of(leaders)) = lead else { continue };
        match stretches.last_mut() {
            Some((holders, held)) if holders.iter().any(|holder| leaders.contains(holder)) => {
                holders.retain(|holder| leaders.contains(holder));
                held.push(case);
            }
            _ => stretches.push((leaders.clone(), vec![case])),
        }
    }
    let mut is_shared = false;
    for (holders, held) in &stretches {
        let lead = Lead::Of(holders.clone());
        held.iter().for_each(|&case| is_shared |= leads.values[case].replace(lead.clone()).as_ref() != Some(&lead));
    }
    Reigns { leads, handovers: stretches.iter().skip(1).map(|(_, held)| held[0]).collect(), is_shared }
}

/// Who leads where, among situations that stand in no order.
pub fn across(topic: &Topic, situations: &Cube<Figures>) -> Option<String> {
    let reigns = reigns(topic, situations);
    match reigns.handovers.is_empty() {
        true => told(topic, situations, &reigns.leads, reigns.is_shared),
        false => told(topic, situations, &situations.map(|options| lead(topic, options)), false),
    }
}

/// `success is higher for A at Level 1 to 3; for B at Level 4 to 10`.
fn told(topic: &Topic, situations: &Cube<Figures>, leads: &Cube<Option<Lead>>, is_shared: bool) -> Option<String> {
    let options = situations.values.first()?.dimensions.first()?;
    let (leads, shared) = (view::grouped(leads, Clone::clone), if is_shared { ", alone or jointly," } else { "" });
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
            Lead::Unclear => rest.push(format!("it is too close to call {}", region(cases))),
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

/// Where the first is furthest ahead of the next, with both figures.
fn widest(topic: &Topic, line: &Cube<Figures>) -> Option<String> {
    let gaps = line.values.iter().enumerate().filter_map(|(index, options)| match &topic.tiers(options)[..] {
        [leaders, next, ..] => Some((index, leaders.first, next.first)),
        _ => None,
    });
    let size = |(_, first, second): &(usize, _, _)| (figures::value(first) - figures::value(second)).abs();
    let (index, first, second) =
        gaps.reduce(|most, next| if size(&next) > size(&most) * 1.000_001 { next } else { most })?;
    let at = topic.level(&line.dimensions[0], index);
    Some(format!("the gap is widest at {at}: {} against {}", topic.text(&first), topic.text(&second)))
}

/// The lead along an axis, in each combination of the other dimensions, and whether it ever changes hands.
pub fn along(topic: &Topic, figures: &Figures, options: &Dimension, axis: &Dimension) -> (Vec<String>, bool) {
    let lines = figures.slices(&[&axis.key, &options.key]).map(|plane| plane.slices(&[&options.key]));
    let story = |line: &Cube<Figures>| {
        let Reigns { leads, handovers: points, is_shared } = reigns(topic, line);
        let leads = told(topic, line, &leads, is_shared)?;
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
    let each = stories.iter().map(|((_, story), cases)| {
        let widest = if let [only] = cases[..] { widest(topic, &lines.values[only]) } else { None };
        let story = widest.map_or(story.clone(), |widest| format!("{story}. {}", words::capitalised(&widest)));
        scoped(&topic.view.region(&lines, cases), &story)
    });
    (each.collect(), changes)
}
