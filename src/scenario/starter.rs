//! The scenario that `init` writes.

use crate::{
    declare::{Game, Key, MechanicSpec, Usual, Value},
    source::{FORMAT, Node, Place},
};

/// The game's own starter, or else one made from its declarations. `path` is how to name the game.
pub fn starter(game: &Game, path: &str) -> String {
    let head =
        format!("# Run this with `steelyard run`, and see every key with `steelyard rules`.\nformat = {FORMAT}\n");
    let game_line = format!("game = {}\n", quoted(path));
    if game.starter.contains(&game_line) {
        return head + &game.starter;
    }
    let mut text = format!("{head}title = \"A first look\"\n{game_line}");
    if let Some(Key { name, default: Some(default), .. }) = game.rules.first() {
        text += &format!(
            "\n# To test a tweak, take out the # signs and change the value.\n# [variants.tweak]\n# {name} = {}\n",
            quoted(default)
        );
    }
    text.extend(game.mechanics.iter().map(|mechanic| experiment(game, mechanic)));
    text
}

fn quoted(text: &str) -> String {
    Node::text_at(text, &Place::of_text("", "")).to_string()
}

/// The mechanic in its typical situation, swept over its first lever.
fn experiment(game: &Game, mechanic: &MechanicSpec) -> String {
    let about =
        mechanic.about.lines().map(|line| format!("# {}\n", line.replace(char::is_control, " "))).collect::<String>();
    let mut text = format!("\n{about}[[experiment]]\nmechanic = {}\n", quoted(&mechanic.name));
    for entry in mechanic.typical.iter().filter_map(|argument| super::assignment(argument).ok()) {
        let key = if entry.key.contains('.') { entry.key } else { format!("{}.like", entry.key) };
        text += &format!("{key} = {}\n", entry.node);
    }
    let range = |path: &String| {
        let key = game.setting(mechanic, path)?;
        let Usual { low, high, step } = key.usual?;
        let [low, high, step] = [low, high, step].map(|number| Value::Number(number).spelt(&key.kind));
        Some(format!("sweep = {{ {} = \"{low}..{high} by {step}\" }}\n", quoted(path)))
    };
    text + &mechanic.levers.iter().find_map(range).unwrap_or_default()
}
