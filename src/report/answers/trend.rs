//! How a figure moves along a sweep.

use super::{
    figures::{self, Figures, constant, is_solved, order, value},
    topic::{Topic, scoped},
};
use crate::{
    engine::Figure,
    report::results::{cube::Cube, layout::Dimension, view, words},
    source::names,
};
use std::cmp::Ordering;

/// More different lines are summed up, not told one by one.
const MOST_TOLD: usize = 6;

/// The legal points of one line, in rising order of its axis, each with its level.
pub struct Line<'a> {
    topic: &'a Topic<'a>,
    axis: &'a Dimension,
    points: Vec<(usize, Figure)>,
}

/// Something that a line comes to.
#[derive(Clone, Copy)]
enum Landmark {
    /// Impossible or certain from there on.
    Settled,
    /// On the other side of 0, or of 50% for a rate.
    Crossing,
}

/// Each line along `axis`, or the sum of them where they are many.
pub fn lines(topic: &Topic, figures: &Figures, axis: &Dimension) -> Vec<String> {
    let lines = figures.slices(&[&axis.key]);
    let courses = view::grouped(&lines, |line| Line::new(topic, line).story());
    if courses.len() > MOST_TOLD {
        return spread(topic, &lines).into_iter().chain(landmarks(topic, &lines)).collect();
    }
    let told = |(course, cases): (&String, &Vec<usize>)| {
        scoped(&topic.view.region(&lines, cases), &format!("{} {course}", topic.subject()))
    };
    courses.iter().map(told).collect()
}

/// The lines that move most and least from end to end.
fn spread(topic: &Topic, lines: &Cube<Figures>) -> Option<String> {
    let ends = lines.values.iter().enumerate().filter_map(|(index, line)| {
        let line = Line::new(topic, line);
        Some((index, line.points.first()?.1, line.points.last()?.1))
    });
    let size = |(_, first, last): &(usize, Figure, Figure)| (value(last) - value(first)).abs();
    let mut ends: Vec<_> = ends.collect();
    ends.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let (most, least) = (ends.first().filter(|most| order(&most.1, &most.2).is_ne())?, ends.last()?);
    let told = |(index, first, last): &(usize, Figure, Figure)| {
        format!("from {} to {} {}", topic.text(first), topic.text(last), topic.view.words.place(&lines.place(*index)))
    };
    let key = topic.view.words.key(&lines.values[0].dimensions[0].key);
    Some(format!("as {key} rises, {} as much as {}, and as little as {}", topic.does("move"), told(most), told(least)))
}

/// Where each of many lines becomes impossible or certain, and where each crosses.
pub fn landmarks(topic: &Topic, lines: &Cube<Figures>) -> Vec<String> {
    let mut clauses = Vec::new();
    let axis = &lines.values[0].dimensions[0];
    for landmark in [Landmark::Settled, Landmark::Crossing] {
        let mut reached = view::grouped(lines, |line| Line::new(topic, line).reaches(landmark));
        reached.sort_keys();
        for alike in reached.iter().collect::<Vec<_>>().chunk_by(|a, b| a.0.0 == b.0.0) {
            let each = alike.iter().map(|((_, level), cases)| {
                format!("{} {}", topic.level(axis, *level), topic.view.region(lines, cases)).trim_end().to_owned()
            });
            let (event, more) = (&alike[0].0.0, alike.len().saturating_sub(2 * MOST_TOLD));
            let rest =
                if more > 0 { format!("; and at {} further on", words::counted(more, "point")) } else { String::new() };
            let each = each.take(2 * MOST_TOLD).collect::<Vec<_>>().join("; ");
            clauses.push(format!("{} {event} {each}{rest}", topic.subject()));
        }
    }
    clauses
}

