//! What a bot prints, within its limits.

use serde::{Serialize, Serializer};
use subpy_message::{Message, msg};

/// The most that a bot can print in one frame, line ends included.
pub const FRAME_PRINT_BYTES: usize = 4 << 10;
/// The most that a bot can print in a match.
pub const MATCH_PRINT_BYTES: usize = 1 << 20;

const CUT_NOTICE: Message = msg!("[output cut: a bot can print 4 KiB a frame and 1 MiB a match]");

/// One printed line, without its end. What the top level prints counts as frame 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LogLine {
    /// The frame in which it was printed.
    pub frame: u32,
    /// A bot's own text, which may hold any character but a line feed.
    pub text: String,
}

/// The lines that a bot printed in some frames. They are written as a list of [`LogLine`]s.
#[derive(Clone, Copy, Default)]
pub struct Prints<'a> {
    text: &'a str,
    starts: &'a [FrameStart],
}

/// Where the lines of a frame begin in a log's text.
#[derive(Clone, Copy)]
struct FrameStart {
    frame: u32,
    offset: u32,
}

/// All the lines are one text, so that a million empty ones take no more room than a few long ones.
#[derive(Default)]
pub(crate) struct Log {
    /// Each line has its end.
    text: String,
    starts: Vec<FrameStart>,
    /// Whether the bot has yet to end the last line itself.
    open: bool,
    frame_bytes: usize,
    match_bytes: usize,
    was_cut: bool,
}

impl<'a> Prints<'a> {
    /// The lines, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = LogLine> + use<'a> {
        self.starts.iter().enumerate().flat_map(move |(at, &FrameStart { frame, offset })| {
            let end = self.starts.get(at + 1).map_or(self.text.len(), |next| next.offset as usize);
            let lines = self.text[offset as usize..end].split_terminator('\n');
            lines.map(move |text| LogLine { frame, text: text.to_owned() })
        })
    }

    /// Whether there is no line.
    pub fn is_empty(self) -> bool {
        self.starts.is_empty()
    }

    /// A copy of the lines.
    pub fn to_vec(self) -> Vec<LogLine> {
        self.iter().collect()
    }
}

impl Serialize for Prints<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl std::fmt::Debug for Prints<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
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
        if !kept.is_empty() {
            self.append(frame, kept);
        }
        if kept.len() < text.len() && !std::mem::replace(&mut self.was_cut, true) {
            self.notify(frame, &CUT_NOTICE);
        }
    }

    /// Adds a line of the game's own, which counts against no limit.
    pub fn notify(&mut self, frame: u32, notice: &Message) {
        self.open = false;
        self.append(frame, &format!("{notice}\n"));
    }

    fn append(&mut self, frame: u32, text: &str) {
        if self.open {
            self.text.pop();
        }
        if self.starts.last().is_none_or(|last| last.frame != frame) {
            self.starts.push(FrameStart { frame, offset: self.text.len() as u32 });
        }
        self.text.push_str(text);
        self.open = !text.ends_with('\n');
        self.text.extend(self.open.then_some('\n'));
    }

    pub fn lines(&self) -> Prints<'_> {
        Prints { text: &self.text, starts: &self.starts }
    }

    /// The lines of `frame`, which is the latest.
    pub fn lines_of(&self, frame: u32) -> Prints<'_> {
        let has_any = self.starts.last().is_some_and(|last| last.frame == frame);
        Prints {
            text: &self.text,
            starts: &self.starts[self.starts.len() - usize::from(has_any)..],
        }
    }
}
