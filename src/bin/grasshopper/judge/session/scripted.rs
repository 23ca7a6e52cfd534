//! Sessions with scripted processes. Each scenario has a fate, which says both what the process does
//! and what the verdict must be, so the expected report owes nothing to the session's own logic.

use std::time::Duration;

use grasshopper::game::test_file::Test;
use grasshopper::game::{Fault, Secret, Size};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, contextualize_config};

use super::{Attempt, Session, Step};
use crate::judge::blame::Advice;
use crate::judge::process::{End, Ending, Stream};
use crate::judge::{Limits, Record, Report, Rules, Scenario, Usage, Verdict};

const LIMITS: Limits = Limits {
    cpu: Duration::from_millis(100),
    memory: 1,
    idle: Duration::ZERO,
};

/// With these in turn, a reply or an answer that is judged by the wrong secret shows.
const SECRETS: [&str; 3] = ["ABAA", "AABA", "AAAB"];
/// What [`COMBO`] gets from each of them.
const REPLIES: [&str; 3] = ["6\n", "5\n", "4\n"];
const COMBO: &str = "? 7 0 1 2 2 3 3 3\r\n\n";

#[derive(Clone, Debug)]
struct Fate {
    combos: usize,
    act: Act,
    milliseconds: u64,
}

#[derive(Clone, Debug)]
enum Act {
    AnswersRightly,
    AnswersWrongly,
    PressesNoButton,
    TalksNonsense,
    /// With half a combo written, unless it exits with 0.
    Ends(End),
}

#[derive(Clone, Debug)]
struct Script {
    fates: Vec<Fate>,
    /// What follows the last answer: one more combo, or else this end.
    has_surplus: bool,
    last_end: End,
    piece_bytes: usize,
    stop_at_failure: bool,
}

fn end() -> impl Strategy<Value = End> {
    prop_oneof![
        3 => Just(End::Exit(0)),
        2 => Just(End::Exit(1)),
        2 => Just(End::Signal("SIGSEGV".into())),
        2 => Just(End::OutOfMemory),
        1 => Just(End::Idle),
        1 => Just(End::OutOfTime),
        12 => Just(End::HungUp),
    ]
}

fn script() -> impl Strategy<Value = Script> {
    let act = prop_oneof![
        4 => Just(Act::AnswersRightly),
        2 => Just(Act::AnswersWrongly),
        1 => Just(Act::PressesNoButton),
        1 => Just(Act::TalksNonsense),
        5 => end().prop_map(Act::Ends),
    ];
    let fate = (0..3_usize, act, 0..12_u64).prop_map(|(combos, act, milliseconds)| Fate {
        combos,
        act,
        milliseconds,
    });
    let parts = (
        prop::collection::vec(fate, 1..24),
        any::<(bool, u8)>(),
        end(),
        1..40_usize,
    );
    parts.prop_map(
        |(fates, (has_surplus, stop), last_end, piece_bytes)| Script {
            fates,
            has_surplus,
            last_end,
            piece_bytes,
            stop_at_failure: stop % 4 == 1,
        },
    )
}

fn verdict_of(end: &End, is_unanswered: bool) -> Option<Verdict> {
    match end {
        End::Exit(0) => is_unanswered.then_some(Verdict::Protocol),
        End::OutOfMemory => Some(Verdict::Memory),
        End::OutOfTime => Some(Verdict::Time),
        End::Idle => Some(Verdict::Idleness),
        _ => Some(Verdict::Runtime),
    }
}

impl Script {
    /// The combos and the verdict of each scenario, as `docs/judge.md` rules.
    fn expected(&self) -> Vec<(usize, Option<Verdict>)> {
        let mut results = Vec::new();
        let mut spent = Duration::ZERO;
        let mut hang_ups = 0;
        let mut test_ended_by = None;
        for (number, fate) in (1..).zip(&self.fates) {
            if test_ended_by.is_some() {
                results.push((0, test_ended_by));
                continue;
            }
            let verdict = match &fate.act {
                Act::AnswersRightly if number < self.fates.len() => None,
                Act::AnswersRightly if self.has_surplus => Some(Verdict::Protocol),
                Act::AnswersRightly => verdict_of(&self.last_end, false),
                Act::AnswersWrongly => Some(Verdict::Rule(Fault::WrongAnswer)),
                Act::PressesNoButton => Some(Verdict::Rule(Fault::InvalidButton)),
                Act::TalksNonsense => Some(Verdict::Protocol),
                Act::Ends(end) => verdict_of(end, true),
            };
            results.push((fate.combos, verdict));
            if self.stop_at_failure && verdict.is_some() {
                break;
            }
            spent += Duration::from_millis(fate.milliseconds);
            hang_ups += usize::from(matches!(fate.act, Act::Ends(End::HungUp)));
            let is_over_time = spent > LIMITS.cpu || verdict == Some(Verdict::Time);
            test_ended_by = match fate.act {
                Act::AnswersRightly | Act::AnswersWrongly => None,
                _ if is_over_time => Some(Verdict::Time),
                Act::Ends(End::Idle) => Some(Verdict::Idleness),
                _ => (hang_ups == 5).then_some(Verdict::Idleness),
            };
        }
        results
    }

