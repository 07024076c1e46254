//! Tells primes from other numbers.

/// These witnesses make the Miller–Rabin test exact below 2^64.
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// No number from 2^64 up counts as a prime.
pub fn is_prime(number: i128) -> bool {
    let Ok(number @ 2..) = u64::try_from(number) else { return false };
    if let Some(&factor) = WITNESSES.iter().find(|&&prime| number % prime == 0) {
        return number == factor;
    }

    let twos = (number - 1).trailing_zeros();
    WITNESSES.iter().all(|&witness| {
        let first = power(witness, (number - 1) >> twos, number);
        let squares = std::iter::successors(Some(first), |&x| Some(multiply(x, x, number)));
        first == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base, modulus);
        }
        base = multiply(base, base, modulus);
        exponent /= 2;
    }
    result
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_trial_division() {
        for number in (-2..3000).chain(3_215_031_700..3_215_031_800) {
            let mut divisors = (2..).take_while(|divisor| divisor * divisor <= number);
            let is_prime = number > 1 && divisors.all(|divisor| number % divisor != 0);
            assert_eq!(super::is_prime(number), is_prime, "{number}");
        }
    }
}
