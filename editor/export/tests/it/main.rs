#[cfg(unix)]
mod tools;
