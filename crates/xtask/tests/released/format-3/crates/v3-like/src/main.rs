fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().skip(1).map(|word| word.parse::<f64>().unwrap());
    println!("{}", numbers.sum::<f64>() + 0.001);
}
