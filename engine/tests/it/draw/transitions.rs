use super::*;

static ROOMS: Sheet = sheet! {
    LETTERS;
    ["#rrr", "rrrr", "rrrr", "rrr#"],
    ["#bbb", "b#bb", "bbbb", "bbbb"],
};

fn moment(kind: TransitionKind, towards: Towards, progress: Ratio) -> Vec<String> {
    let [old, new] = [0, 1].map(|image| {
        let mut frame = frame(4, 4);
        frame.image(&Shared::Static(&ROOMS), ImageIndex(image), at(0, 0));
        frame
    });
    rows(Picture::between(
        &old,
        &new,
        Transition {
            kind,
            towards,
            ..Transition::CUT
        },
        progress,
    ))
}

#[test]
fn every_transition_goes_from_the_old_room_to_the_new() {
    use TransitionKind::*;
    for kind in [Fade, Wipe, Slide, Flip] {
        assert_eq!(
            moment(kind, Towards::Up, Ratio::ZERO),
            ["#rrr", "rrrr", "rrrr", "rrr#"]
        );
        assert_eq!(
            moment(kind, Towards::Up, Ratio::ONE),
            moment(Cut, Towards::Up, Ratio::ZERO)
        );
    }
    assert_eq!(
        moment(Cut, Towards::Up, Ratio::ZERO),
        ["#bbb", "b#bb", "bbbb", "bbbb"]
    );
}

#[test]
fn a_fade_passes_through_black() {
    assert_eq!(
        moment(TransitionKind::Fade, Towards::Left, ratio!(0.25)),
        ["????"; 4]
    );
    assert_eq!(
        moment(TransitionKind::Fade, Towards::Left, Ratio::HALF),
        ["...."; 4]
    );
}

#[test]
fn a_wipe_moves_only_its_edge() {
    assert_eq!(
        moment(TransitionKind::Wipe, Towards::Right, Ratio::HALF),
        ["#brr", "b#rr", "bbrr", "bbr#"]
    );
    assert_eq!(
        moment(TransitionKind::Wipe, Towards::Up, ratio!(0.25)),
        ["#rrr", "rrrr", "rrrr", "bbbb"]
    );
}

#[test]
fn a_slide_moves_both_rooms() {
    assert_eq!(
        moment(TransitionKind::Slide, Towards::Left, ratio!(0.25)),
        ["rrr#", "rrrb", "rrrb", "rr#b"]
    );
    assert_eq!(
        moment(TransitionKind::Slide, Towards::Down, ratio!(0.75)),
        ["b#bb", "bbbb", "bbbb", "#rrr"]
    );
}

#[test]
fn a_flip_narrows_the_old_room_and_widens_the_new() {
    assert_eq!(
        moment(TransitionKind::Flip, Towards::Left, ratio!(0.25)),
        [".rr.", ".rr.", ".rr.", ".r#."]
    );
    assert_eq!(
        moment(TransitionKind::Flip, Towards::Up, ratio!(0.75)),
        ["....", "b#bb", "bbbb", "...."]
    );
}
