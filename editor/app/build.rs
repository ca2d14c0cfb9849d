//! `include_dir!` notices a changed file, but not a new one.

fn main() {
    for folder in ["../../docs", "../../sample-projects"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