impl<'a> Line<'a> {
    /// `figures` have one dimension.
    pub fn new(topic: &'a Topic<'a>, figures: &'a Figures) -> Line<'a> {
        let (axis, mut points) = (&figures.dimensions[0], figures::present(figures));
        points.sort_by_key(|(level, _)| axis.levels[*level].number());
        Line { topic, axis, points }
    }

    /// Whether some later figure is clearly higher than an earlier one, and whether some is lower.
    pub fn directions(&self) -> (bool, bool) {
        let Some(&(_, first)) = self.points.first() else { return (false, false) };
        let (mut lowest, mut highest, mut rises, mut falls) = (first, first, false, false);
        for &(_, figure) in &self.points {
            (rises, falls) = (rises || order(&figure, &lowest).is_gt(), falls || order(&figure, &highest).is_lt());
            lowest = if value(&figure) < value(&lowest) { figure } else { lowest };
            highest = if value(&figure) > value(&highest) { figure } else { highest };
        }
        (rises, falls)
    }

    /// The largest move between neighbouring points.
    pub fn steepest(&self) -> f64 {
        self.points.windows(2).map(|pair| (value(&pair[1].1) - value(&pair[0].1)).abs()).fold(0.0, f64::max)
    }

    /// What the subject does: `falls from 60.0% at Level 0 to 4.0% at 7, and is impossible from 8 on`.
    pub fn story(&self) -> Option<String> {
        let course = self.course()?;
        // A rate that runs into a bound has told enough.
        let has_room = self.points.len() > 3 && !self.is_settled(0) && !self.is_settled(self.points.len() - 1);
        Some(match self.reaches(Landmark::Crossing).filter(|_| has_room || !self.topic.metric.is_rate) {
            Some((event, level)) => {
                format!("{course}; {} {event} {}", self.topic.pronoun(), self.topic.level(self.axis, level))
            }
            None => course,
        })
    }

    fn course(&self) -> Option<String> {
        let (topic, last) = (self.topic, self.points.len().checked_sub(1)?);
        let (start, end) = (self.point(0, true), self.point(last, false));
        let to = &self.axis.levels[self.points[last].0];
        let span = format!("from {} to {to}", topic.level(self.axis, self.points[0].0));
        Some(match self.directions() {
            _ if last == 0 => format!("{} {start}", topic.verb("are")),
            (false, false) if self.points.iter().all(|(_, figure)| is_solved(figure)) => {
                format!("{} {} {span}", topic.verb("stay"), topic.text(&self.points[0].1))
            }
            (false, false) => {
                format!("{} no clear change {span} ({})", topic.verb("show"), topic.text(&self.points[0].1))
            }
            (true, true) => match self.turning_point() {
                Some((index, is_peak)) => {
                    let [there, back] =
                        if is_peak { ["rise", "fall"] } else { ["fall", "rise"] }.map(|v| topic.verb(v));
                    let turn = format!("{} of {}", if is_peak { "a peak" } else { "a low" }, self.point(index, false));
                    format!("{there} from {start} to {turn}, then {back} to {end}")
                }
                None => format!("{} from {start} to {end}, with ups and downs between", topic.verb("go")),
            },
            (rises, _) => self.one_way(if rises { "rise" } else { "fall" }),
        })
    }

    /// `60.0% at Level 0`, or without the key's name.
    fn point(&self, index: usize, named: bool) -> String {
        format!("{} at {}", self.topic.text(&self.points[index].1), self.level(index, named))
    }

    fn level(&self, index: usize, named: bool) -> String {
        let level = self.points[index].0;
        if named { self.topic.level(self.axis, level) } else { self.axis.levels[level].to_string() }
    }

    fn turning_point(&self) -> Option<(usize, bool)> {
        let ends = [self.points.first()?.1, self.points.last()?.1];
        [Ordering::Greater, Ordering::Less].into_iter().find_map(|way| {
            let further = |best: usize, next: usize| {
                if value(&self.points[next].1).total_cmp(&value(&self.points[best].1)) == way { next } else { best }
            };
            let index = (0..self.points.len()).reduce(further)?;
            ends.iter().all(|end| order(&self.points[index].1, end) == way).then_some((index, way.is_gt()))
        })
    }

    /// How many points at one end hold the same solved figure.
    fn plateau<'b>(mut points: impl Iterator<Item = &'b (usize, Figure)>) -> usize {
        let Some((_, end)) = points.next() else { return 0 };
        let same = |(_, figure): &&(usize, Figure)| {
            is_solved(figure) && is_solved(end) && figure.certain == end.certain && order(figure, end).is_eq()
        };
        1 + points.take_while(same).count()
    }

