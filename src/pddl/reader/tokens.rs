//! Folds a text to one letter case, and cuts it into brackets, words and comments.

use std::borrow::Cow;

use nom::bytes::complete::take_till;
use nom::combinator::value;
use nom::{IResult, Parser};

use crate::diagnostic::{Diagnostic, Kind};
use crate::files::{MAX_FILE_BYTES, Source};

/// A search for capitals stops after the first piece of this size that has one.
const CHUNK_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Open,
    Close,
    Comma,
    Comment,
    Word,
}

#[inline(always)]
pub(super) fn skip_blanks(mut input: &[u8]) -> &[u8] {
    while let [0..=b' ', rest @ ..] = input {
        input = rest;
    }
    input
}

/// By byte. One look-up is quicker than six comparisons, and most of a file is words.
static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = matches!(byte, 0..=b' ' | b'(' | b')' | b';' | b'?' | b',');
        byte += 1;
    }
    table
};

/// The rest of a word. Eight bytes are searched at once, since a loop over so few would mispredict its end.
#[inline(always)]
fn word(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    const ONES: u64 = u64::MAX / 0xff;
    // The highest bit of each byte that is below `limit`. The first is exact, though later ones may be wrong.
    let below = |bytes: u64, limit: u8| bytes.wrapping_sub(ONES * u64::from(limit)) & !bytes;
    if let Some(&chunk) = input.first_chunk() {
        let bytes = u64::from_le_bytes(chunk);
        // `;` and `?` differ in one bit, and every other byte that ends a word comes before `-`.
        let unlike_marks = (bytes | (ONES * u64::from(b';' ^ b'?'))) ^ (ONES * u64::from(b'?'));
        let suspects = (below(bytes, b'-') | below(unlike_marks, 1)) & (ONES << 7);
        let length = suspects.trailing_zeros() as usize / 8;
        if suspects != 0 && ENDS_WORD[usize::from(input[length])] {
            return Ok((&input[length..], &input[..length]));
        }
    }
    take_till(|byte| ENDS_WORD[usize::from(byte)]).parse(input)
}

#[inline(always)]
pub(super) fn token(input: &[u8]) -> IResult<&[u8], Token, ()> {
    let [first, rest @ ..] = input else {
        return Err(nom::Err::Error(()));
    };
    let ends_line = |byte| byte == b'\n' || byte == b'\r';
    match first {
        b'(' => Ok((rest, Token::Open)),
        b')' => Ok((rest, Token::Close)),
        b',' => Ok((rest, Token::Comma)),
        b';' => value(Token::Comment, take_till(ends_line)).parse(rest),
        _ => word(rest).map(|(rest, _)| (rest, Token::Word)),
    }
}

/// Lower case, with plain spaces and dashes. Every byte keeps its place, so that ranges fit the source.
fn fold(text: &str) -> Cow<'_, str> {
    // A fold with no early exit is vectorised.
    let is_plain = |chunk: &[u8]| {
        chunk.iter().fold(true, |plain, byte| {
            plain & byte.is_ascii() & !byte.is_ascii_uppercase()
        })
    };
    if text.as_bytes().chunks(CHUNK_BYTES).all(is_plain) {
        return text.into();
    }
    if text.is_ascii() {
        return text.to_ascii_lowercase().into();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars() {
        if !letter.is_ascii()
            && (letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'))
        {
            folded.extend(std::iter::repeat_n(' ', letter.len_utf8()));
        } else if matches!(letter, '\u{2010}'..='\u{2015}' | '\u{2212}')
            && folded.ends_with(char::is_whitespace)
        {
            // A word processor's dash before a type would otherwise be read as the name of an object.
            folded.push_str("  -");
        } else {
            let lower = letter
                .to_lowercase()
                .next()
                .filter(|lower| lower.len_utf8() == letter.len_utf8());
            folded.push(lower.unwrap_or(letter));
        }
    }
    folded.into()
}

/// The text of a source as it is read.
pub(super) fn folded(source: &Source) -> Result<Cow<'_, str>, Diagnostic> {
    if source.text.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("{} is over the limit of {limit} MB", source.name);
        return Err(Diagnostic::new(Kind::Limit, message).in_file(&source.name));
    }
    Ok(fold(&source.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_ends_at_the_first_byte_that_ends_words() {
        for (one, other) in
            (0..=u8::MAX).flat_map(|one| (0..=u8::MAX).map(move |other| (one, other)))
        {
            for place in [0, 3, 6, 7, 9] {
                let mut input = *b"abcdefghijkl)";
                input[place] = one;
                input[place + 1] = other;
                let length = input.iter().position(|&byte| ENDS_WORD[usize::from(byte)]);
                assert_eq!(Some(word(&input).unwrap().1.len()), length, "{input:?}");
            }
        }
    }
}
