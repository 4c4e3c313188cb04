//! The ways in which `run` and `replay` can keep or show the frames of a match.

mod animation;
pub mod browser;
pub mod profile;
pub mod replay;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use arena_bot::PlayedFrame;
use arena_debug::{Film, write_trace_line};
use arena_engine::World;
use arena_viewer::page_of;
use subpy_message::msg;

use self::animation::Animation;
use crate::failure::Result;
use crate::output::{Claims, Output, PAGE, TRACE};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ViewingOptions {
    /// Write a page that shows the match in any browser, offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write each frame as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Animate the match in the terminal; --show=4 is four times as fast
    #[arg(long, value_name = "SPEED", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = speed)]
    show: Option<f64>,
}

/// [`ViewingOptions`] whose files may be written.
pub struct Onlookers {
    html: Option<Output>,
    trace: Option<Output>,
    show: Option<f64>,
}

/// Takes each frame of a match, and breaks if it cannot write one.
pub type Observer<'a> = &'a mut dyn FnMut(&PlayedFrame) -> ControlFlow<io::Error>;

fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| (0.01..=1000.0).contains(speed));
    speed.ok_or_else(|| msg!("a speed is a number from 0.01 to 1000").to_string())
}

impl ViewingOptions {
    pub fn claim(&self, claims: &mut Claims) -> Result<Onlookers> {
        Ok(Onlookers {
            html: claims.output(self.html.as_deref(), &PAGE)?,
            trace: claims.output(self.trace.as_deref(), &TRACE)?,
            show: self.show,
        })
    }
}

impl Onlookers {
    pub fn is_empty(&self) -> bool {
        self.html.is_none() && self.trace.is_none() && self.show.is_none()
    }

    /// Writes or shows the frames that `play` hands over. It returns the world at their end, and
    /// `film` is an empty one for that match.
    pub fn watch(
        &self,
        names: [&str; 2],
        film: Film,
        play: impl FnOnce(Observer) -> ControlFlow<io::Error, World>,
    ) -> Result {
        let mut film = self.html.as_ref().map(|output| (output, film));
        let mut animation = self.show.and_then(|speed| Animation::start(names, speed));
        let mut end = None;
        let play = |mut trace: Option<&mut dyn Write>| {
            let played = play(&mut |frame| {
                film.iter_mut().for_each(|(_, film)| film.add(frame));
                animation.iter_mut().for_each(|animation| animation.add(frame));
                let written = trace.as_mut().map_or(Ok(()), |out| write_trace_line(out, frame));
                written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            match played {
                ControlFlow::Continue(world) => end = Some(world),
                ControlFlow::Break(error) => return Err(error),
            }
            Ok(())
        };
        match &self.trace {
            Some(output) => output.write(|out| play(Some(out)))?,
            None => play(None)?,
        }
        drop(animation);
        let Some(((output, film), end)) = film.zip(end) else { return Ok(()) };
        output.write(|out| out.write_all(page_of(&film.finish(&end)).as_bytes()))
    }
}
