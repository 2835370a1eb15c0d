//! A table of whole numbers as a short word of base64.
//!
//! The numbers go column by column, each as its difference from the one above: 0, -1, 1, -2 … become
//! 0, 1, 2, 3 …, in LEB128. That is deflated, so a column that is steady or periodic costs next to nothing.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use num_bigint::{BigInt, BigUint, Sign};

/// These three bound what a few bytes can unpack to. A chart has about half as many rows, and a
/// number of 1,000 digits takes 475 bytes.
const MOST_ROWS: usize = 4_096;
const MOST_BYTES_IN_NUMBER: usize = 475;
const MOST_BYTES: u64 = 1 << 20;

/// Set in each byte of a number but its last.
const CONTINUES: u8 = 0x80;

pub(super) fn pack<const WIDTH: usize>(rows: &[[BigUint; WIDTH]]) -> String {
    let mut bytes = Vec::new();
    for column in 0..WIDTH {
        let mut above = BigInt::ZERO;
        for row in rows {
            let number = BigInt::from(row[column].clone());
            write_difference(&number - above, &mut bytes);
            above = number;
        }
    }
    let mut deflated = Vec::new();
    // Reading from memory cannot fail.
    DeflateEncoder::new(bytes.as_slice(), Compression::best())
        .read_to_end(&mut deflated)
        .ok();
    STANDARD_NO_PAD.encode(deflated)
}

/// `None` if the word is damaged, or holds more than a chart could.
pub(super) fn unpack<const WIDTH: usize>(word: &str) -> Option<Vec<[BigUint; WIDTH]>> {
    let deflated = STANDARD_NO_PAD.decode(word).ok()?;
    let mut bytes = Vec::new();
    let mut decoder = DeflateDecoder::new(deflated.as_slice()).take(MOST_BYTES);
    decoder.read_to_end(&mut bytes).ok()?;
    let numbers = Vec::from_iter(bytes.split_inclusive(|byte| byte & CONTINUES == 0));
    let height = numbers.len() / WIDTH;
    if decoder.limit() == 0 || numbers.len() % WIDTH != 0 || !(1..=MOST_ROWS).contains(&height) {
        return None;
    }
    let mut rows = vec![[BigUint::ZERO; WIDTH]; height];
    for (column, differences) in numbers.chunks(height).enumerate() {
        let mut number = BigInt::ZERO;
        for (row, difference) in rows.iter_mut().zip(differences) {
            number += read_difference(difference)?;
            row[column] = number.to_biguint()?;
        }
    }
    Some(rows)
}

fn write_difference(difference: BigInt, bytes: &mut Vec<u8>) {
    let (sign, magnitude) = difference.into_parts();
    let folded = magnitude * 2u8 - u8::from(sign == Sign::Minus);
    let digits = folded.to_radix_le(128);
    if let Some((last, earlier)) = digits.split_last() {
        bytes.extend(earlier.iter().map(|digit| digit | CONTINUES));
        bytes.push(*last);
    }
}

fn read_difference(bytes: &[u8]) -> Option<BigInt> {
    if bytes.len() > MOST_BYTES_IN_NUMBER || bytes.last()? & CONTINUES != 0 {
        return None;
    }
    let digits = Vec::from_iter(bytes.iter().map(|byte| byte & !CONTINUES));
    let folded = BigUint::from_radix_le(&digits, 128)?;
    let sign = if folded.bit(0) {
        Sign::Minus
    } else {
        Sign::Plus
    };
    Some(BigInt::from_biguint(sign, (folded + 1u8) / 2u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_any_width_come_back() {
        let longest = BigUint::from(10u8).pow(1_000) - 1u8;
        let rows = [
            [BigUint::ZERO, longest.clone()],
            [64u8.into(), 63u8.into()],
            [longest, 128u8.into()],
        ];
        assert_eq!(unpack(&pack(&rows)).unwrap(), rows);
    }

    #[test]
    fn a_word_that_is_cut_short_or_holds_too_much_is_refused() {
        let squares = Vec::from_iter((0..100u32).map(|n| [n.into(), (n * n).into()]));
        let word = pack(&squares);
        for length in 0..word.len() - 2 {
            assert_eq!(unpack::<2>(&word[..length]), None, "{length}");
        }
        assert_eq!(unpack::<3>(&word), None);
        assert_eq!(unpack::<1>(&pack(&vec![[BigUint::ZERO]; 4_097])), None);
        assert_eq!(unpack::<1>(&pack(&[[BigUint::from(1u8) << 4_000]])), None);
    }
}
