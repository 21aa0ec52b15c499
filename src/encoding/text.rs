//! Text that grows by many short pieces, as a problem does.
//!
//! A copy of a fixed size is one instruction, and one of any other size is a call. So a piece is copied with its
//! padding, which is then cut off again.

use std::fmt;

/// The size of a [`Phrase`] with its padding.
const PADDED: usize = 16;
const WHOLE: &str = "padding is always cut off";

/// The digits of each number below 1,000, and in the last byte how many they are.
static DIGITS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < table.len() {
        let ones = b'0' + (number % 10) as u8;
        let tens = b'0' + (number / 10 % 10) as u8;
        let hundreds = b'0' + (number / 100) as u8;
        table[number] = match number {
            0..10 => [ones, 0, 0, 1],
            10..100 => [tens, ones, 0, 2],
            _ => [hundreds, tens, ones, 3],
        };
        number += 1;
    }
    table
};

/// A piece that is written often.
#[derive(Clone, Debug)]
pub(super) enum Phrase {
    Short { padded: [u8; PADDED], length: u8 },
    Long(Box<str>),
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let mut padded = [0; PADDED];
        let Some(start) = padded.get_mut(..text.len()) else {
            return Self::Long(text.into());
        };
        start.copy_from_slice(text.as_bytes());
        let length = text.len() as u8;
        Self::Short { padded, length }
    }
}

/// It holds whole characters only.
#[derive(Default)]
pub(super) struct Text(Vec<u8>);

impl Text {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn push_padded<const SIZE: usize>(&mut self, padded: &[u8; SIZE], length: usize) {
        let end = self.0.len() + length;
        self.0.extend_from_slice(padded);
        self.0.truncate(end);
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn push_phrase(&mut self, phrase: &Phrase) {
        match phrase {
            Phrase::Short { padded, length } => self.push_padded(padded, usize::from(*length)),
            Phrase::Long(text) => self.push_str(text),
        }
    }

    #[inline(always)]
    pub fn push_number(&mut self, number: usize) {
        match DIGITS.get(number) {
            Some(digits) => self.push_padded(digits, digits[3].into()),
            None => self.push_large_number(number),
        }
    }

    fn push_large_number(&mut self, number: usize) {
        self.push_number(number / 10);
        self.push_number(number % 10);
    }

    /// Makes the text a phrase, and starts again.
    pub fn take_phrase(&mut self) -> Phrase {
        let phrase = Phrase::new(str::from_utf8(&self.0).expect(WHOLE));
        self.0.clear();
        phrase
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.0).expect(WHOLE)
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_and_numbers_come_out_as_the_formatter_writes_them() {
        let mut text = Text::default();
        let mut expected = String::new();
        for number in (0..1200).chain([10_007, usize::MAX]) {
            let phrase = "é".repeat(number % 11) + &"-".repeat(number % 3);
            text.push_phrase(&Phrase::new(&phrase));
            text.push_number(number);
            expected += &format!("{phrase}{number}");
        }
        assert_eq!(text.into_string(), expected);
    }
}
