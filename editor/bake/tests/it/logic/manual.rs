use roomsmith_project::logic::{
    Action, Argument, Behaviour, Blank, Clause, FUNCTIONS, GLOBALS, PROPERTIES, Trigger,
};

const MANUAL: &str = include_str!("../../../../../docs/rules.md");

/// For each kind, what its line must say.
fn lines_of<T: Clause>() -> impl Iterator<Item = Vec<String>> {
    T::all().into_iter().map(|mut clause| {
        let kind = clause.kind();
        let mut parts = vec![format!("| `{}` | {} |", kind.name, kind.description)];
        for (parameter, argument) in clause.arguments() {
            let (name, description) = (parameter.name, parameter.description);
            parts.push(match parameter.blank {
                Blank::Is(default) => format!("`{name}` = `{default}`: {description}"),
                _ => format!("`{name}`: {description}"),
            });
            if let Argument::Choice(choice) = argument {
                for index in 0..choice.labels().len() {
                    choice.choose(index);
                    parts.push(format!("`{}`", choice.spelling()));
                }
            }
        }
        parts
    })
}

#[test]
fn the_manual_has_a_true_line_for_everything() {
    let mut lines: Vec<_> = lines_of::<Behaviour>()
        .chain(lines_of::<Trigger>())
        .chain(lines_of::<Action>())
        .collect();
    lines.extend(
        FUNCTIONS
            .iter()
            .map(|function| vec![function.usage.into(), function.description.into()]),
    );
    lines.extend(
        PROPERTIES
            .iter()
            .map(|word| vec![word.name.into(), word.description.into()]),
    );
    lines.extend(
        GLOBALS
            .iter()
            .map(|word| vec![word.name.into(), word.description.into()]),
    );
    lines.retain(|parts: &Vec<String>| {
        !MANUAL
            .lines()
            .any(|line| parts.iter().all(|part| line.contains(part)))
    });
    assert_eq!(lines, Vec::<Vec<String>>::new());
}
