//! make-a-square as a program: three rows in, `true` or `false` out.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let cells: Vec<char> = text.split_whitespace().flat_map(str::chars).collect();
    let black =
        |corner: usize| [0, 1, 3, 4].iter().filter(|&step| cells[corner + step] == 'B').count();
    println!("{}", [0, 1, 3, 4].into_iter().any(|corner| black(corner) != 2));
}
