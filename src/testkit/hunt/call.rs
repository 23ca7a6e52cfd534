//! One call of the kit, and how sure it is that a child has the same solver there.

use std::any::type_name;
use std::panic::Location;

use crate::testkit::Kombo;

/// A child that reaches a call of the same name has the same code to play.
pub struct Call {
    pub name: String,
    pub solver: &'static str,
    pub form: Form,
}

/// What there is to a solver beside its code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Nothing: it is a function, or a pointer to one.
    Function,
    /// It captures nothing, but is written in a test, which may share a static with it.
    Closure,
    /// What it captures may differ in a child, and may choose the code that it calls.
    Data,
}

impl Call {
    #[track_caller]
    pub fn of<F: FnMut(usize, usize, Kombo) -> A, A>(solver: &F) -> Self {
        let offset = offset_of_code(solver);
        let solver = type_name::<F>();
        let form = match size_of::<F>() {
            0 if solver.contains("{closure") => Form::Closure,
            0 => Form::Function,
            _ if offset.is_some() => Form::Function,
            _ => Form::Data,
        };
        Self {
            name: format!("{solver} at {}, {offset:?}", Location::caller()),
            solver,
            form,
        }
    }
}

/// If `solver` is a function pointer, how far it points from a function of ours. That stays the
/// same wherever the system loads the program.
#[allow(unsafe_code)]
fn offset_of_code<F: FnMut(usize, usize, Kombo) -> A, A>(solver: &F) -> Option<usize> {
    if type_name::<F>() != type_name::<fn(usize, usize, Kombo) -> A>() {
        return None;
    }
    // SAFETY: only a function pointer has such a name. It is read as an address, and never followed.
    let code: *const () = unsafe { std::mem::transmute_copy(solver) };
    let ours = super::launch::program_name as *const ();
    Some(code.addr().wrapping_sub(ours.addr()))
}
