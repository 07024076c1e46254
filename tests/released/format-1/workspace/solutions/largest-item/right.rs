use gavel::Solver;

pub struct Right;

impl Solver for Right {
    type Input = Vec<i32>;
    type Output = i32;

    fn solve(nums: Self::Input) -> i32 {
        nums.into_iter().max().unwrap()
    }
}
