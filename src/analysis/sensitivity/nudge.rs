//! The small changes that can be made to a rule, a parameter or a setting.

use crate::{
    declare::{Key, Kind, RuleValue, Value},
    formula::{Expr, Formula, Number},
    
    source::{Node, Place, Raw},
};

/// One number, flag or choice that can be changed by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    /// What stands there now: `8%`, `same_roll`.
    pub now: String,
    /// For a number, down and then up.
    pub nudges: Vec<Nudge>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nudge {
    /// What stands there instead: `7%`.
    pub to: String,
    /// The key's whole new value: `7% * level`.
    pub value: String,
}

impl Nudge {
    fn whole(value: String) -> Nudge {
        Nudge { to: value.clone(), value }
    }
}

/// A value as it would be typed after `KEY=`.
pub fn typed(node: &Node) -> String {
    match &node.raw {
        Raw::Text(text) => text.to_string(),
        _ => node.to_string(),
    }
}

pub fn of_rule(rule: &Key, value: &RuleValue) -> Vec<Dial> {
    match value {
        RuleValue::Formula(formula) => of_formula(formula, rule),
        RuleValue::Plain(value) => of_value(rule, value).into_iter().collect(),
    }
}

/// `None` for a text, a list or a table, which have no neighbours.
pub fn of_value(key: &Key, value: &Value) -> Option<Dial> {
    let now = value.spelt(&key.kind);
    let nudges = match (value, &key.kind) {
        (Value::Number(number), kind) => return Some(of_number(*number, *kind == Kind::Chance, step_of(key))),
        (Value::Flag(flag), _) => vec![Nudge::whole((!flag).to_string())],
        (_, Kind::Choice(options)) => {
            options.iter().filter(|option| **option != now).cloned().map(Nudge::whole).collect()
        }
        (Value::Dice(text, _), _) => shifted(text, "1"),
        _ => return None,
    };
    Some(Dial { now, nudges })
}

/// Moves by `step`, or else by a tenth: in whole units or points where the number is in those.
pub fn of_number(value: Number, percent: bool, step: Option<Number>) -> Dial {
    let unit = if percent { Number::fraction(1, 100) } else { Number::ONE };
    let tenth = value.abs() / 10.into();
    let rounded = (tenth / unit).round().max(Number::ONE) * unit;
    let step = step.unwrap_or(if (value / unit).is_whole() { rounded } else { tenth });
    let up = if percent && value <= Number::ONE { (value + step).min(Number::ONE) } else { value + step };
    let down = if percent && value >= Number::ZERO { (value - step).max(Number::ZERO) } else { value - step };
    let spelt = |number| typed(&Node::number_at(number, percent, &Place::of_text("", "")));
    let nudges = [down, up].into_iter().filter(|number| *number != value).map(spelt).map(Nudge::whole).collect();
    Dial { now: spelt(value), nudges }
}

fn step_of(key: &Key) -> Option<Number> {
    key.usual.map(|usual| usual.step).filter(|step| *step > Number::ZERO)
}

fn shifted(text: &str, amount: &str) -> Vec<Nudge> {
    ["-", "+"].map(|sign| Nudge::whole(format!("{text} {sign} {amount}"))).into()
}

/// One dial for each number in the formula. A formula that has none is shifted whole.
fn of_formula(formula: &Formula, rule: &Key) -> Vec<Dial> {
    let text = &*formula.text;
    let (mut dials, mut pending) = (Vec::new(), vec![&*formula.tree]);
    while let Some(expr) = pending.pop() {
        pending.extend(expr.children().iter().rev());
        let Expr::Literal { value, percent, span } = expr else { continue };
        let Some(((before, _), (_, after))) = text.split_at_checked(span.start).zip(text.split_at_checked(span.end))
        else {
            continue;
        };
        let mut dial = of_number(*value, *percent, step_of(rule).filter(|_| span.len() == text.len()));
        dial.nudges.iter_mut().for_each(|nudge| nudge.value = format!("{before}{}{after}", nudge.to));
        dials.push(dial);
    }
    if dials.is_empty() {
        dials
            .push(Dial { now: text.into(), nudges: shifted(text, if rule.kind == Kind::Chance { "1%" } else { "1" }) });
    }
    dials
}
