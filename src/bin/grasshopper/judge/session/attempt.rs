//! One process of the solution: what it is told, and what its output means.

use std::fmt::Display;
use std::io::Write;
use std::mem;

use grasshopper::formats::protocol::{Lines, Message};
use grasshopper::game::Secret;
use grasshopper::game::test_file::Header;
use grasshopper::testkit::Case;
use grasshopper::text::quote;

use crate::judge::blame::{Advice, Stderr, blame, blame_dead_thread};
use crate::judge::process::{End, Ending, Stream};
use crate::judge::referee::Referee;
use crate::judge::{Failure, Printing, Record, Rules, Scenario, Verdict};

const WHY_IT_WAITS: &str = "Does it end each line with a newline, and flush its output? \
    Does it read one line at a time? Its input ends only with the game.";

/// What the caller is to do with the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Listen,
    /// Every scenario has its answer, so it should exit.
    CloseInput,
    Stop,
}

/// It plays at least one of its secrets, and as many as its process lives for.
pub struct Attempt<'a> {
    rules: &'a Rules,
    case: &'a Case,
    /// Those of the case that remained when it started.
    secrets: &'a [Secret],
    played: Vec<Scenario>,
    /// Of the scenario in play, if there is one.
    referee: Option<Referee<'a>>,
    printing: Printing,
    is_stopped: bool,
    /// What it sent after its last answer.
    surplus: Option<Failure>,
    input: Vec<u8>,
    lines: Lines,
    stderr: Stderr,
    /// It has sent a well-formed message.
    has_spoken: bool,
    /// A C++ function has written to standard output.
    has_printed: bool,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(rules: &'a Rules, case: &'a Case, secrets: &'a [Secret]) -> Self {
        let mut attempt = Self {
            rules,
            case,
            secrets,
            played: Vec::new(),
            referee: Some(Referee::new(rules, case, &secrets[0])),
            printing: Printing::default(),
            is_stopped: false,
            surplus: None,
            input: Vec::new(),
            lines: Lines::default(),
            stderr: Stderr::default(),
            has_spoken: false,
            has_printed: false,
        };
        attempt.send(Header {
            scenarios: secrets.len(),
            size: secrets[0].size(),
        });
        attempt
    }

    /// What the process has yet to be sent.
    pub fn take_input(&mut self) -> Vec<u8> {
        mem::take(&mut self.input)
    }

    pub fn next_step(&self) -> Step {
        if self.is_stopped {
            Step::Stop
        } else if self.referee.is_some() {
            Step::Listen
        } else {
            Step::CloseInput
        }
    }

    /// Takes what the process wrote, in pieces of any size.
    pub fn hear(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output if self.is_stopped => {}
            Stream::Output => {
                self.lines.push(bytes);
                self.read_lines();
            }
            Stream::Stray | Stream::Errors => self.note_printing(stream, bytes),
        }
    }

    pub(super) fn has_printed(&self) -> bool {
        self.has_printed
    }

    /// How the process ended counts for its last scenario, unless that has an earlier fault.
    pub(super) fn finish(mut self, ending: &Ending, mut advice: Advice) -> Vec<Scenario> {
        // A crash can cut a line anywhere, so only after a clean exit is the last piece a message.
        if ending.end == End::Exit(0) {
            self.lines.finish();
            self.read_lines();
        }
        if self.has_spoken {
            advice.if_it_is_silent = None;
        }
        let late_failure = match &self.referee {
            Some(referee) => Some(self.blame_in_play(ending, advice).after(referee.combos())),
            None => self.blame_after_play(ending, advice),
        };
        self.end_scenario(None);
        let last = self.played.last_mut().expect("it plays a scenario");
        if last.failure.is_none() {
            last.failure = late_failure;
        }
        self.add_to_last_failure(advice.if_it_is_silent);
        self.played
    }

    /// The process ended while it owed an answer.
    fn blame_in_play(&self, ending: &Ending, advice: Advice) -> Failure {
        if ending.end == End::Idle {
            let detail = match advice.if_it_is_silent {
                Some(_) => "it waited, and sent nothing".into(),
                None => format!("it waited, and sent nothing. {WHY_IT_WAITS}"),
            };
            return Failure::new(Verdict::Idleness, detail);
        }
        let limits = &self.rules.limits;
        let crash = blame(ending, limits, &self.stderr, advice);
        let Some(mut failure) = crash.or_else(|| blame_dead_thread(limits, &self.stderr)) else {
            let detail = "it exited with status 0, and gave no answer";
            return Failure::new(Verdict::Protocol, detail);
        };
        let all = self.case.secrets().len();
        let done = all - self.secrets.len() + self.played.len();
        // Early in a test, one endless scenario is the likelier cause.
        if failure.verdict == Verdict::Time && 2 * done > all {
            let needed = ending.usage.cpu.as_secs_f64() * all as f64 / done as f64;
            failure.detail += &format!(". At this pace, all {all} scenarios need {needed:.2} s");
        }
        failure
    }

    fn blame_after_play(&self, ending: &Ending, advice: Advice) -> Option<Failure> {
        let mut failure = match &self.surplus {
            Some(surplus) => surplus.clone(),
            None => blame(ending, &self.rules.limits, &self.stderr, advice)?,
        };
        failure.detail = format!("after the last answer, {}", failure.detail);
        Some(failure)
    }

    /// Adds the advice, and the end of standard error unless a trace shows that anyway.
    fn add_to_last_failure(&mut self, advice: Option<&str>) {
        let is_in_trace = self.rules.record == Record::CombosAndPrinting
            && self.played.iter().all(|each| each.printing.is_whole());
        let mut from_the_last = self.played.iter_mut().rev();
        let Some(failure) = from_the_last.find_map(|each| each.failure.as_mut()) else {
            return;
        };
        if let Some(advice) = advice {
            failure.detail += &format!(". {advice}");
        }
        if !is_in_trace {
            failure.stderr = self.stderr.last_lines();
        }
    }

    fn send(&mut self, line: impl Display) {
        writeln!(self.input, "{line}").expect("a vector takes anything");
    }

    fn read_lines(&mut self) {
        while !self.is_stopped {
            let message = match self.lines.take() {
                Ok(None) => return,
                Ok(Some([])) => continue,
                Ok(Some(line)) => Message::parse(line),
                Err(too_long) => Err(too_long.to_string()),
            };
            self.has_spoken |= message.is_ok();
            self.judge(message);
        }
    }

    fn judge(&mut self, message: Result<Message, String>) {
        let Some(referee) = &mut self.referee else {
            let cause = match message {
                Ok(message) => format!("it sent {}", quote(&message.to_string())),
                Err(cause) => cause,
            };
            self.surplus = Some(Failure::new(Verdict::Protocol, cause));
            self.is_stopped = true;
            return;
        };
        match message {
            Err(cause) => {
                let failure = Failure::new(Verdict::Protocol, cause).after(referee.combos());
                self.stop_for(failure);
            }
            Ok(Message::Combo(buttons)) => match referee.play(&buttons) {
                Ok(damage) => self.send(damage),
                Err(failure) => self.stop_for(failure),
            },
            Ok(Message::Answer(letters)) => match referee.answer(&letters) {
                Err(failure) if self.rules.stop_at_failure => self.stop_for(failure),
                result => {
                    self.end_scenario(result.err());
                    self.begin_next_scenario();
                }
            },
        }
    }

    fn stop_for(&mut self, failure: Failure) {
        self.end_scenario(Some(failure));
        self.is_stopped = true;
    }

    fn end_scenario(&mut self, failure: Option<Failure>) {
        if let Some(referee) = self.referee.take() {
            self.played.push(Scenario {
                printing: mem::take(&mut self.printing),
                ..referee.finish(failure)
            });
        }
    }

    fn begin_next_scenario(&mut self) {
        if let Some(secret) = self.secrets.get(self.played.len()) {
            self.referee = Some(Referee::new(self.rules, self.case, secret));
        }
    }

    fn note_printing(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Stray {
            self.has_printed = true;
        } else {
            self.stderr.add(bytes);
        }
        if self.rules.record == Record::CombosAndPrinting {
            match (&self.referee, self.played.last_mut()) {
                (Some(referee), _) => self.printing.add(referee.combos(), stream, bytes),
                (None, Some(last)) => last.printing.add(last.combos, stream, bytes),
                (None, None) => unreachable!("a scenario is in play until one has ended"),
            }
        }
    }
}
