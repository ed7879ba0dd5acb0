//! Rebuilds when a bundled file is added or changed, which `include_dir` cannot see by itself.

fn main() {
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=samples");
}
