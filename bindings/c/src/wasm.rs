//! Memory for JavaScript to put arguments in, since it has none of its own that the module can read.

use std::alloc::{Layout, alloc, dealloc};

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<f64>()).ok()
}

/// Null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn forecase_allocate(size: usize) -> *mut u8 {
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// Frees what `forecase_allocate` gave for the same size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_deallocate(memory: *mut u8, size: usize) {
    if let Some(layout) = layout(size) {
        unsafe { dealloc(memory, layout) }
    }
}
