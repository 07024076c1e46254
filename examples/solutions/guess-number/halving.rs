//! Each guess rules out half of what is left, and 2¹⁰ > 1000.

fn main() {
    let (mut low, mut high) = (1_u32, 1000);
    let mut replies = std::io::stdin().lines();
    loop {
        let guess = low.midpoint(high);
        println!("{guess}");
        match replies.next().and_then(Result::ok).as_deref() {
            Some("higher") => low = guess + 1,
            Some("lower") => high = guess - 1,
            _ => return,
        }
    }
}
