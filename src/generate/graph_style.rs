//! The shapes that a drawn graph can have.

/// What a graph is built around.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Skeleton {
    Path,
    Star,
    /// A path, with the other half of the vertices hanging from it.
    Caterpillar,
    Binary,
    /// Each vertex hangs from one of the few before it.
    Deep,
    /// Each vertex hangs from any before it.
    Shallow,
    /// Layers of two vertices, each joined to both of the next. It has exponentially many paths.
    Ladder,
    /// Every edge there can be, among as few vertices as the edges need.
    Dense,
    /// Nothing but edges between any two vertices.
    Scattered,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct GraphStyle {
    pub skeleton: Skeleton,
    /// Whether the labels, the edges and their ends are in no order.
    pub is_shuffled: bool,
    /// Whether an edge names the later of its vertices first.
    pub is_flipped: bool,
    /// Whether the skeleton's edges are listed from the last to the first.
    pub is_reversed: bool,
    /// Whether it has no directed cycle, even if it may.
    pub is_acyclic: bool,
}

impl GraphStyle {
    pub const TYPICAL: Self =
        Self { is_shuffled: true, is_acyclic: false, ..Self::plain(Skeleton::Scattered) };

    /// The styles that make most algorithms work hardest.
    pub const HARD: [Self; 10] = [
        Self::plain(Skeleton::Path),
        Self::plain(Skeleton::Path).flipped(),
        Self { is_reversed: true, ..Self::plain(Skeleton::Path) },
        Self::plain(Skeleton::Star),
        Self::plain(Skeleton::Star).flipped(),
        Self::plain(Skeleton::Ladder),
        Self::plain(Skeleton::Ladder).flipped(),
        Self::plain(Skeleton::Caterpillar),
        Self::plain(Skeleton::Dense),
        Self { is_acyclic: false, ..Self::plain(Skeleton::Dense) },
    ];

    const fn plain(skeleton: Skeleton) -> Self {
        Self {
            skeleton,
            is_shuffled: false,
            is_flipped: false,
            is_reversed: false,
            is_acyclic: true,
        }
    }

    const fn flipped(self) -> Self {
        Self { is_flipped: true, ..self }
    }

    /// Any style. `pick` gives a number below the one that it is given.
    pub fn any(mut pick: impl FnMut(usize) -> usize) -> Self {
        use Skeleton::{Binary, Caterpillar, Deep, Dense, Ladder, Path, Scattered, Shallow, Star};
        const SKELETONS: [Skeleton; 14] = [
            Path,
            Star,
            Caterpillar,
            Binary,
            Deep,
            Deep,
            Shallow,
            Shallow,
            Ladder,
            Dense,
            Scattered,
            Scattered,
            Scattered,
            Scattered,
        ];
        Self {
            skeleton: SKELETONS[pick(SKELETONS.len())],
            is_shuffled: pick(4) > 0,
            is_flipped: pick(2) == 0,
            is_reversed: pick(2) == 0,
            is_acyclic: pick(3) == 0,
        }
    }
}
