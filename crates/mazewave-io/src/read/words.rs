//! The words and brackets of a matrix.

use std::ops::Range;

use super::{costs, lines::Line};
use crate::Error;

pub fn is_delimiter(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// Where a list opens in this line, after any `maze =` or `np.array(`.
pub fn list_start(text: &[u8]) -> Option<usize> {
    let opens_list = |&at: &usize| {
        let before = text[..at].trim_ascii_end().last();
        let after = text[at + 1..].trim_ascii_start().first();
        before.is_none_or(|byte| b"=(:".contains(byte))
            && after.is_none_or(|byte| byte.is_ascii_digit() || b"[({".contains(byte))
    };
    b"[{(".iter().find_map(|&bracket| memchr::memchr_iter(bracket, text).find(opens_list))
}

pub fn not_a_cell(line: Line, word: Range<usize>) -> Error {
    const LONGEST_SHOWN: usize = 26;
    let bytes = &line.text[word.clone()];
    let spelled = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_SHOWN)]);
    let digits = bytes.iter().take_while(|byte| b"01".contains(byte)).count();
    // In a packed row, point at the odd character; elsewhere, at the number.
    let (offset, shown) = match line.char_at(word.start + digits) {
        Ok((c, _)) if digits > 1 && digits < bytes.len() => (word.start + digits, c.to_string()),
        _ => (word.start, spelled.into_owned()),
    };
    Error::input(format!("{shown:?} is neither 0 nor 1"), costs::NEITHER_HELP)
        .at(line.place(offset))
}
