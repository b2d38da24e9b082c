//! What `run` and `odds` print, in each format.

mod answers;
mod data;
mod forums;
mod tables;
mod terminal;

use crate::pages::range;

/// What `run` prints for a scenario of the archery game.
#[track_caller]
fn printed(body: &str, flags: &str) -> String {
    range(body).run(&format!("run s.toml {flags}")).ok()
}

/// A scenario whose title, description, experiment, variant and first build all have one name.
fn all_named(name: &str) -> String {
    let name = serde_json::json!(name);
    format!(
        "title = {name}\ndescription = {name}\n[builds.{name}]\naim = 1\n[builds.other]\naim = 2\n\
         [variants.{name}]\nneeded = 12\n\
         [[experiment]]\nname = {name}\nmechanic = \"shot\"\nbuild = [{name}, \"other\"]\nshow = [\"hit\"]"
    )
}
