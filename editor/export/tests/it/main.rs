mod again;
#[cfg(unix)]
mod tools;
