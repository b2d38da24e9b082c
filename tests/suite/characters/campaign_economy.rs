//! Slots, moves, limits and yields in campaigns that have no chance in them.

use super::Played;

fn alone(build: &str, turns: u32) -> Played {
    Played::new(build, "", turns, "")
}

#[test]
fn an_empty_plan_has_income_scouting_research_and_a_ruler() {
    // 3 planets for 8 turns: 120 income, 24 scouting at 2, 2 technologies at 20, and one level.
    let played = alone("", 8);
    played.shows(&[("income", 120), ("scouting_actions", 24), ("technologies", 2), ("score", 209), ("drawn", 1)]);
    alone("planets = 4", 8).shows(&[("margin", 56), ("success", 1)]);
    alone("planets = 2", 8).shows(&[("margin", -56), ("defeated", 1)]);
}

#[test]
fn a_character_gains_one_level_a_turn_and_gives_nothing_in_training() {
    // Recruited in turn 1 and trained in 2 and 3, it produces 3 in turns 4 to 6.
    alone("roster = [{ manager = 3 }]", 6).shows(&[("resources", 9), ("slots_used", 3), ("levels_held", 4)]);
}

#[test]
fn a_planet_has_one_slot_and_the_earlier_line_gets_it() {
    // The Engineer is done in turn 2 and the Manager in turn 4.
    let roster = "roster = [{ manager = 2 }], first = { engineer = 2 }";
    alone(&format!("planets = 1, {roster}"), 5).shows(&[("levels_built", 6), ("resources", 2)]);
    alone(&format!("planets = 2, {roster}"), 5).shows(&[("levels_built", 6), ("resources", 6)]);
}

#[test]
fn a_move_takes_a_turn() {
    // Trained by turn 2, on the move in turn 3, and at work in 4 and 5.
    alone("roster = [{ manager = 2, planet = 1, post = 2 }]", 5).shows(&[("resources", 4)]);
    alone("roster = [{ commander = 2 }]", 5).shows(&[("military_grade", 2), ("speed", 2)]);
    // A Tactician works on the way.
    alone("roster = [{ tactician = 2, planet = 1, post = 2 }]", 5).shows(&[("sectors_detailed", 6)]);
}

#[test]
fn some_bonuses_hold_in_training() {
    // Level 1 from turn 7, which trains level 2: 4 saved then, 8 in turn 8. The Manager works only in turn 8.
    alone("roster = [{ quartermaster = 2 }]", 8).shows(&[("upkeep_saved", 12), ("resources", 5)]);
    alone("roster = [{ master_builder = 2 }]", 8).shows(&[("defence_gain", 3), ("levels_built", 5)]);
    // Level 1 from turn 12, away from the fleet, so that only the empire-wide bonus counts.
    alone("roster = [{ grand_admiral = 3 }]", 13).shows(&[("military_grade", 2), ("speed", 0)]);
}

#[test]
fn only_the_best_of_a_kind_counts() {
    let ready = |lines: &[&str]| {
        let lines: Vec<String> = lines.iter().map(|line| format!("{{ {line}, ready = true }}")).collect();
        alone(&format!("roster = [{}]", lines.join(", ")), 1)
    };
    // Commander 8's 4, the better Admiral's 3, and the Grand Admiral's 1.
    ready(&["commander = 8", "admiral = 1", "grand_admiral = 1"]).shows(&[("military_grade", 8), ("speed", 4)]);
    ready(&["tactician = 2", "tactician = 5"]).shows(&[("sectors_detailed", 5)]);
    ready(&["engineer = 2, post = 1", "engineer = 5, post = 1", "engineer = 1, post = 2"])
        .shows(&[("levels_built", 6)]);
    // A planet has two types of resource.
    ready(&["manager = 1, post = 1", "manager = 3, post = 1", "manager = 2, post = 1"]).shows(&[("resources", 5)]);
    ready(&["astronomer = 3, copies = 2", "astronomer = 9, post = 'fleet'"]).shows(&[("hexes_scouted", 6)]);
}

#[test]
fn a_promotion_waits_for_its_record() {
    // Five slots, two actions, and the promotion in turn 8.
    let saboteur = "roster = [{ saboteur = 1 }]";
    alone(saboteur, 7).shows(&[("slots_used", 5), ("attempts", 2)]);
    alone(saboteur, 8).shows(&[("slots_used", 6), ("reports", 2)]);
    // Failures count for an Intelligence Master, and not for a Saboteur.
    let failing = |build| Played::new(build, "", 10, "learn_tech_level.success = 0");
    failing(saboteur).shows(&[("slots_used", 5), ("attempts", 5)]);
    failing("roster = [{ intelligence_master = 1 }]").shows(&[("slots_used", 7), ("attempts", 3)]);
}

#[test]
fn an_heir_waits_for_the_rulers_third_level() {
    let roster = "roster = [{ heir = 1, planet = 2 }]";
    alone(roster, 2).shows(&[("characters", 1)]);
    alone(roster, 3).shows(&[("characters", 2), ("levels_held", 4)]);
}

#[test]
fn the_score_is_a_rule() {
    let scored = |rules| Played::new("roster = [{ manager = 3, ready = true }]", "", 4, rules);
    // 12 resources and 3 levels ahead.
    scored("").shows(&[("margin", 15)]);
    scored("worth.resources = 0.25").shows(&[("margin", 6)]);
    scored("score = 'min(resources, 5) + 2 * technologies'").shows(&[("score", 7), ("target_score", 2)]);
    scored("score = 'weighted - resources'").shows(&[("margin", 3)]);
}
