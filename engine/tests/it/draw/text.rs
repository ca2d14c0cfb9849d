use super::*;

static BARS: Sheet = sheet! { LETTERS; ["#"], ["rr"], ["."] };

/// `i` is one white pixel, `m` two red ones, and a space one clear one.
fn style(align: Align, width: u16) -> TextStyle {
    let glyphs = [(' ', 2, 1), ('i', 0, 1), ('m', 1, 2)].map(|(character, image, advance)| Glyph {
        character,
        image: ImageIndex(image),
        advance,
    });
    let font = Font {
        sheet: Shared::Static(&BARS),
        glyphs: keep_all(glyphs),
        line_height: 1,
    };
    TextStyle {
        font: Some(keep(font)),
        align,
        width,
        ..TextStyle::DEFAULT
    }
}

fn drawn(text: &str, style: &TextStyle) -> Frame {
    let size = style.measure(text);
    let mut frame = frame(size.width, size.height);
    frame.text(text, style, at(0, 0));
    frame
}

#[test]
fn lines_are_aligned_within_the_longest_or_within_the_width() {
    assert_shows(
        &drawn("i\nmim", &style(Align::Left, 0)),
        &["#....", "rr#rr"],
    );
    assert_shows(
        &drawn("i\nmim", &style(Align::Center, 0)),
        &["..#..", "rr#rr"],
    );
    assert_shows(
        &drawn("i\r\nmim", &style(Align::Right, 6)),
        &[".....#", ".rr#rr"],
    );
}

#[test]
fn text_wraps_between_words_and_within_one_that_is_too_long() {
    let lines = |text, width| {
        style(Align::Left, width)
            .lines(text)
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(lines("ii m  im i", 5), ["ii m", "im i"]);
    assert_eq!(lines("i mmmm\n\n i", 5), ["i", "mm", "mm", "", " i"]);
    assert_eq!(lines("mm", 1), ["m", "m"]);
}

#[test]
fn the_colour_multiplies_that_of_the_font() {
    assert_shows(
        &drawn(
            "im",
            &TextStyle {
                color: BLUE,
                ..style(Align::Left, 0)
            },
        ),
        &["b.."],
    );
}

#[test]
fn text_scales_about_its_pivot() {
    let mut frame = frame(7, 2);
    let placement = Placement {
        scale: Ratio2::new(ratio!(2), ratio!(2)),
        pivot: Vec2::px(1, 0),
        ..at(3, 0)
    };
    frame.text("im", &style(Align::Left, 0), placement);
    assert_shows(&frame, &[".##rrrr", ".##rrrr"]);
}

#[test]
fn the_built_in_font_writes_spanish() {
    let expected = [
        "......................",
        "........#.#...........",
        "..###..#.#........###.",
        ".#...#...........#...#",
        ".#...#.###...##......#",
        ".#####.#..#.#..#...##.",
        ".#...#.#..#.#..#...#..",
        ".#...#.#..#.#..#......",
        ".#...#.#..#..##....#..",
    ];
    let mut frame = frame(22, 9);
    frame.text("Año?", &TextStyle::DEFAULT, at(1, 0));
    assert_shows(&frame, &expected);
}

#[test]
fn each_letter_of_latin_1_has_a_picture_of_its_own() {
    let mut seen = std::collections::HashMap::new();
    for character in (' '..='~').chain('¡'..='ÿ') {
        assert!(Font::built_in().has(character), "{character}");
        let picture = rows(Picture::of(&drawn(
            &character.to_string(),
            &TextStyle::DEFAULT,
        )));
        assert_eq!(seen.insert(picture, character), None, "{character}");
    }
}

#[test]
fn a_letter_that_the_font_lacks_is_a_question_mark() {
    let hash = |text| Picture::of(&drawn(text, &TextStyle::DEFAULT)).hash();
    assert_eq!(hash("タ"), hash("?"));
}
