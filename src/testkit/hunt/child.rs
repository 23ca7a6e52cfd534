//! The child's side: it is the test started again, and plays what its parent sends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Duration;
use std::{env, panic, process, thread};

use super::launch::{CHILD_VARIABLE, program_name};
use super::wire::{MARK, Order, Report, Success, to_line};
use crate::testkit::check::isolation::{Place, Usage, Watch, lock};
use crate::testkit::check::referee::{Rules, Solver, play_case};
use crate::testkit::{Case, Failure};

/// Is set once the parent has no more use for this process.
static DISMISSED: OnceLock<()> = OnceLock::new();

/// `None` unless a hunt started this process. Other programs may have inherited the variable.
fn wanted_thread() -> Option<String> {
    let value = env::var(CHILD_VARIABLE).ok()?;
    let (program, thread) = value.split_once('\n')?;
    (program == program_name()).then(|| thread.into())
}

/// In a child, tells the parent that `call` is reached. If that is an earlier call than the one
/// that plays, it returns what the parent got from it. Otherwise it never returns.
pub fn reach(call: &str, solver: &mut Solver) -> Option<Result<Success, Failure>> {
    static ORDERS: LazyLock<Mutex<Receiver<Order>>> = LazyLock::new(|| listen().into());
    let wanted = wanted_thread()?;
    if DISMISSED.get().is_some() {
        // The test has caught the unwinding.
        process::exit(0);
    }
    if thread::current().name() != Some(&wanted) {
        // Another thread's hunt is none of this child's business.
        DISMISSED.wait();
        leave();
    }
    send(&Report::Reached(call.into()));
    loop {
        let order = lock(&ORDERS).recv();
        match order {
            Ok(Order::Return(result)) => return Some(result.map_err(Failure)),
            Ok(Order::Play(case, rules)) => play(solver, &case.0, rules),
            Ok(Order::Leave) | Err(_) => leave(),
        }
    }
}

fn play(solver: &mut Solver, case: &Case, rules: Rules) {
    let place = Place::Child(|failure| send_result(Some(failure), Usage::default()));
    let (result, usage) = Watch::over(case, rules.patience, place, |watch| {
        let result = play_case(solver, case, rules, watch, &mut |event| {
            send(&Report::Event(event))
        });
        (result, watch.usage())
    });
    send_result(result.err(), usage);
}

fn send_result(failure: Option<Failure>, usage: Usage) {
    if failure.is_some() {
        // An unfinished line is still in a buffer, whose lock another thread may hold for good.
        let (sender, flushed) = mpsc::channel();
        thread::spawn(move || sender.send(io::stdout().flush()));
        drop(flushed.recv_timeout(Duration::from_millis(100)));
    }
    send(&Report::Over(failure.map(|failure| failure.0), usage));
}

/// Unwinding drops what the test has made, and the program then exits as usual, with its coverage.
fn leave() -> ! {
    DISMISSED.get_or_init(|| ());
    if cfg!(panic = "abort") {
        process::exit(0);
    }
    panic::resume_unwind(Box::new("a hunt's child has finished"))
}

/// A thread reads the orders, since a solver in an endless loop would not notice that they end.
fn listen() -> Receiver<Order> {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        let lines = unlocked(io::stdin()).map(|stdin| BufReader::new(stdin).lines());
        for line in lines.into_iter().flatten().map_while(Result::ok) {
            if let Ok(order) = serde_json::from_str(&line) {
                drop(sender.send(order));
            }
        }
        // The parent is gone.
        super::launch::kill_group(process::id());
        process::abort()
    });
    orders
}

fn send(report: &Report) {
    static STDOUT: LazyLock<io::Result<File>> = LazyLock::new(|| unlocked(io::stdout()));
    let line = format!("{MARK}{}", to_line(report));
    if let Ok(mut stdout) = STDOUT.as_ref() {
        // If the parent is gone, the orders end too.
        let _ = stdout.write_all(line.as_bytes());
    }
}

// The test or its solver may hold the lock of a standard stream, so these go around it.
cfg_select! {
    unix => {
        fn unlocked(stream: impl std::os::fd::AsFd) -> io::Result<File> {
            stream.as_fd().try_clone_to_owned().map(File::from)
        }
    }
    windows => {
        fn unlocked(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
            stream.as_handle().try_clone_to_owned().map(File::from)
        }
    }
    _ => {
        fn unlocked<S>(_: S) -> io::Result<File> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}