    fn play(&self) -> Report {
        let size = Size::new(4, 2).unwrap();
        let secrets = SECRETS.iter().cycle().take(self.fates.len());
        let test = Test::new(
            secrets
                .map(|letters| Secret::new(size, letters).unwrap())
                .collect(),
        );
        let rules = Rules {
            record: Record::CombosAndPrinting,
            stop_at_failure: self.stop_at_failure,
            ..Rules::new(LIMITS)
        };
        let case = test.into_case();
        let mut session = Session::new(&rules, &case, Advice::default());
        let mut next = 0;
        let mut spent = Duration::ZERO;
        while let Some((mut attempt, limits)) = session.next_attempt() {
            assert_eq!(limits.cpu + spent, LIMITS.cpu);
            let header = format!("{} 4 2\n", self.fates.len() - next);
            assert_eq!(attempt.take_input(), header.as_bytes());
            let mut usage = Usage::default();
            let end = self.live(&mut attempt, &mut next, &mut usage.cpu);
            if end == End::OutOfTime {
                usage.cpu += limits.cpu + Duration::from_millis(1);
            }
            assert_eq!(attempt.take_input(), b"", "only a legal combo has a reply");
            spent += usage.cpu;
            session.conclude(attempt, Ending { end, usage });
        }
        let report = session.into_report();
        assert_eq!(report.usage.unwrap().cpu, spent);
        report
    }

    /// Acts as one process, from scenario `next` on.
    fn live(&self, attempt: &mut Attempt, next: &mut usize, cpu: &mut Duration) -> End {
        let write = |attempt: &mut Attempt, stream, text: &str| {
            for piece in text.as_bytes().chunks(self.piece_bytes) {
                attempt.hear(stream, piece);
            }
        };
        while attempt.next_step() == Step::Listen {
            let fate = &self.fates[*next];
            let secret = SECRETS[*next % SECRETS.len()];
            let reply = REPLIES[*next % SECRETS.len()];
            for combo in 0..fate.combos {
                write(attempt, Stream::Errors, &format!("{next}.{combo}"));
                write(attempt, Stream::Output, COMBO);
                assert_eq!(attempt.take_input(), reply.as_bytes());
            }
            *next += 1;
            *cpu += Duration::from_millis(fate.milliseconds);
            let line = match &fate.act {
                Act::AnswersRightly => &format!("! {secret}\n"),
                Act::AnswersWrongly => "! ABBB\n",
                // What follows a fault that ends the process must count for nothing.
                Act::PressesNoButton => "? 1 4\n? 0\n",
                Act::TalksNonsense => &format!("hello\n! {secret}\n"),
                Act::Ends(End::Exit(0)) => return End::Exit(0),
                Act::Ends(end) => {
                    write(attempt, Stream::Output, "? 2 0");
                    return end.clone();
                }
            };
            write(attempt, Stream::Output, line);
        }
        if attempt.next_step() == Step::CloseInput {
            assert_eq!(*next, self.fates.len());
            if !self.has_surplus {
                return self.last_end.clone();
            }
            write(attempt, Stream::Output, COMBO);
        }
        assert_eq!(attempt.next_step(), Step::Stop);
        End::Signal("SIGKILL".into())
    }
}

proptest! {
    #![proptest_config(contextualize_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(20298),
        failure_persistence: None,
        ..Config::default()
    }))]

    #[test]
    fn each_scenario_gets_the_verdict_of_its_own_fate(script in script()) {
        let report = script.play();
        let result = |scenario: &Scenario| (scenario.combos, scenario.verdict());
        let results: Vec<_> = report.scenarios.iter().map(result).collect();
        prop_assert_eq!(results, script.expected());

        for (index, scenario) in report.scenarios.iter().enumerate() {
            let passages = &scenario.printing.passages;
            prop_assert_eq!(passages.len(), scenario.combos);
            for (combo, passage) in passages.iter().enumerate() {
                let text = format!("{index}.{combo}");
                prop_assert_eq!(passage.combos, combo);
                prop_assert_eq!(&passage.text, text.as_bytes());
            }
        }
    }
}
