//! The four places where the chapter contradicts itself.

use crate::declare::Conflict;

pub fn all() -> Vec<Conflict> {
    let conflict =
        |key: &str, text: &str, ruling: &str| Conflict { text: text.into(), ruling: ruling.into(), key: key.into() };
    vec![
        conflict(
            "intel.tie",
            "The intel tables make a tie a quiet failure, but in the example of 11 against 11 the target notices.",
            "The tables hold: nobody notices a tie.",
        ),
        conflict(
            "monitor_troops.pricing",
            "By its rule, monitoring two players at +1 costs 5 AP and three cost 7, but the examples charge 4 and 6.",
            "The rule holds: 2 AP, 1 for each further player and 1 for each point of boost.",
        ),
        conflict(
            "conceal_troops.pricing",
            "By its rule, concealing two legions at +2 costs 4 AP, but the example charges 5.",
            "The examples hold: 1 AP, and 1 for each legion and point of bonus.",
        ),
        conflict(
            "gather_player_intel.reveals",
            "Gather Intel on Player is described as finding the Homeworld and the Faction, but its table gives only \
             the Faction.",
            "A success gives both.",
        ),
    ]
}
