//! Cards away from battle. A vote is worth 2 credits, an action card 4, and a rival's loss half.

use super::{ask, attempt};

#[test]
fn thievery_takes_what_there_is() {
    // From a purse of 3: a 1, a 2, and eight rolls of 3 or more.
    let rows = ask("thievery t.credits=0,3,10");
    for (purse, taken) in [(0, 0.0), (3, (1.0 + 2.0 + 8.0 * 3.0) / 10.0), (10, 5.5)] {
        rows.with("target.credits", purse).assert_exact(&[("credits", taken), ("worth", 1.5 * taken)]);
    }
    ask("thievery r.exchange.rival_loss=0%").assert_exact(&[("worth", 5.5)]);
}

#[test]
fn subsidies_are_taken_when_they_beat_the_cards() {
    // Each turn gains 5 - 4, and the rival's equal gain takes half of that back.
    ask("economic_subsidies w.turns=4").assert_exact(&[("credits", 20.0), ("cards", -4.0), ("worth", 2.0)]);
    ask("economic_subsidies r.action_cards.drawn=2").assert_exact(&[("credits", 0.0), ("worth", 0.0)]);
    let forced = ask("economic_subsidies w.turns=4 r.action_cards.drawn=2 w.subsidy_taken=always");
    forced.assert_exact(&[("cards", -8.0), ("worth", -6.0)]);
}

#[test]
fn injunctions_leave_each_player_one_agreement() {
    // An agreement yields 3 in each of 2 turns.
    let rows = ask("trade_injunctions b.trade_agreements=2 t.trade_agreements=4 w.turns=2");
    rows.assert_exact(&[("credits", -6.0), ("rival_credits", 18.0), ("worth", 3.0)]);
    ask("trade_injunctions b.trade_agreements=0 t.trade_agreements=1").assert_exact(&[("worth", 0.0)]);
}

#[test]
fn an_auction_ends_a_credit_above_the_second_bidder() {
    // Limits of 1 to 3 and a reserve of 2. Of the nine pairs, (1,1) does not sell. A pair with a 1, and
    // (2,2), sell for 2: five pairs. (2,3), (3,2) and (3,3) sell for 3.
    let auction = "technology_auction w.bidders=2 r.technology_auction.bid_limit=1d3 r.exchange.technology_purchase=2";
    ask(auction).assert_exact(&[("sold", 8.0 / 9.0), ("credits", 19.0 / 9.0), ("worth", 3.0 / 9.0)]);
    // Sealed, three pairs pay 2 and five pay 3.
    ask(&format!("{auction} r.technology_auction.bidding=sealed")).assert_exact(&[("credits", 21.0 / 9.0)]);
    ask(&format!("{auction} t.credits=2")).assert_exact(&[("credits", 16.0 / 9.0)]);
}

#[test]
fn bribery_buys_the_votes_needed_or_none() {
    // With 3 credits, shortfalls of 1, 2 and 3 of the ten are bought.
    let rows = ask("bribery w.votes_short=1d10 b.credits=3");
    rows.assert_exact(&[("carried", 0.3), ("votes", 0.6), ("credits", -0.6), ("worth", 0.6)]);
}

#[test]
fn a_rebellion_needs_more_troops_and_costs_the_vote() {
    // Half of a planet at 30 and three troops at 2, less five votes at 2.
    let rows = ask("minor_rebellion b.troops=3,4 t.troops=3 b.votes=5");
    rows.with("build.troops", 4).assert_exact(&[("rival_planets", 1.0), ("votes", -5.0), ("worth", 8.0)]);
    rows.with("build.troops", 3).assert_exact(&[("playable", 0.0), ("votes", 0.0), ("worth", 0.0)]);
}

#[test]
fn intimidation_moves_a_planets_votes() {
    let rows = ask("military_intimidation b.dreadnoughts=0,1 t.influence=3 t.consulate=true");
    rows.with("build.dreadnoughts", 1).assert_exact(&[("votes", 4.0), ("rival_votes", 4.0), ("worth", 12.0)]);
    rows.with("build.dreadnoughts", 0).assert_exact(&[("playable", 0.0), ("worth", 0.0)]);
}

#[test]
fn inspired_workers_save_a_credit_a_unit() {
    ask("inspired_workers w.units_bought=7").assert_exact(&[("credits", 7.0), ("worth", 7.0)]);
}

#[test]
fn bureaucracy_costs_the_rival_the_lesser_evil() {
    // Five votes are worth 10: more than two cards, and less than three.
    let rows = ask("bureaucracy t.votes=5 t.action_cards=0,2,3");
    rows.with("target.action_cards", 0).assert_exact(&[("discarded", 1.0), ("worth", 0.0)]);
    rows.with("target.action_cards", 2).assert_exact(&[("rival_cards", 2.0), ("rival_votes", 0.0), ("worth", 4.0)]);
    rows.with("target.action_cards", 3).assert_exact(&[("rival_votes", 5.0), ("worth", 5.0)]);
    ask("bureaucracy t.votes=5 t.action_cards=0 w.rival_gives_up=votes").assert_exact(&[("rival_votes", 5.0)]);
}

#[test]
fn misdirection_keeps_the_best_and_gives_the_worst() {
    // The best of three d3 is 1, 2 or 3 in 1, 7 and 19 ways: 8/3, or a third more than the mean of 2.
    let rows = ask("misdirection w.players=3 r.misdirection.card_quality=1d3");
    rows.assert_exact(&[("cards", 1.0 / 3.0), ("rival_cards", 1.0 / 3.0), ("worth", 2.0)]);
    // Of four d2, the best two hold no 2 in 1 way, one in 4 and two in 11: 26/16 against the usual 1.
    let rows = ask("misdirection w.players=2 r.misdirection.card_quality=1d2 r.action_cards.drawn=2");
    rows.assert_exact(&[("cards", 0.625 / 1.5)]);
    attempt("misdirection r.misdirection.card_quality=1d3-1").refused(&["card_quality", "limits"]);
}

#[test]
fn maintenance_is_paid_as_far_as_credits_go() {
    // Five Capital ships, and a marker is worth 2.
    let armada = "maintenance_work t.dreadnoughts=2 t.carriers=3 t.cruisers=9 t.credits=3";
    ask(armada).assert_exact(&[("rival_credits", 3.0), ("rival_damage", 2.0), ("worth", 3.5)]);
    ask(&format!("{armada} w.rival_pays=never")).assert_exact(&[("rival_damage", 5.0)]);
    ask(&format!("{armada} r.exchange.damage_marker=0.5")).assert_exact(&[("rival_credits", 0.0), ("worth", 1.25)]);
}

#[test]
fn cheap_improvements_save_five_credits_each() {
    // 17 credits buy three at 5.
    let rows = ask("political_activity,industrial_efficiency,military_influence w.planets=4 b.credits=17");
    for card in ["political_activity", "industrial_efficiency", "military_influence"] {
        rows.with("mechanic", card).assert_exact(&[("bought", 3.0), ("credits", 15.0), ("worth", 15.0)]);
    }
}

#[test]
fn cheap_improvements_can_be_valued_by_their_yield() {
    let rows = ask("political_activity,industrial_efficiency w.planets=2 w.turns=4 w.valued_at=yield");
    rows.with("mechanic", "political_activity").assert_exact(&[("votes", 8.0), ("credits", -10.0), ("worth", 6.0)]);
    rows.with("mechanic", "industrial_efficiency").assert_exact(&[("credits", -2.0)]);
}
