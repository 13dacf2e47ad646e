//! What the fuzz targets link as `gatecrash`: `covered/`, and settings that keep a run short.

// Under cargo-fuzz this is no dependency that cargo knows of. `build.rs` says where it is.
extern crate gatecrash_covered;

mod keep;

pub use gatecrash_covered::*;
pub use keep::keep_if_new;
pub use libfuzzer_sys::Corpus;

/// The body of a target that calls an agent.
pub fn run(target: engines::Target, bytes: &[u8]) -> Corpus {
    engines::fuzz(target, bytes);
    keep_if_new(bytes)
}

/// For a target that tests the suite's own code, which has coverage only if `build.rs` is off.
pub fn advise_full_coverage() {
    if cfg!(fuzzing) {
        eprintln!("gatecrash: this target is guided by coverage only with --no-cfg-fuzzing");
    }
}

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// cargo-fuzz links AddressSanitizer's runtime, which would spend time on checks of its own.
#[cfg(fuzzing)]
#[unsafe(no_mangle)]
extern "C" fn __asan_default_options() -> *const std::ffi::c_char {
    c"detect_stack_use_after_return=0:detect_leaks=0:malloc_context_size=0:poison_heap=0:\
      quarantine_size_mb=0:replace_intrin=0"
        .as_ptr()
}
