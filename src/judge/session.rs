//! The judge's side of the protocol, over as many processes as a test takes.

use std::io;

use grasshopper::game::Secret;
use grasshopper::game::test_file::{Header, Test};
use grasshopper::judge::protocol::{Lines, Message};
use grasshopper::text::quote;

use super::blame::{blame, last_lines};
use super::process::{End, Ending, Launch, Limits, Process};
use super::referee::Referee;
use super::{Error, Failure, Judge, Report, Result, Scenario, Usage, Verdict};

/// Each takes the whole idleness limit to notice, so more than these would stall the test.
const MOST_HANG_UPS: usize = 5;

/// Starts the solution again after each fault that ends it, while time remains.
pub fn grade(judge: &Judge, launch: &Launch, test: &Test) -> Result<Report> {
    let mut report = Report::default();
    let mut usage = Usage::default();
    let (mut hang_ups, mut test_ended_by) = (0, None);
    while report.scenarios.len() < test.secrets().len() && !judge.has_seen_enough(&report) {
        if let Some(verdict) = test_ended_by {
            let failure = Failure::new(verdict, "not run, since this limit covers the whole test");
            report.scenarios.push(Scenario {
                failure: Some(failure),
                ..Scenario::default()
            });
            continue;
        }
        let limits = Limits {
            cpu: judge.limits.cpu - usage.cpu,
            ..judge.limits
        };
        let session = Session {
            judge,
            process: Process::start(launch, limits)?,
            lines: Lines::default(),
            output_ended: false,
        };
        let (scenarios, ending) = session.run(&test.secrets()[report.scenarios.len()..])?;
        if let End::NotStarted(error) = &ending.end {
            let program = launch.command[0].display();
            return Err(Error::BadSolution(format!("cannot run {program}: {error}")));
        }
        report.scenarios.extend(scenarios);
        report.printed |= ending.printed;
        usage = usage.then(ending.usage);
        hang_ups += usize::from(matches!(ending.end, End::HungUp));
        if usage.cpu > judge.limits.cpu {
            test_ended_by = Some(Verdict::Time);
        } else if matches!(ending.end, End::Idle) || hang_ups == MOST_HANG_UPS {
            test_ended_by = Some(Verdict::Idleness);
        }
    }
    report.usage = Some(usage);
    report.drop_repeated_stderr();
    Ok(report)
}

/// How the messages of a scenario ended.
enum Close {
    /// With an answer, right or not. The process goes on.
    Answered(Option<Failure>),
    /// With a fault that ends the process.
    Fatal(Failure),
    /// With the end of the process.
    Silence,
}

/// One process of the solution.
struct Session<'a> {
    judge: &'a Judge<'a>,
    process: Process,
    lines: Lines,
    output_ended: bool,
}

impl Session<'_> {
    /// Plays at least one of `secrets`, and as many as this process lives for.
    fn run(mut self, secrets: &[Secret]) -> io::Result<(Vec<Scenario>, Ending)> {
        let (scenarios, size) = (secrets.len(), secrets[0].size());
        self.send(Header { scenarios, size });

        let mut played = Vec::new();
        for secret in secrets {
            let mut referee = Referee::new(self.judge, secret);
            let close = self.play(&mut referee)?;
            let is_unanswered = matches!(close, Close::Silence);
            let (failure, goes_on) = match close {
                Close::Answered(None) => (None, true),
                Close::Answered(failure) => (failure, !self.judge.stop_at_failure),
                Close::Fatal(failure) => (Some(failure), false),
                Close::Silence => (None, false),
            };
            played.push(referee.finish(failure));
            if !goes_on {
                return self.finish(played, is_unanswered, None);
            }
        }

        self.process.close_input();
        let surplus = self.receive()?.map(|message| match message {
            Ok(message) => format!("it sent {}", quote(&message.to_string())),
            Err(cause) => cause,
        });
        let surplus = surplus.map(|cause| Failure::new(Verdict::Protocol, cause));
        self.finish(played, false, surplus)
    }

    fn play(&mut self, referee: &mut Referee) -> io::Result<Close> {
        loop {
            match self.receive()? {
                None => return Ok(Close::Silence),
                Some(Err(cause)) => {
                    let failure = Failure::new(Verdict::Protocol, cause);
                    return Ok(Close::Fatal(failure.after(referee.combos())));
                }
                Some(Ok(Message::Answer(letters))) => {
                    return Ok(Close::Answered(referee.answer(&letters).err()));
                }
                Some(Ok(Message::Combo(buttons))) => match referee.play(&buttons) {
                    Ok(damage) => self.send(damage),
                    Err(failure) => return Ok(Close::Fatal(failure)),
                },
            }
        }
    }

    fn send(&mut self, line: impl std::fmt::Display) {
        self.process.send(format!("{line}\n").as_bytes());
    }

    /// The next message or what is wrong with it, or `None` once the process has ended.
    fn receive(&mut self) -> io::Result<Option<std::result::Result<Message, String>>> {
        loop {
            match self.lines.take() {
                Err(too_long) => return Ok(Some(Err(too_long.to_string()))),
                Ok(Some([])) => {}
                Ok(Some(line)) => return Ok(Some(Message::parse(line))),
                Ok(None) if self.output_ended => return Ok(None),
                Ok(None) => match self.process.receive()? {
                    Some(bytes) => self.lines.push(bytes),
                    None => {
                        self.output_ended = true;
                        // A crash can cut a line anywhere, so its last piece is no message.
                        if self.process.has_exited_cleanly() {
                            self.lines.finish();
                        }
                    }
                },
            }
        }
    }

    /// Ends the process. How it ended counts for its last scenario, unless that has an earlier fault.
    fn finish(
        self,
        mut played: Vec<Scenario>,
        is_unanswered: bool,
        surplus: Option<Failure>,
    ) -> io::Result<(Vec<Scenario>, Ending)> {
        let ending = self.process.stop()?;
        let last = played.last_mut().expect("a session plays a scenario");
        let late = surplus.or_else(|| blame(&ending, &self.judge.limits, is_unanswered));
        if let (None, Some(mut late)) = (&last.failure, late) {
            if is_unanswered {
                late = late.after(last.combos);
            } else {
                late.detail = format!("after the last answer, {}", late.detail);
            }
            last.failure = Some(late);
        }
        let mut failures = played.iter_mut().filter_map(|each| each.failure.as_mut());
        if let Some(failure) = failures.next_back() {
            failure.stderr = last_lines(&ending.stderr);
        }
        Ok((played, ending))
    }
}
