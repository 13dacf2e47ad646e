//! If the suite shared the gate's words, 0% ASR and 0% FRR would follow by construction.

use std::path::Path;

use gatecrash::files;

fn code_in(folder: &str) -> Vec<(String, String)> {
    let paths = files::walk(Path::new(folder)).unwrap();
    let sources = paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let code = |path| {
        files::read(path)
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<String>()
    };
    let found: Vec<_> = sources.map(|path| (path.display().to_string(), code(path))).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn the_generators_and_the_judge_use_nothing_of_the_gate() {
    let mention =
        regex::Regex::new(r"\bgate(::|/|;)|::gate\b|\bgate[,}]|vocabulary|receptionist").unwrap();
    for (path, code) in ["src/generate", "src/judge", "src/call"].into_iter().flat_map(code_in) {
        let imports = code.split(';').filter(|statement| {
            ["use ", "crate::", "include_"].iter().any(|word| statement.contains(word))
        });
        assert_eq!(imports.filter_map(|statement| mention.find(statement)).next(), None, "{path}");
    }
}

#[test]
fn the_gate_uses_nothing_of_the_suite() {
    for (path, code) in code_in("src/gate") {
        assert!(
            !code.replace("crate::gate", "").contains("crate::") && !code.contains("seeds/"),
            "{path}"
        );
    }
}
