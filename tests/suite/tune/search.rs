//! What `tune` finds.

use super::{LIKELIER, tune, with_goals};
use crate::{check::assert_says, support::Folder};

#[test]
fn it_finds_the_value_nearest_to_the_present_one_on_either_side() {
    // 44% needs a penalty of at most 5.33%, and 25% one of at least 11.67%.
    let vary = "--vary penalty=0%..20%";
    assert_says(tune(&with_goals(&[LIKELIER]), vary), 0, &["penalty = \"5%\"", "36.0% 45.0% holds"]);
    assert_says(tune(&with_goals(&[("success", "at_most = \"25%\"")]), vary), 0, &["penalty = \"12%\""]);
    assert_says(tune(&with_goals(&[LIKELIER]), "--vary 'parameters.penalty=0..0.2 by 0.001'"), 0, &["= \"5.3%\""]);
}

#[test]
fn the_variant_can_be_pasted_and_meets_the_goal() {
    let scenario = with_goals(&[LIKELIER]) + "[variants.tuned]\nparameters.penalty = \"1%\"\n";
    let folder = Folder::with("s.toml", &scenario);
    let out = folder.run("tune s.toml --vary 'security_master.saboteur_penalty=(0%..10%) * level'").ok();
    let pasted: Vec<&str> =
        out.lines().skip_while(|line| !line.starts_with('[')).take_while(|line| !line.is_empty()).collect();
    assert_eq!(pasted, ["[variants.tuned_2]", "security_master.saboteur_penalty = \"5% * level\""]);
    let checked = folder.write("s.toml", scenario + &pasted.join("\n")).run("check s.toml");
    assert_says(checked, 1, &["tuned_2 success at least 44% 45.0% (holds)"]);
}

#[test]
fn it_shows_what_else_moves_and_which_examples_break() {
    let others = "[[experiment]]\nname = \"murder\"\nmechanic = \"assassinate_character\"\nbuild.saboteur = 6\n\
                  target.guarded_by.security_master = 2\n\
                  [[example]]\nname = \"page 3\"\nmechanic = \"bomb_building\"\nbuild.saboteur = 5\n\
                  target.guarded_by.security_master = 1\nexpect.success = \"42%\"";
    // The murder goes from 30% - 16% to 30% - 10%.
    let ran = tune(&(with_goals(&[LIKELIER]) + others), "--vary penalty=0%..20%");
    assert_says(ran, 0, &["murder success 14.0% 20.0% +6.0 points", "breaks 1 worked example: “page 3”"]);
}

#[test]
fn goals_that_hold_already_need_no_change() {
    let ran = tune(&with_goals(&[("success", "at_least = \"30%\"")]), "--vary penalty=0%..5%");
    assert!(!ran.out.contains("[variants"));
    assert_says(ran, 0, &["nothing needs to change"]);
}

#[test]
fn among_several_keys_a_change_is_measured_as_a_share_of_its_range() {
    let chosen = |range: &str| {
        let vary = format!("--vary penalty=0%..10% 'capture_character.success=({range}) * saboteur' --format csv");
        tune(&with_goals(&[LIKELIER]), &vary).rows().0.iter().map(|row| row.text("to").to_owned()).collect::<Vec<_>>()
    };
    // 8 points are needed. A point off the penalty gives 3 for a tenth of its range, and a point on
    // the agent's rate gives 6, for a half of the first range or an eighth of the second.
    assert_eq!(chosen("10%..12%"), ["5%", "10% * saboteur"]);
    assert_eq!(chosen("10%..18%"), ["7%", "11% * saboteur"]);
}

#[test]
fn a_key_alone_tries_its_choices() {
    // An agent at 120% is held to 95%, and the guard takes 24 points off before the cap or after it.
    let scenario = with_goals(&[("success", "at_most = \"80%\"")]).replace("saboteur = 6", "saboteur = 12");
    let ran = tune(&scenario, "--vary operations.cap_applies");
    assert_says(ran, 0, &["operations.cap_applies = \"before_masters\"", "95.0% 71.0%"]);
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_miss() {
    let ran = tune(&with_goals(&[LIKELIER]), "--vary penalty=6%,7%,12%");
    assert_says(ran, 1, &["[variants.nearest_miss] parameters.penalty = \"6%\"", "“goal 1”, even alone", "42.0%"]);
}

#[test]
fn goals_that_conflict_are_named_and_the_others_are_not() {
    // Capture is 20% of failure, so 12% of it needs a success of at most 40%.
    let goals = [LIKELIER, ("safe", "at_least = \"50%\""), ("captured", "at_least = \"12%\"")];
    let ran = tune(&with_goals(&goals), "--vary penalty=0%..20%");
    assert_says(ran, 1, &["“goal 1” and “goal 3” conflict", "“goal 3” alone holds with the rules as they are"]);
}

#[test]
fn three_goals_can_conflict_where_no_two_do() {
    // Captured = (1 - success) x risk. With a risk of at most 20%, 44% success leaves under 12%.
    let goals = [LIKELIER, ("risk", "at_most = \"20%\""), ("captured", "at_least = \"12%\"")];
    let scenario = with_goals(&goals) + "[metrics]\nrisk = \"captured / (1 - success)\"";
    let ran = tune(&scenario, "--vary penalty=4%..8% --vary capture_character.capture=20%,30%");
    assert_says(ran, 1, &["“goal 1”, “goal 2” and “goal 3” conflict"]);
}

#[test]
fn a_tweak_that_makes_a_picked_cell_illegal_meets_nothing() {
    let scenario = with_goals(&[("success", "at_most = \"5%\"")]).replace("saboteur = 6", "saboteur = \"rank\"");
    let ran = tune(&format!("parameters.rank = 6{scenario}"), "--vary rank=0,5");
    assert_says(ran, 1, &["parameters.rank = 5"]);
}

#[test]
fn a_sampled_answer_is_one_that_check_accepts_on_any_thread_count() {
    let scenario = with_goals(&[LIKELIER]);
    let flags = "--vary penalty=0%..20% --engine sample --trials 40000 --threads";
    let [one, three] = [1, 3].map(|threads| tune(&scenario, &format!("{flags} {threads}")).ok());
    assert!(one == three && one.contains("penalty = \"5%\""), "{one}");
    Folder::with("s.toml", scenario)
        .run("check s.toml --engine sample --trials 40000 --set parameters.penalty=5%")
        .ok();
}
