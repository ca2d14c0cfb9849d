//! `include_dir!` notices a changed file, but not a new one.

fn main() {
    for folder in ["../../codegen-templates", "../../engine/src"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
