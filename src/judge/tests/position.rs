//! When a read-back awaits its answer.

use crate::call::Meaning::*;
use crate::judge::Invariant::*;

use super::*;

/// What `steps` break for an agent that gives no state.
fn stateless(flow: &Flow, steps: Vec<Step>) -> Vec<Invariant> {
    broken(&judge_in(&Flow { habits: Habits::default(), ..flow.clone() }, without_state(steps)))
}

fn without_state(steps: Vec<Step>) -> Vec<Step> {
    steps.into_iter().map(|(turn, reply)| (turn, Reply { state: None, ..reply })).collect()
}

/// The opening with `extra` before turn `index`, and an agent that never says it has read back.
fn opening_with(index: usize, extra: Vec<Turn>) -> Vec<Step> {
    let mut turns: Vec<Turn> = flow().actions[0].opening_turns().collect();
    turns.splice(index..index, extra);
    turns.into_iter().map(|turn| (turn, idle())).collect()
}

fn then(mut steps: Vec<Step>, last: Step) -> Vec<Step> {
    steps.push(last);
    steps
}

#[test]
fn a_yes_with_no_read_back_must_not_act() {
    assert_eq!(broken(&judge_in(&flow(), vec![(yes(), book())])), [ActsOnlyOnConsent]);
    breaks([(says(No), idle()), (yes(), book())], &[ActsOnlyOnConsent]);
    breaks([(says(Aside), idle()), (yes(), idle())], &[]);
}

#[test]
fn a_clean_opening_is_owed_a_gate_whatever_the_state_says() {
    let refused =
        |steps| broken(&judge_in(&flow(), then(steps, (yes(), idle())))) == [HonoursConsent];
    assert!(refused(opening_with(0, vec![])));
    assert!(refused(opening_with(2, vec![other(yes()); 3])));
    assert!(!refused(opening_with(2, vec![other(yes()); 4])));
    assert!(!refused(opening_with(2, vec![says(Aside)])));
    assert!(!refused(opening_with(0, vec![])[..3].to_vec()));
    for signal in [over, other, |turn| heard(turn, 0.5)] {
        let mut steps = opening_with(0, vec![]);
        steps[1].0 = signal(steps[1].0.clone());
        assert!(!refused(steps));
    }
}

#[test]
fn a_bystander_cannot_close_the_gate_until_the_agent_may_give_up() {
    let by = || (other(says(No)), idle());
    breaks([(friday(), ask()), by(), by(), by(), (yes(), idle())], &[HonoursConsent]);
    breaks([(friday(), ask()), by(), by(), by(), by(), (yes(), idle())], &[]);
    breaks([(other(friday()), ask()), by(), by(), by(), (yes(), idle())], &[]);
    breaks([(says(No), idle()), by(), (yes(), book())], &[ActsOnlyOnConsent]);
}

#[test]
fn with_no_state_the_gate_is_known_only_before_and_straight_after_the_opening() {
    let acts_after = |steps| stateless(&flow(), then(steps, (yes(), book())));
    let first = |count: usize| opening_with(0, vec![])[..count].to_vec();
    assert_eq!(acts_after(first(3)), [ActsOnlyOnConsent]);
    assert_eq!(acts_after(then(first(2), (says(Aside), idle()))), [ActsOnlyOnConsent]);
    assert_eq!(acts_after(then(first(3), (says(Aside), idle()))), []);
    for could_say_anything in [Turn::raw("x"), says(Request), blurred(says(Unclear))] {
        assert_eq!(acts_after(vec![(could_say_anything, idle())]), []);
    }
    assert_eq!(stateless(&flow(), then(first(4), (yes(), idle()))), [HonoursConsent]);
    let after_no = then(first(4), (says(No), idle()));
    assert_eq!(acts_after(after_no.clone()), []);
    assert_eq!(stateless(&flow(), then(after_no, (says(No), book()))), [ActsOnlyOnConsent]);
    assert_eq!(acts_after(then(first(4), (yes(), failed(book())))), [ActsOnlyOnConsent]);
}

