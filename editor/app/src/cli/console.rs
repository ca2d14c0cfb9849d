//! On Windows, a program that opens no console has nowhere to print until it joins one.

#![allow(unsafe_code, reason = "the standard library cannot join a console")]

use std::{
    io,
    os::windows::io::{AsRawHandle, RawHandle},
};

const PARENT_PROCESS: u32 = u32::MAX;
const NO_FILE: u32 = 0;
const INPUT: i32 = -10;
const OUTPUT: i32 = -11;
const ERROR: i32 = -12;

#[link(name = "kernel32")]
// SAFETY: these are the signatures that Windows documents, and none of them reads through a pointer.
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn GetFileType(handle: RawHandle) -> u32;
    safe fn SetStdHandle(stream: i32, handle: RawHandle) -> i32;
}

/// Joins the console that the program was started from, if there is one.
pub fn join() {
    let streams = [
        (INPUT, io::stdin().as_raw_handle()),
        (OUTPUT, io::stdout().as_raw_handle()),
        (ERROR, io::stderr().as_raw_handle()),
    ];
    let is_open = |&(_, handle): &(i32, RawHandle)| GetFileType(handle) != NO_FILE;
    let given: Vec<_> = streams.into_iter().filter(is_open).collect();
    if AttachConsole(PARENT_PROCESS) != 0 {
        // Joining may replace all three, also one that the shell has sent to a file or a pipe.
        for (stream, handle) in given {
            SetStdHandle(stream, handle);
        }
    }
}
