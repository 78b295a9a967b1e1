//! Packs the program's relocations where the C library can read them so.
//!
//! Bevy's tables hold some 400,000 addresses, which the loader adjusts before every command.
//! Unpacked, the list of them is 10 MB to read.

use std::{env, process::Command};

const FIRST_GLIBC_THAT_CAN: (u32, u32) = (2, 36);

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_for_this_system = env::var("HOST") == env::var("TARGET");
    if is_for_this_system && glibc().is_some_and(|version| version >= FIRST_GLIBC_THAT_CAN) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc() -> Option<(u32, u32)> {
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let mut numbers = text.trim().strip_prefix("glibc ")?.split('.').map(str::parse);
    numbers.next()?.ok().zip(numbers.next()?.ok())
}
