//! Short labels for inline builds and targets, such as "Spy 5 / Saboteur 3".

use super::{character::Character, class::Class};
use crate::declare::{Fields, Side, Value};

/// `None` for a table that holds anything but a legal character and what goes with one.
pub fn label(_: Side, fields: &Fields) -> Option<String> {
    let mut parts = vec![Character::in_fields(fields)?.to_string()];
    for (name, value) in fields {
        parts.push(match (&**name, value) {
            ("backed_by", Value::Table(table)) => master(table, Class::IntelligenceMaster, "backed by ")?,
            ("guarded_by", Value::Table(table)) => master(table, Class::SecurityMaster, "")?,
            ("taken_alive", Value::Flag(true)) => continue,
            ("taken_alive", _) => "never taken alive".into(),
            ("heirs", count) if count.to_string() == "1" => "1 Heir".into(),
            ("heirs", count) => format!("{count} Heirs"),
            _ if Class::named(name).is_some() => continue,
            _ => return None,
        });
    }
    parts.retain(|part| !part.is_empty());
    Some(parts.join(", ")).filter(|label| !label.is_empty())
}

/// Names the earlier levels only where they are written.
fn master(table: &Fields, class: Class, lead: &str) -> Option<String> {
    table.iter().find(|(name, _)| name == class.name())?;
    let master = Character::in_fields(table)?;
    Some(match (master[class], table.len()) {
        (0, _) => format!("no {}", class.title()),
        (level, 1) => format!("{lead}{} {level}", class.title()),
        _ => format!("{lead}{master}"),
    })
}
