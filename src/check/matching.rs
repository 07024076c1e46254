//! Pairs off two lists whose items are equal only approximately.

use std::collections::VecDeque;

/// Whether each of `count` items on the left can have its own item on the right that it `fits`.
/// Items in the same position are paired first, so lists that are nearly aligned are quick.
pub fn is_perfect(count: usize, fits: impl Fn(usize, usize) -> bool) -> bool {
    let mut left_of: Vec<Option<usize>> = (0..count).map(|at| fits(at, at).then_some(at)).collect();
    let mut right_of = left_of.clone();
    (0..count).all(|start| {
        right_of[start].is_some() || augment(start, &mut left_of, &mut right_of, &fits)
    })
}

/// Finds `start` a partner, moving others along the shortest chain that frees one.
fn augment(
    start: usize,
    left_of: &mut [Option<usize>],
    right_of: &mut [Option<usize>],
    fits: &impl Fn(usize, usize) -> bool,
) -> bool {
    let count = left_of.len();
    let mut reached_from = std::collections::HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(left) = queue.pop_front() {
        // Nearest first, since both lists are sorted.
        let nearby = (0..count).flat_map(|step| {
            [left.checked_sub(step + 1), Some(left + step).filter(|&at| at < count)]
        });
        for right in nearby.flatten() {
            if reached_from.contains_key(&right) || !fits(left, right) {
                continue;
            }
            reached_from.insert(right, left);
            if let Some(holder) = left_of[right] {
                queue.push_back(holder);
                continue;
            }
            let mut freed = Some(right);
            while let Some(right) = freed {
                let left = reached_from[&right];
                left_of[right] = Some(left);
                freed = right_of[left].replace(right);
            }
            return true;
        }
    }
    false
}
