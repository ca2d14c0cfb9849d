//! Where the levels lie in the world view.

use std::collections::BTreeMap;

use roomsmith_project::Xy;

use super::schema::{Level, World};

/// Between worlds, and between the depths of one, so that their levels are not neighbours.
const GAP: i64 = 256;

/// Every level, in the project's order, with its top left corner. The first world's levels of depth
/// 0 start at 0, 0; each other depth and world lies below the last.
pub(super) fn lay_out(worlds: Vec<World>) -> Vec<(Level, Xy<i32>)> {
    let mut placed = Vec::new();
    let mut sheets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (number, world) in worlds.into_iter().enumerate() {
        let mut next = Xy::<i64>::default();
        for level in world.levels {
            let mut corner = next;
            match world.world_layout.as_deref() {
                Some("LinearHorizontal") => next.x += i64::from(level.px_wid),
                Some("LinearVertical") => next.y += i64::from(level.px_hei),
                _ => corner = Xy::new(level.world_x, level.world_y).map(i64::from),
            }
            let sheet = (number, level.world_depth != 0, level.world_depth);
            sheets.entry(sheet).or_default().push(placed.len());
            placed.push((level, corner));
        }
    }
    let mut top = 0;
    for members in sheets.into_values() {
        let corners = members.iter().map(|&index| placed[index].1);
        let least = corners
            .reduce(|a, b| a.zip(b, i64::min))
            .unwrap_or_default();
        let shift = Xy::new(0, top) - least;
        for index in members {
            let (level, corner) = &mut placed[index];
            *corner = *corner + shift;
            top = top.max(corner.y + i64::from(level.px_hei) + GAP);
        }
    }
    let narrowed = |corner: Xy<i64>| corner.map(|part| i32::try_from(part).unwrap_or(i32::MAX));
    placed
        .into_iter()
        .map(|(level, corner)| (level, narrowed(corner)))
        .collect()
}
