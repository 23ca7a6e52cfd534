//! The child's side: it is the test started again, and plays what its parent sends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::{env, process, thread};

use super::Contestant;
use super::launch::{program_name, thread_name};
use super::wire::{CHILD_VARIABLE, Conclusion, Extra, MARK, Order, Report, to_line};
use crate::game::MAX_COMBOS;
use crate::testkit::check::isolation::listen_to_other_threads;
use crate::testkit::check::oracle::{Game, Witness};
use crate::testkit::{Case, Failure};

const WITNESS: Witness = Witness {
    on_fault: |fault| fail(fault),
    on_panic: |panic| send(&Report::Panic(panic.to_string())),
};

/// Whether a hunt started this process. Other programs may have inherited the variable.
pub fn is_child() -> bool {
    wanted_thread().is_some()
}

fn wanted_thread() -> Option<String> {
    let value = env::var(CHILD_VARIABLE).ok()?;
    let (program, thread) = value.split_once('\n')?;
    (program == program_name()).then(|| thread.into())
}

/// In a child, tells the parent that `call` is reached. If that is an earlier call than the one
/// that plays, it returns what the parent got from it. Otherwise it never returns.
pub fn reach(call: &str, contestant: &mut Contestant) -> Option<Conclusion> {
    let wanted = wanted_thread()?;
    while Some(&wanted) != thread_name().as_ref() {
        // Another thread's hunt is none of this child's business.
        thread::park();
    }
    send(&Report::Reached(call.into()));
    loop {
        match receive() {
            Order::Return(conclusion) => return Some(conclusion),
            Order::Play { case, extra } => play(&case, extra, contestant),
        }
    }
}

fn play(case: &Case, extra: Extra, contestant: &mut Contestant) {
    listen_to_other_threads(|panic| send(&Report::PanicElsewhere(panic.into())));
    for mut game in Game::earlier_in(case, WITNESS) {
        drop((contestant.play)(&mut game));
        send(&Report::Played);
    }
    let max_combos = (contestant.max_combos)(case).unwrap_or(MAX_COMBOS);
    for mut game in Game::judged_in(case, max_combos, WITNESS) {
        if extra == Extra::Combos {
            game.transcript = Some(Vec::new());
        }
        let outcome = match (contestant.play)(&mut game) {
            Ok(outcome) => outcome,
            Err(failure) if extra == Extra::Backtrace => fail(&failure),
            Err(failure) => fail(&failure.with_frames(None)),
        };
        if extra == Extra::Combos {
            for exchange in game.transcript.into_iter().flatten() {
                send(&Report::Combo(exchange.combo));
            }
        }
        send(&Report::Passed(outcome.combos));
    }
}

/// After a failure, nothing that this process does can be trusted.
fn fail(failure: &Failure) -> ! {
    send(&Report::Failing);
    send(&Report::Failed(failure.into()));
    process::exit(0)
}

fn receive() -> Order {
    let mut line = String::new();
    // The parent sends nothing more until this order is carried out, so no input is lost.
    let order = unlocked_stdin()
        .and_then(|stdin| BufReader::new(stdin).read_line(&mut line))
        .and_then(|_| Ok(serde_json::from_str(&line)?));
    // The parent is gone.
    order.unwrap_or_else(|_| process::exit(0))
}

/// A `main` often holds the lock of `io::stdin` from its first line on.
fn unlocked_stdin() -> io::Result<File> {
    #[cfg(unix)]
    let stdin = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let stdin = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    #[cfg(not(any(unix, windows)))]
    let stdin = io::Result::<File>::Err(io::ErrorKind::Unsupported.into());
    stdin.map(File::from)
}

fn send(report: &Report) {
    let line = format!("{MARK}{}", to_line(report));
    let mut stdout = io::stdout().lock();
    let sent = stdout.write_all(line.as_bytes());
    if sent.and_then(|()| stdout.flush()).is_err() {
        process::exit(0);
    }
}
