use super::assert_not_legal;
use crate::support::{Folder, Rows, solve};

/// The plotter scores 5 as a spy and 7 as an assassin, and has 9 AP.
fn plot(settings: &str) -> Rows {
    solve(&format!("plot build=c3d1i4 {settings}"))
}

#[test]
fn an_elector_is_found_scouted_and_struck() {
    // The owner scores 5 and 5. With one militia, 5 + 3 against 7 finds the place (5 AP), scouting
    // costs 2 + 2, and 7 against 6 kills (4 AP).
    let elector = "target=c3d3i2 target.militia=1";
    plot(&format!("{elector} with.find_boost=3 with.scout_boost=2")).assert_exact(&[
        ("success", 1.0),
        ("rounds", 3.0),
        ("ap", 13.0),
        ("exposed", 0.0),
    ]);
    plot(&format!("{elector} with.find_boost=3 with.scout=false")).assert_exact(&[("rounds", 2.0), ("ap", 9.0)]);
    // At +2 the first spy counts the guards, so nothing is left to scout.
    plot(&format!("{elector} with.find_boost=4")).assert_exact(&[("rounds", 2.0), ("ap", 10.0)]);
    plot(&format!("{elector} with.find_boost=3 with.scout_boost=2 with.rounds=2"))
        .assert_exact(&[("out_of_time", 1.0), ("ap", 9.0)]);
}

#[test]
fn the_plotter_gives_up_as_ordered() {
    // 5 against 7 is a capture each round. With a boost of 1 the spy is killed instead.
    for (orders, rounds, exposed, called_off) in [
        ("with.give_up=when_exposed", 1.0, 1.0, 1.0),
        ("with.give_up=never", 6.0, 1.0, 0.0),
        ("with.find_boost=1 with.give_up=when_exposed", 6.0, 0.0, 0.0),
        ("with.find_boost=1 with.give_up=when_noticed", 1.0, 0.0, 1.0),
    ] {
        let expected = [("rounds", rounds), ("agents_lost", rounds), ("exposed", exposed), ("called_off", called_off)];
        plot(&format!("target=c1d3i4 {orders}")).assert_exact(&expected);
    }
}

#[test]
fn counting_the_guards_can_call_it_off() {
    // 7 against 5 + 1d3 kills only past one militia. Scouting costs 4 AP, and so does that one strike.
    plot("target=c3d3i2 target.militia=1d3 with.start=scout with.scout_boost=2 with.most_guards=1").assert_exact(&[
        ("success", 1. / 3.),
        ("called_off", 2. / 3.),
        ("ap", 4.0 + 4. / 3.),
    ]);
}

#[test]
fn a_wounded_victim_gives_no_bonus_next_round() {
    // 7 against 6 + 1 wounds, and then 7 against 6 kills.
    for victim in ["target.elector_bonus=1", "with.victim=hero with.hero_moves=0% target.hero=mentat"] {
        let strike = format!("target=c3d2i3 with.start=strike {victim}");
        plot(&strike).assert_exact(&[("success", 1.0), ("rounds", 2.0)]);
        plot(&format!("{strike} rules.wounds.lose_defence=false")).assert_exact(&[("out_of_time", 1.0)]);
        plot(&format!("{strike} rules.wounds.rounds=0")).assert_exact(&[("out_of_time", 1.0)]);
    }
}

#[test]
fn a_wounded_master_sits_out_a_round() {
    // 7 + 2 against 7 + 3 wounds the Master, who strikes in rounds 1, 3 and 5.
    let strike = "build.master_of_assassins=sent target=c4d1i3 target.legions=3 with.start=strike";
    plot(strike).assert_exact(&[("ap", 12.0), ("rounds", 6.0), ("exposed", 0.0)]);
    // An ordinary assassin in round 2 has 7 against 10, and is captured.
    plot(&format!("{strike} with.wait_for_master=false")).assert_exact(&[("rounds", 2.0), ("exposed", 1.0)]);
}

#[test]
fn a_dead_master_is_not_sent_again() {
    // 9 against 11 kills the Master, who names nobody. The next assassin does.
    plot("build.master_of_assassins=sent target=c4d1i3 target.legions=4 with.start=strike").assert_exact(&[
        ("master_killed", 1.0),
        ("agents_lost", 2.0),
        ("rounds", 2.0),
        ("exposed", 1.0),
    ]);
}

#[test]
fn a_hero_who_moves_has_to_be_found_again() {
    // The strike of round 1 lands with chance 3/4. After a miss, round 2 finds the right one of two
    // places, and the hero has to stay for the scout of round 3 and the strike of round 4.
    let rows = plot(
        "target=c3d3i2 with.victim=hero with.start=strike with.hero_moves=25% with.places=2 \
         with.scout_boost=3 with.rounds=4",
    );
    // After a miss come 5 + 5 AP, then a strike for 2 with chance 3/8 and otherwise a search for 5.
    let ap = 2.0 + 0.25 * (10.0 + 0.375 * 2.0 + 0.625 * 5.0);
    rows.assert_exact(&[("success", 0.75 + 0.25 * 0.5 * 0.75 * 0.75), ("rounds", 1.75), ("ap", ap)]);
}

#[test]
fn a_wounded_hero_stays_put() {
    // 7 against 5 + Homeworld + Mentat wounds a hero who is there, half the time. The next strike kills.
    let strike = "target=c3d3i2 target.homeworld=true target.hero=mentat with.victim=hero with.start=strike \
                  with.hero_moves=50% with.rounds=2";
    plot(strike).assert_exact(&[("success", 0.5)]);
    plot(&format!("{strike} rules.wounds.stay_put=false")).assert_exact(&[("success", 0.25)]);
}

#[test]
fn a_hero_at_home_is_found_through_the_player() {
    // 5 + 1 against 5 finds the Homeworld, 5 + 3 names the hero, and 7 against 6 kills: 3 + 5 + 2 AP.
    let hunt = "target=c3d3i2 target.homeworld=true with.victim=hero with.hero_moves=0% with.find_boost=1 \
                with.scout_boost=3";
    plot(hunt).assert_exact(&[("success", 1.0), ("rounds", 3.0), ("ap", 10.0)]);
    plot(&format!("{hunt} rules.gather_player_intel.reveals=faction")).assert_exact(&[("success", 0.0)]);
}

#[test]
fn any_step_over_the_limit_is_not_legal() {
    assert_not_legal("plot build=c3d1i4 with.find_boost=8", "finding the victim costs 10 AP");
    assert_not_legal("plot build=c3d1i4 with.scout_boost=8", "scouting costs 10 AP");
    assert_not_legal("plot build=c4d3i1", "the strike costs 4 AP");
}

#[test]
fn success_has_a_curve_over_the_rounds() {
    // The hero is at home for half of the strikes, and any that lands kills.
    let scenario = "game = 'intrigue'\n[[experiment]]\nmechanic = 'plot'\nbuild = 'c3d1i4'\n\
                    target = { homeworld = true }\n\
                    with = { victim = 'hero', start = 'strike', hero_moves = '50%', rounds = 3 }";
    let folder = Folder::with("s.toml", scenario);
    folder.run("report s.toml --engine exact --out out").ok();
    let curve = Rows::parse(&folder.read("out/series.csv")).with("axis", "turn");
    for (round, chance) in [(1, 0.5), (2, 0.75), (3, 0.875)] {
        curve.with("at", round).assert_exact(&[("success", chance), ("ap", 4.0 * chance)]);
    }
}
