use std::fmt;

/// Figures beside their targets, printed as Markdown.
pub struct Table {
    title: &'static str,
    rows: Vec<[String; 5]>,
}

/// What a figure should be, and whether it is.
pub struct Target(String, bool);

impl Target {
    pub fn new(text: &str, met: bool) -> Self {
        Self(text.to_owned(), met)
    }

    /// With a second condition.
    pub fn and(self, text: &str, met: bool) -> Self {
        Self(format!("{}, {text}", self.0), self.1 && met)
    }

    pub fn at_most(figure: u64, limit: u64) -> Self {
        Self(format!("≤ {}", grouped(limit)), figure <= limit)
    }

    pub fn faster(ours: u64, theirs: u64, times: u64) -> Self {
        Self(
            format!("≥ {times}× faster: {}", ratio(theirs, ours)),
            theirs >= ours * times,
        )
    }

    /// Of a large input's cost against a small one's.
    pub fn within(large: u64, small: u64, times: u64) -> Self {
        Self(
            format!("≤ {times}×: {}", ratio(large, small)),
            large <= small * times,
        )
    }
}

impl Table {
    pub fn new(title: &'static str, unit: &str) -> Self {
        Self {
            title,
            rows: vec![["Work", unit, "Beside it", "Target", ""].map(String::from)],
        }
    }

    pub fn row(&mut self, work: &str, ours: String, beside: &str, target: Option<Target>) {
        let (target, verdict) = target.map_or_else(Default::default, |Target(text, met)| {
            (text, if met { "met" } else { "MISSED" })
        });
        self.rows.push([
            work.to_owned(),
            ours,
            beside.to_owned(),
            target,
            verdict.to_owned(),
        ]);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [usize; 5] = std::array::from_fn(|column| {
            self.rows
                .iter()
                .map(|row| row[column].chars().count())
                .fold(3, usize::max)
        });
        let mut rule = widths.map(|width| "-".repeat(width));
        rule[1].replace_range(widths[1] - 1.., ":");
        writeln!(f, "### {}\n", self.title)?;
        for [work, ours, beside, target, verdict] in
            self.rows[..1].iter().chain([&rule]).chain(&self.rows[1..])
        {
            let [a, b, c, d, e] = widths;
            writeln!(
                f,
                "| {work:a$} | {ours:>b$} | {beside:c$} | {target:d$} | {verdict:e$} |"
            )?;
        }
        Ok(())
    }
}

/// With a comma between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn ratio(larger: u64, smaller: u64) -> String {
    format!("{:.1}×", larger as f64 / smaller as f64)
}

pub fn duration(nanoseconds: u64) -> String {
    format!("{:.1?}", std::time::Duration::from_nanos(nanoseconds))
}
