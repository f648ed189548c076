//! A limit on the memory that a model may reserve beyond what its file fills.
//!
//! Libraries and indexes reserve their whole capacity as they load, so a few bytes could otherwise claim gigabytes.
//! Serde gives them no context, so what is left of the limit is kept per thread.

use std::cell::Cell;

use serde::de::Error;

#[derive(Clone, Copy)]
enum Allowance {
    Unlimited,
    Left(u64),
    Exceeded,
}

thread_local! {
    static ALLOWANCE: Cell<Allowance> = const { Cell::new(Allowance::Unlimited) };
}

/// The result of `load`, unless it claimed more than so many `bytes`.
#[cfg(feature = "save")]
pub(crate) fn within<T>(bytes: u64, load: impl FnOnce() -> T) -> Option<T> {
    let _restore = crate::scoped::set(&ALLOWANCE, Allowance::Left(bytes));
    let loaded = load();
    matches!(ALLOWANCE.get(), Allowance::Left(_)).then_some(loaded)
}

/// Asks leave to reserve `count` empty places of `bytes` each.
pub(crate) fn claim<E: Error>(count: usize, bytes: usize) -> Result<(), E> {
    if let Allowance::Left(left) = ALLOWANCE.get() {
        let left = left.checked_sub((count as u64).saturating_mul(bytes as u64));
        ALLOWANCE.set(left.map_or(Allowance::Exceeded, Allowance::Left));
    }
    match ALLOWANCE.get() {
        Allowance::Exceeded => Err(E::custom("the model reserves too much memory")),
        _ => Ok(()),
    }
}
