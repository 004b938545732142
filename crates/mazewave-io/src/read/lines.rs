//! A stream of numbered lines, whatever their encoding and line ends.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Error, Place};

/// How much is read at once, and the length from which a line may come in pieces.
const CHUNK: usize = 1 << 16;
/// No notation spends more on a cell; NumPy's `savetxt` spends 25.
const MAX_BYTES_PER_CELL: u64 = 32;

/// A line without its line end, or a piece of one.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: usize,
    /// How many characters of the line came in earlier pieces.
    pub skipped: usize,
    /// Whether the line ends with this piece.
    pub ends: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii_start().is_empty()
    }

    /// The place of the byte at `offset`, with the text around it.
    pub fn place(&self, offset: usize) -> Place {
        const CONTEXT: usize = 36;
        let before = String::from_utf8_lossy(&self.text[..offset]);
        let after = &self.text[offset..self.text.len().min(offset + 4 * CONTEXT)];
        let count = before.chars().count();
        let caret = count.min(CONTEXT);
        let excerpt = (before.chars().skip(count - caret))
            .chain(String::from_utf8_lossy(after).chars().take(CONTEXT))
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let column = self.skipped + count + 1;
        Place { line: self.number, column, excerpt: Some((excerpt, caret)) }
    }

    pub fn as_str(&self) -> Result<&str, Error> {
        str::from_utf8(self.text).map_err(|error| not_text().at(self.place(error.valid_up_to())))
    }

    /// The character that begins at `offset`, and its length in bytes.
    pub fn char_at(&self, offset: usize) -> Result<(char, usize), Error> {
        let bytes = &self.text[offset..self.text.len().min(offset + 4)];
        match bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
            Some(c) => Ok((c, c.len_utf8())),
            None => Err(not_text().at(self.place(offset))),
        }
    }
}

fn not_text() -> Error {
    Error::input(
        "this is not UTF-8 text",
        "save text as UTF-8; a picture must be PNG, JPEG, GIF, BMP, WebP or PNM",
    )
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines_done: usize,
    skipped: usize,
    /// The last line ended in CR, so any more CRs and one LF belong to it.
    after_cr: bool,
}

pub struct Lines<'a> {
    input: DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>,
    buffer: Vec<u8>,
    filled: usize,
    exhausted: bool,
    cursor: Cursor,
    mark: Option<Cursor>,
    max_buffer: u64,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read, max_cells: u64) -> Self {
        Self {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            buffer: Vec::new(),
            filled: 0,
            exhausted: false,
            cursor: Cursor::default(),
            mark: None,
            max_buffer: max_cells.saturating_mul(MAX_BYTES_PER_CELL).max(16 * CHUNK as u64),
        }
    }

    /// The next whole line. Never reads past its end, so typed input does not block.
    pub fn line(&mut self) -> Result<Option<Line<'_>>, Error> {
        self.advance(false)
    }

    /// The next line or, of a long one, the next piece, cut after a space or separator.
    pub fn piece(&mut self) -> Result<Option<Line<'_>>, Error> {
        self.advance(true)
    }

    /// The place just after all that has been read.
    pub fn end(&self) -> Place {
        Place::new(self.cursor.lines_done + 1, 1)
    }

    /// Remembers the position, and keeps all text from here until [`Self::rewind`].
    pub fn mark(&mut self) {
        self.mark = Some(self.cursor);
    }

    /// Returns to the mark, then skips `bytes` of ASCII in its line.
    pub fn rewind(&mut self, bytes: usize) {
        self.cursor = self.mark.take().unwrap_or(self.cursor);
        if bytes > 0 {
            self.finish_line_end();
            self.cursor.offset += bytes;
            self.cursor.skipped += bytes;
        }
    }

    fn finish_line_end(&mut self) {
        while self.cursor.after_cr && self.cursor.offset < self.filled {
            let byte = self.buffer[self.cursor.offset];
            self.cursor.after_cr = byte == b'\r';
            self.cursor.offset += usize::from(matches!(byte, b'\r' | b'\n'));
        }
    }

    fn advance(&mut self, in_pieces: bool) -> Result<Option<Line<'_>>, Error> {
        let mut searched = 0;
        let (len, ends) = loop {
            self.finish_line_end();
            let rest = &self.buffer[self.cursor.offset..self.filled];
            let fresh = &rest[searched..];
            match memchr::memchr3(b'\n', b'\r', 0, fresh) {
                Some(at) if fresh[at] == 0 => {
                    let column = self.cursor.skipped + searched + at + 1;
                    return Err(not_text().at(Place::new(self.cursor.lines_done + 1, column)));
                }
                Some(at) => break (searched + at, true),
                None if !self.exhausted => {}
                None if rest.is_empty() && self.cursor.skipped == 0 => return Ok(None),
                None => break (rest.len(), true),
            }
            if in_pieces
                && rest.len() >= CHUNK
                && let Some(at) = fresh.iter().rposition(|byte| b" \t,;".contains(byte))
            {
                break (searched + at + 1, false);
            }
            searched = rest.len();
            self.fill()?;
        };
        let Cursor { offset, lines_done, skipped, .. } = self.cursor;
        let end = offset + len;
        self.cursor = if ends {
            let after_cr = end < self.filled && self.buffer[end] == b'\r';
            let offset = self.filled.min(end + 1);
            Cursor { offset, lines_done: lines_done + 1, skipped: 0, after_cr }
        } else {
            Cursor { offset: end, skipped: skipped + len, ..self.cursor }
        };
        Ok(Some(Line { text: &self.buffer[offset..end], number: lines_done + 1, skipped, ends }))
    }

    fn fill(&mut self) -> Result<(), Error> {
        let done = self.mark.unwrap_or(self.cursor).offset;
        if done > 0 {
            self.buffer.copy_within(done..self.filled, 0);
            self.filled -= done;
            self.cursor.offset -= done;
            self.mark = self.mark.map(|mark| Cursor { offset: 0, ..mark });
        }
        if self.filled as u64 > self.max_buffer {
            let help = "if the maze is really this large, raise --max-cells";
            return Err(Error::input("the line is too long for the limit", help).at(self.end()));
        }
        let wanted = self.filled + CHUNK;
        if let Some(more) = wanted.checked_sub(self.buffer.len()) {
            super::bits::reserve(&mut self.buffer, more)?;
            self.buffer.resize(wanted, 0);
        }
        match self.input.read(&mut self.buffer[self.filled..wanted]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
