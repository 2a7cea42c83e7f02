//! Compiles QuickJS from the sources that `Cargo.toml` pins, as part of `c/engine.c`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The bytes of the module depend on the compiler's version.
const CLANG: &str = "clang-14";

/// What QuickJS has no option for, as text to find in `quickjs.c` and text to put in its place. `c/hooks.h` defines
/// the names in capitals. The build fails if a version of QuickJS lacks one of these texts.
const EDITS: &[(&str, &str)] = &[
    // A script could catch these three, and a spent limit must end the run.
    ("sp = js_get_stack_pointer() - alloca_size;", "sp = CHECKED_STACK(js_get_stack_pointer(), alloca_size);"),
    ("JS_ThrowInternalError(ctx, \"out of memory\");", "OUT_OF_MEMORY();"),
    ("JS_ThrowInternalError(ctx, \"string too long\");", "OUT_OF_MEMORY();"),
    // So that a timeout has a line, a jump saves its place before it polls, and every statement records its line.
    ("if (unlikely(js_poll_interrupts(ctx)))", "if (POLL_AT_JUMP(ctx, sf, pc))"),
    ("switch(tok = s->token.val) {\n    case '{':", "emit_source_loc(s); switch(tok = s->token.val) {\n    case '{':"),
];

fn main() {
    let out = PathBuf::from(env::var("OUT_DIR").unwrap());
    let sources = pinned_sources();
    let mut engine = fs::read_to_string(sources.join("quickjs/quickjs.c")).unwrap();
    for (old, new) in EDITS {
        assert!(engine.contains(old), "this version of quickjs.c has no `{old}`: update EDITS in build.rs");
        engine = engine.replace(old, new);
    }
    fs::write(out.join("edited-quickjs.c"), engine).unwrap();

    compile(Path::new("c/engine.c"), &sources, &out);
    for file in ["quickjs/libregexp.c", "quickjs/libunicode.c", "quickjs/dtoa.c", "wasm-shim/shim.c"] {
        compile(&sources.join(file), &sources, &out);
    }
    println!("cargo::rustc-link-arg={}", sources.join("vendor/wasi-libc/lib/libc.a").display());
    println!("cargo::rustc-env=QUICKJS_SOURCES={}", sources.display());
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-changed=Cargo.lock");
}

fn pinned_sources() -> PathBuf {
    let metadata = run(Command::new(env::var("CARGO").unwrap()).args(["metadata", "--locked", "--format-version=1"]));
    let manifest = metadata.split('"').find(|text| text.contains("rquickjs-sys-") && text.ends_with("Cargo.toml"));
    Path::new(manifest.expect("Cargo.toml names rquickjs-sys")).parent().unwrap().to_owned()
}

fn compile(file: &Path, sources: &Path, out: &Path) {
    let object = out.join(file.file_name().unwrap()).with_extension("o");
    let mut clang = Command::new(CLANG);
    clang.args(["--target=wasm32-unknown-unknown", "-O2", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext"]);
    // EMSCRIPTEN selects the parts of QuickJS that need no threads and no operating system.
    clang.args(["-DNDEBUG", "-D_GNU_SOURCE", "-DEMSCRIPTEN", "-DFE_DOWNWARD=0", "-DFE_UPWARD=0"]);
    clang.args(["-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types"]);
    for folder in ["vendor/wasi-libc/include", "wasm-shim/include"] {
        clang.arg("-isystem").arg(sources.join(folder));
    }
    clang.arg("-I").arg(sources.join("quickjs")).arg("-I").arg(out).args(["-include", "c/hooks.h"]);
    run(clang.arg("-c").arg(file).arg("-o").arg(&object));
    println!("cargo::rustc-link-arg={}", object.display());
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{:?} did not start: {error}", command.get_program()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
