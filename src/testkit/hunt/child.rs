//! The child's side: it is the test started again, and plays what its parent sends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Duration;
use std::{env, panic, process, thread};

use super::launch::{CHILD_VARIABLE, kill_group, program_name};
use super::wire::{END, LONGEST_PIECE, MARK, Order, Report, Success, to_json};
use crate::testkit::Failure;
use crate::testkit::check::referee::{Solver, play_case};
use crate::testkit::check::watch::stack::on_a_large_stack;
use crate::testkit::check::watch::stream::unlocked;
use crate::testkit::check::watch::{Place, lock};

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
            Ok(Order::Play(case, rules)) => {
                let mut tell = |event| send(&Report::Event(event));
                let place = Place::Child(send_failure);
                match on_a_large_stack(|| play_case(solver, &case.0, rules, place, &mut tell)) {
                    Ok(_) => send(&Report::Passed),
                    Err(failure) => send_failure(failure),
                }
            }
            Ok(Order::Leave) | Err(_) => leave(),
        }
    }
}

fn send_failure(failure: Failure) {
    // An unfinished line is still in a buffer, whose lock another thread may hold for good.
    let (sender, flushed) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdout().flush()));
    drop(flushed.recv_timeout(Duration::from_millis(100)));
    send(&Report::Failed(failure.0));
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
        kill_group(process::id());
        process::abort()
    });
    orders
}

fn send(report: &Report) {
    static STDOUT: LazyLock<Mutex<io::Result<File>>> =
        LazyLock::new(|| unlocked(io::stdout()).into());
    let json = format!("{}{END}", to_json(report));
    let mut rest = json.as_str();
    let mut stdout = lock(&STDOUT);
    while let Ok(stdout) = &mut *stdout
        && !rest.is_empty()
    {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(LONGEST_PIECE));
        // The solver may have left a line unfinished. If the parent is gone, the orders end too.
        let _ = stdout.write_all(format!("\n{MARK}{piece}\n").as_bytes());
    }
}