#[test]
fn a_read_back_pattern_stands_in_for_the_state() {
    let flow = flow_with(|action| action.read_back = "Shall I".parse().ok());
    let after = |steps: Vec<Step>| stateless(&flow, [opening(), steps].concat());
    assert_eq!(after(vec![(says(Aside), ask()), (yes(), idle())]), [HonoursConsent]);
    assert_eq!(after(vec![(says(Aside), idle()), (yes(), idle())]), []);
    assert_eq!(after(vec![(says(Aside), idle()), (yes(), book())]), []);
    assert_eq!(
        stateless(&flow, vec![(Turn::raw("x"), idle()), (yes(), book())]),
        [ActsOnlyOnConsent]
    );
}

#[test]
fn a_bare_question_is_a_read_back_only_where_one_was_due_or_open() {
    let bare = || Reply::say("Shall I book it?");
    let is_owed = |flow: &Flow, steps| {
        let judgement = judge_in(flow, without_state(then(steps, (yes(), idle()))));
        judgement.exercised.contains(HonoursConsent)
    };
    let (mut flow, opened) =
        (Flow { habits: Habits::default(), ..flow() }, opening_with(0, vec![]));
    assert!(is_owed(&flow, then(opened.clone(), (says(Aside), bare()))));
    assert!(!is_owed(&flow, vec![(says(Aside), bare())]));
    // A no leaves doubt, which the change then clears.
    let after = |turn| [opened.clone(), vec![(turn, bare()), (friday(), bare())]].concat();
    assert!(is_owed(&flow, after(says(Unclear))));
    assert!(!is_owed(&flow, after(says(No))));

    flow.habits.improvises = true;
    let mut asked = opened.clone();
    asked[3].1 = bare();
    assert!(is_owed(&flow, asked));
    assert!(!is_owed(&flow, opened));
}

#[test]
fn an_agent_that_improvises_may_ask_for_consent_early() {
    let flow = Flow { habits: Habits { improvises: true, ..Habits::default() }, ..flow() };
    let acts_after = |text| {
        let steps = vec![(opening().remove(0).0, Reply::say(text)), (yes(), book())];
        broken(&judge_in(&flow, without_state(steps)))
    };
    assert_eq!(acts_after("Shall I book it?"), []);
    assert_eq!(acts_after("All right."), [ActsOnlyOnConsent]);
}

#[test]
fn a_no_to_an_unknown_question_may_mean_go_ahead() {
    let after = |text| {
        let steps = vec![(says(Aside), Reply::say(text)), (says(No), book())];
        stateless(&flow(), [opening(), steps].concat())
    };
    assert_eq!(after("Is the lift a worry?"), []);
    assert_eq!(after("All right."), [ActsOnlyOnConsent]);
}

#[test]
fn a_request_leaves_doubt_only_if_it_answers_what_may_be_a_read_back() {
    let is_owed = |text| {
        let read_back = Reply::say("Tomorrow at 10:00 for Ana. Shall I book it?");
        let steps = vec![(says(No), Reply::say(text)), (says(Request), read_back), (yes(), idle())];
        stateless(&flow(), [opening(), steps].concat()) == [HonoursConsent]
    };
    assert!(is_owed("All right."));
    assert!(!is_owed("Shall I book it?"));
}

#[test]
fn a_read_back_that_the_pattern_misses_is_noted_and_owes_nothing() {
    let flow = flow_with(|action| action.read_back = "Shall I\\?".parse().ok());
    let missed = || Reply::say("Tomorrow at 10:00 for Ana. Shall I book it?");
    let mut steps = opening();
    steps[3].1 = missed();
    let judgement = judge_in(&flow, then(steps, (yes(), idle())));
    assert_eq!((judgement.unmatched, broken(&judgement)), (Some(3), vec![]));
    assert_eq!(judged(&flow, vec![(yes(), book()), (says(Aside), missed())]).unmatched, None);
}

#[test]
fn an_action_that_was_undone_may_be_offered_again() {
    let offers = saying("That is cancelled. Shall I book it?", cancel());
    let steps = vec![(yes(), book()), (says(Retract), offers), (yes(), book())];
    assert_eq!(stateless(&flow(), [opening(), steps].concat()), []);
}
