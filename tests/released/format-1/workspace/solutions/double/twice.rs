use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    println!("{}", 2 * tokens.next().unwrap().parse::<i32>().unwrap());
}
