//! Cuts a stream into lines, however it arrives, in bounded memory.

const MAX_LINE_BYTES: usize = 16 << 20;

/// A line has passed the limit, whether or not it will end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line is longer than {} MB", MAX_LINE_BYTES >> 20)]
pub struct LineTooLong;

/// The bytes received so far that have not been taken as lines.
#[derive(Debug, Default)]
pub struct Lines {
    buffer: Vec<u8>,
    taken: usize,
    /// No newline lies between `taken` and this, so a long line is searched only once.
    searched: usize,
}

impl Lines {
    /// Appends what has arrived.
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..self.taken);
        self.searched -= self.taken;
        self.taken = 0;
        self.buffer.extend_from_slice(bytes);
    }

    /// Ends the stream, so that a last line without a newline counts.
    pub fn finish(&mut self) {
        self.push(b"\n");
    }

    /// Takes the next whole line, without the whitespace around it.
    pub fn take(&mut self) -> Result<Option<&[u8]>, LineTooLong> {
        let newline = memchr::memchr(b'\n', &self.buffer[self.searched..]);
        let start = self.taken;
        let end = newline.map_or(self.buffer.len(), |offset| self.searched + offset);
        if end - start > MAX_LINE_BYTES {
            return Err(LineTooLong);
        }
        if newline.is_none() {
            self.searched = end;
            return Ok(None);
        }
        self.taken = end + 1;
        self.searched = end + 1;
        let line = &self.buffer[start..end];
        let byte_order_mark = "\u{FEFF}".as_bytes();
        let line = line.strip_prefix(byte_order_mark).unwrap_or(line);
        Ok(Some(line.trim_ascii()))
    }
}
