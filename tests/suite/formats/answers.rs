//! The sentences are computed: they follow the figures, and claim no more than those show.

use super::printed;
use crate::{
    pages::{AIM, ONE_SHOT, library, range},
    support::{Folder, steelyard},
};

const TWO_BOWS: &str = r#"
[parameters]
long = 4
[builds]
short = { aim = 2 }
long = { aim = "long" }
[[experiment]]
mechanic = "shot"
build = ["short", "long"]
show = ["hit"]
"#;

fn sentences(text: &str) -> Vec<String> {
    text.lines().filter_map(|line| line.strip_prefix("• ")).map(String::from).collect()
}

#[track_caller]
fn solved(body: &str, flags: &str) -> Vec<String> {
    sentences(&printed(body, &format!("--engine exact {flags}")))
}

/// The sentences that open the page.
fn opening(folder: &Folder) -> Vec<String> {
    folder.run("report s.toml --engine exact").ok();
    let page = folder.read("reports/s.md");
    let answer = page.split("\n## ").nth(1).expect("an answer");
    answer.lines().filter_map(|line| line.strip_prefix("- ")).map(String::from).collect()
}

#[test]
fn a_sweep_is_told_as_its_figures_go() {
    assert_eq!(solved(AIM, ""), ["“Hit” rises from 50.0% at Aim 0 to 80.0% at 6 (5.0 points a step)."]);
    assert_eq!(
        solved(AIM, "--set needed=24"),
        ["“Hit” is impossible up to Aim 3 and rises from 5.0% at 4 to 15.0% at 6 (5.0 points a step)."]
    );
    assert_eq!(solved(AIM, "--set needed=1"), ["“Hit” stays certain from Aim 0 to 6."]);
}

#[test]
fn the_winner_follows_the_figures() {
    let with = |long: u32| solved(TWO_BOWS, &format!("--set parameters.long={long}")).concat();
    assert_eq!(with(4), "“Hit” is higher for Long (70.0%) than for Short (60.0%).");
    assert_eq!(with(0), "“Hit” is higher for Short (60.0%) than for Long (50.0%).");
    assert_eq!(with(2), "“Hit” is the same (60.0%) for Short and Long.");
}

#[test]
fn luck_is_not_told_as_a_lead() {
    let with = |trials: u32| sentences(&printed(TWO_BOWS, &format!("--engine sample --trials {trials}"))).concat();
    assert!(with(20).contains("too close") && with(5000).contains("is higher for Long"), "{}", with(20));
}

#[test]
fn a_variant_that_changes_the_winner_is_named_with_its_key() {
    let under = |long: u32| solved(&format!("[variants.wet]\nparameters.long = {long}\n{TWO_BOWS}"), "")[1].clone();
    assert_eq!(under(3), "The variant “wet” does not reverse the lead on “hit”.");
    assert_eq!(
        under(1),
        "The verdict depends on long (assumed by this scenario): under “wet”, first place passes from Long to Short."
    );
}

#[test]
fn a_lead_that_changes_hands_says_where() {
    assert_eq!(
        solved(&format!("{TWO_BOWS}sweep.parameters.long = \"0..5\""), "")[0],
        "The lead changes hands: “hit” is higher for Short at Long 0 and 1; for Long at Long 3 to 5; \
         they are level at Long 2."
    );
}

#[test]
fn a_second_metric_leads_only_if_it_favours_another_option() {
    let game = include_str!("../pages/archery.toml").replace("sense = \"risk\"", "sense = \"gain\"");
    let body = TWO_BOWS.replace("[\"hit\"]", "[\"hit\", \"miss\"]");
    let folder = range(&body);
    assert_eq!(opening(&folder).len(), 1);
    assert_eq!(
        opening(folder.write("archery.toml", game))[1],
        "“Miss” and “hit” disagree. “Miss” is higher for Short (30.0%) than for Long (20.0%)."
    );
}

#[test]
fn what_no_trial_showed_is_told_as_a_bound() {
    let said =
        sentences(&steelyard("odds ground_combat build.troops=8 target.troops=1 --trials 1000 --engine sample").ok());
    assert!(said[0].starts_with("Success is over 99.6%, “held” is under 0.38%"), "{said:?}");
}

#[test]
fn a_page_opens_with_every_line_or_with_none() {
    let lines = |count: usize| {
        let (targets, target) = library("targets", "cover", count, |index| format!("T{index}"));
        opening(&range(&format!("{targets}{AIM}target = {target}")))
    };
    assert_eq!(lines(3).iter().filter(|sentence| sentence.starts_with("Against T")).count(), 3);
    let many = lines(5);
    assert_eq!(many[0], "From Aim 0 to 6, “hit” rises in every case.");
    assert!(!many.iter().any(|sentence| sentence.starts_with("Against T")), "{many:?}");
}

#[test]
fn a_long_list_of_names_is_counted_or_told_by_those_that_it_lacks() {
    let (builds, build) = library("builds", "aim", 9, |index| format!("B{index}"));
    let body = format!("{builds}{ONE_SHOT}build = {build}\nshow = [\"hit\"]\n");
    assert_eq!(
        solved(&body, "--set needed=2"),
        ["“Hit” is highest for 8 of the 9 (certain) and lowest for B0 (95.0%)."]
    );
    let swept = solved(&format!("{body}sweep.target.cover = \"0..2\""), "--set needed=0");
    assert!(swept.contains(&"For all but B0, “hit” stays certain from Cover 0 to 2.".into()), "{swept:?}");
}

#[test]
fn two_changes_that_pull_apart_are_named_by_both_their_ends() {
    // 60% - 24% becomes 40% - 8%.
    let question = "odds capture_character build.saboteur=6,4 target.guarded_by.security_master=3,1 --engine exact";
    let told = sentences(&steelyard(question).ok()).join(" ");
    assert!(told.contains("from Saboteur 6 to Saboteur 4 outweighs"), "{told}");
    assert!(told.contains("36.0% before both changes and 32.0% after"), "{told}");
}
