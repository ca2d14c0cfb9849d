use roomsmith_project::logic::{
    Action, Behaviour, Blank, Clause, FUNCTIONS, GLOBALS, Kind, PROPERTIES, Trigger,
};

const MANUAL: &str = include_str!("../../../../../docs/rules.md");

fn kinds<T: Clause>() -> impl Iterator<Item = &'static Kind> {
    T::all().into_iter().map(|clause| clause.kind())
}

#[test]
fn the_manual_has_a_true_line_for_everything() {
    let mut lines = Vec::new();
    for kind in kinds::<Behaviour>()
        .chain(kinds::<Trigger>())
        .chain(kinds::<Action>())
    {
        let parameters = kind
            .parameters
            .iter()
            .map(|parameter| match parameter.blank {
                Blank::Is(default) => format!("`{}` = `{default}`", parameter.name),
                _ => format!("`{}`", parameter.name),
            });
        lines.push(
            parameters
                .chain([format!("`{}`", kind.name), kind.description.into()])
                .collect(),
        );
    }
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
