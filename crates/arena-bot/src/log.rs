//! What a bot prints, within its limits.

use serde::Serialize;

/// The most that a bot can print in one frame, line ends included.
pub const FRAME_PRINT_BYTES: usize = 4 << 10;
/// The most that a bot can print in a match.
pub const MATCH_PRINT_BYTES: usize = 1 << 20;

const CUT_NOTICE: &str = "[output cut: a bot can print 4 KiB a frame and 1 MiB a match]";

/// One printed line, without its end. What the top level prints counts as frame 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LogLine {
    /// The frame in which it was printed.
    pub frame: u32,
    /// A bot's own text, which may hold any character but a line feed.
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Log {
    lines: Vec<LogLine>,
    /// Whether the last line has yet to get its end.
    open: bool,
    frame_bytes: usize,
    match_bytes: usize,
    was_cut: bool,
}

impl Log {
    /// A line never runs on from one call into the next.
    #[inline]
    pub fn begin_call(&mut self) {
        (self.open, self.frame_bytes) = (false, 0);
    }

    pub fn print(&mut self, frame: u32, text: &str) {
        let room = (FRAME_PRINT_BYTES - self.frame_bytes).min(MATCH_PRINT_BYTES - self.match_bytes);
        let kept = &text[..text.floor_char_boundary(room)];
        self.frame_bytes += text.len().min(room);
        self.match_bytes += text.len().min(room);
        for piece in kept.split_inclusive('\n') {
            let words = piece.strip_suffix('\n').unwrap_or(piece);
            match self.lines.last_mut().filter(|_| self.open) {
                Some(line) => line.text.push_str(words),
                None => self.lines.push(LogLine { frame, text: words.to_owned() }),
            }
            self.open = words.len() == piece.len();
        }
        if kept.len() < text.len() && !self.was_cut {
            self.was_cut = true;
            self.lines.push(LogLine { frame, text: CUT_NOTICE.to_owned() });
        }
    }

    pub fn lines(&self) -> &[LogLine] {
        &self.lines
    }

    /// The lines of `frame`, which is the latest.
    pub fn lines_of(&self, frame: u32) -> &[LogLine] {
        &self.lines[self.lines.partition_point(|line| line.frame < frame)..]
    }
}
