//! From the caller's pointers to references, refusing null by the argument's name.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{ForecaseStatus, Stop, guard};

fn null(name: &str) -> Stop {
    Stop::invalid(format_args!("`{name}` is null"))
}

pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Stop> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Stop> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// A handle to change, and another of its type to read.
pub unsafe fn distinct<'a, T>(pointer: *mut T, name: &str, other: *const T) -> Result<(&'a mut T, &'a T), Stop> {
    let other = unsafe { shared(other, "other") }?;
    if std::ptr::eq(pointer, other) {
        return Err(Stop::invalid(format_args!("`other` is the same as `{name}`")));
    }
    Ok((unsafe { exclusive(pointer, name) }?, other))
}

pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Stop> {
    unsafe { exclusive(pointer.cast(), name) }
}

/// An output that the caller may decline with null.
pub unsafe fn offer<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        unsafe { pointer.write(value) }
    }
}

fn check_array<T>(pointer: *const T, length: usize, name: &str) -> Result<(), Stop> {
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Stop::invalid(format_args!("`{name}` cannot have {length} elements")));
    }
    if pointer.is_null() { Err(null(name)) } else { Ok(()) }
}

pub unsafe fn array<'a, T>(pointer: *const T, length: usize, name: &str) -> Result<&'a [T], Stop> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(pointer, length, name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

pub unsafe fn outputs<'a, T>(pointer: *mut T, length: usize, name: &str) -> Result<&'a mut [MaybeUninit<T>], Stop> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_array(pointer, length, name)?;
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), length) })
}

/// Writes as many of `items` as fit, and returns how many.
pub fn fill<T>(slots: &mut [MaybeUninit<T>], items: impl Iterator<Item = T>) -> usize {
    slots.iter_mut().zip(items).fold(0, |count, (slot, item)| {
        slot.write(item);
        count + 1
    })
}

/// The body of a call that answers with a list. `write` fills the caller's array, and says how far.
pub unsafe fn list<T>(
    items: *mut T,
    capacity: usize,
    name: &str,
    count: *mut usize,
    write: impl FnOnce(&mut [MaybeUninit<T>]) -> Result<usize, Stop>,
) -> ForecaseStatus {
    guard(|| unsafe {
        let count = output(count, "count")?.write(0);
        *count = write(outputs(items, capacity, name)?)?;
        Ok(())
    })
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>, Stop> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| Stop::invalid(format_args!("`{name}` is not UTF-8")))
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Stop> {
    unsafe { optional_text(pointer, name) }?.ok_or_else(|| null(name))
}

/// Gives the caller a new handle, or null if it cannot be made.
pub unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T, Stop>) -> Result<(), Stop> {
    let out = unsafe { output(out, "out") }?.write(std::ptr::null_mut());
    *out = Box::into_raw(Box::new(make()?));
    Ok(())
}

pub unsafe fn destroy<T: ?Sized>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| {
            drop(unsafe { Box::from_raw(handle) });
            Ok(())
        });
    }
}
