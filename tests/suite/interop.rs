//! minicpp's objects beside g++'s, and its layouts beside clang's.

use std::collections::BTreeSet;

use object::{Object, ObjectSymbol};

use crate::support::{Folder, ROOT, has_tool};

/// Builds one half of the program with g++ and the other with minicpp.
fn check_halves(ours: &str, theirs: &str) {
    if !has_tool("g++") {
        return;
    }
    let (folder, sources) = (Folder::with(&[]), format!("{ROOT}/tests/interop"));
    let expected = include_str!("../interop/expected.stdout");
    folder
        .run(&format!("g++ -c '{sources}/{theirs}' -o theirs.o"))
        .succeeds();
    for level in ["-O0", "-O2"] {
        folder
            .run(&format!(
                "minicpp build {level} '{sources}/{ours}' theirs.o -o both && ./both"
            ))
            .prints(expected);
    }
}

#[test]
fn minicpp_derives_from_classes_that_gxx_built() {
    check_halves("client.cpp", "library.cpp");
}

#[test]
fn gxx_derives_from_classes_that_minicpp_built() {
    check_halves("library.cpp", "client.cpp");
}

#[test]
fn symbols_are_named_as_gxx_names_them() {
    if !has_tool("g++") {
        return;
    }
    let folder = Folder::with(&[("symbols.cpp", include_str!("../interop/symbols.cpp"))]);
    // Nothing elsewhere names the smaller thunks from which g++ builds covariant ones, or an inline constructor.
    let is_incidental = |name: &str| {
        ["DW.ref", "_ZTch0_", "_ZN7CounterC2"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let exported = |compiler: &str| -> BTreeSet<String> {
        folder
            .run(&format!("{compiler} -w -O0 -c symbols.cpp"))
            .succeeds();
        let bytes = std::fs::read(folder.path("symbols.o")).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        let symbols = file
            .symbols()
            .filter(|symbol| symbol.is_global() && !symbol.is_undefined());
        symbols
            .map(|symbol| symbol.name().unwrap().to_string())
            .filter(|name| !is_incidental(name))
            .collect()
    };
    let (ours, theirs) = (exported("minicpp"), exported("g++"));
    assert!(theirs.len() > 50);
    assert_eq!(
        theirs.difference(&ours).collect::<Vec<_>>(),
        [""; 0],
        "minicpp exports {ours:#?}"
    );
}

#[test]
fn random_hierarchies_agree_with_clang() {
    if has_tool("clang++") && has_tool("python3") {
        let script =
            format!("python3 -B '{ROOT}/tests/tools/compare_hierarchies.py' minicpp 72 76");
        Folder::with(&[])
            .run(&script)
            .prints("5 of 5 hierarchies agree with clang\n");
    }
}
