//! The build script. It tells the engine whether the build is optimised, since inlining the whole engine in an
//! unoptimised build would need megabytes of stack.

fn main() {
    println!("cargo::rerun-if-changed=src/solve/engine/build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