    fn is_settled(&self, index: usize) -> bool {
        self.topic.metric.is_rate && self.points[index].1.certain
    }

    /// A line that only rises or only falls, with the level stretch at either end.
    fn one_way(&self, verb: &str) -> String {
        let (topic, last) = (self.topic, self.points.len() - 1);
        let (from, to) = (Line::plateau(self.points.iter()) - 1, last + 1 - Line::plateau(self.points.iter().rev()));
        let (is, text) = (topic.verb("are"), |index: usize| topic.text(&self.points[index].1));
        let moving = from + usize::from(self.is_settled(from))..=to - usize::from(self.is_settled(to));
        let mut parts = Vec::new();
        if from > 0 || self.is_settled(0) {
            parts.push(format!(
                "{is} {} {} {}",
                text(0),
                if from > 0 { "up to" } else { "at" },
                self.level(from, true)
            ));
        }
        let (&first, &end, named) = (moving.start(), moving.end(), parts.is_empty());
        if first == end {
            parts.push(format!("{is} {}", self.point(first, named)));
        } else if first < end {
            let start =
                if named || first > from { format!(" from {}", self.point(first, named)) } else { String::new() };
            parts.push(format!("{}{start} to {}{}", topic.verb(verb), self.point(end, false), self.pace(first, end)));
        }
        match (self.is_settled(to), to < last) {
            (true, true) => parts.push(format!("{is} {} from {} on", text(to), self.level(to, false))),
            (true, false) => parts.push(format!("{is} {}", self.point(to, false))),
            (false, true) => parts.push(format!("{} there", topic.verb("stay"))),
            (false, false) => {}
        }
        let again = format!("{is} ");
        if parts.iter().all(|part| part.starts_with(&again)) {
            parts[1..].iter_mut().for_each(|part| *part = part.replacen(&again, "", 1));
        }
        names::listed(parts, "and")
    }

    /// The step, where it is the same all along.
    fn pace(&self, first: usize, last: usize) -> String {
        let points = &self.points[first..=last];
        let step = |pair: &[(usize, Figure)]| constant(value(&pair[1].1) - value(&pair[0].1));
        let is_even = points.windows(2).all(|pair| order(&step(pair), &step(points)).is_eq());
        match points.len() > 2 && is_even && points.iter().all(|(_, figure)| is_solved(figure)) {
            true => format!(" ({} a step)", self.topic.gap(&points[1].1, &points[0].1)),
            false => String::new(),
        }
    }

    /// The words for a landmark, to go before the level at which the line comes to it.
    fn reaches(&self, landmark: Landmark) -> Option<(String, usize)> {
        let topic = self.topic;
        if let Landmark::Settled = landmark {
            let index = self.points.len().checked_sub(Line::plateau(self.points.iter().rev()).max(1))?;
            let (level, figure) = self.points[index];
            return self
                .is_settled(index)
                .then(|| (format!("{} {} from", topic.verb("are"), topic.text(&figure)), level));
        }
        let (middle, [below, above]) = topic.watershed();
        let middle = constant(middle);
        let mut sides =
            self.points.iter().map(|(level, figure)| (*level, order(figure, &middle))).filter(|(_, side)| side.is_ne());
        let (_, start) = sides.next()?;
        let (level, side) = sides.find(|(_, side)| *side != start)?;
        let event = if side.is_gt() { above } else { below };
        Some((format!("{} first {event} at", topic.verb("are")), level))
    }
}
