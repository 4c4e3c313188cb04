//! The files that a command is asked to write. Each is checked before the work starts, and replaces
//! only what Arena can tell is its own untouched output.

mod formats;
mod kind;
mod place;
mod seal;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use subpy_message::{Message, msg};

pub use self::formats::*;
use self::kind::Occupant;
use self::kind::{OutputKind, Proof};
pub use self::place::Place;
use crate::failure::{Failure, Result};
use crate::files::{self, cannot_write};
use crate::terminal;

/// Keeps the outputs of one command apart from each other, and from its inputs.
#[derive(Default)]
pub struct Claims {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

impl Claims {
    /// An input that is no file, such as the name of a built-in bot, is passed over.
    pub fn apart_from(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let mut claims = Self::default();
        claims.add_inputs(inputs);
        claims
    }

    /// Keeps the outputs that are still to be claimed apart from these too.
    pub fn add_inputs(&mut self, inputs: impl IntoIterator<Item: AsRef<Path>>) {
        self.inputs.extend(inputs.into_iter().filter_map(|path| fs::canonicalize(path).ok()));
    }

    /// Takes a place for a file that will only be added to.
    pub fn place(&mut self, path: &Path) -> Result<Place> {
        let place = Place::of(path).map_err(|error| cannot_write(path, &error))?;
        if let Place::File(target) = &place {
            let shown = path.display();
            if self.inputs.contains(target) {
                return Err(left_alone(msg!("{shown} is an input too, so it is left alone")));
            } else if !self.outputs.insert(target.clone()) {
                return Err(Failure::Usage(msg!("two outputs would both go to {shown}")));
            }
            place::check_writable(target).map_err(|error| cannot_write(path, &error))?;
        }
        Ok(place)
    }

    /// Takes a place for a file that will be written whole, if one is asked for.
    pub fn output(
        &mut self,
        path: Option<&Path>,
        kind: &'static OutputKind,
    ) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let (place, shown, noun) = (self.place(path)?, path.display(), &kind.noun);
        if let Place::File(target) = &place {
            let occupant = files::draft(target).and_then(|_| kind.occupant(target));
            match occupant.map_err(|error| cannot_write(path, &error))? {
                Occupant::Replaceable | Occupant::Unproven => {}
                Occupant::Changed => {
                    return Err(left_alone(msg!(
                        "{shown} has been changed since Arena wrote it, so it is left alone"
                    )));
                }
                Occupant::Foreign => return Err(not_ours(path, noun)),
            }
        }
        Ok(Some(Output { path: path.to_owned(), place, kind }))
    }
}

/// Refuses a file that is not of the kind that `noun` names.
pub fn not_ours(path: &Path, noun: &Message) -> Failure {
    left_alone(msg!("{path} exists and is not {noun}, so it is left alone", path = path.display()))
}

fn left_alone(why: Message) -> Failure {
    Failure::new(why).help(msg!("choose another name, or delete that file if you do not need it"))
}

/// A file that may be written.
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    place: Place,
    kind: &'static OutputKind,
}

impl Output {
    /// Whether it gets a seal, as a device or a pipe does not.
    pub fn is_file(&self) -> bool {
        matches!(self.place, Place::File(_))
    }

    /// Puts what `fill` writes in its place, in one step.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        let written = match &self.place {
            Place::File(target) => self.replace(target, fill),
            stream => stream.append().and_then(|out| files::fill_buffered(out, fill)),
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    fn replace(
        &self,
        target: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let draft = files::draft(target)?;
        match &self.kind.proof {
            Proof::Seal(seal) => seal.write(draft.as_file(), fill)?,
            Proof::Own(_) => files::fill_buffered(draft.as_file(), fill)?,
        }
        let path = self.path.display();
        // The work may have taken hours, in which anything can have happened to the file.
        match place::check_writable(target).and_then(|()| self.kind.occupant(target)) {
            Ok(Occupant::Replaceable) => {}
            Ok(Occupant::Unproven) => {
                let kept = place::reserve_beside(target, "old")?;
                fs::rename(target, &kept)?;
                terminal::note(msg!(
                    "{path} had no checksum to show that nobody has changed it, so it is kept as \
                     {kept}.",
                    kept = kept.file_name().unwrap_or_default().display()
                ));
            }
            Ok(Occupant::Changed | Occupant::Foreign) | Err(_) => {
                let spare = place::reserve_beside(target, "new")?;
                draft.persist(&spare)?;
                terminal::note(msg!(
                    "{path} has been changed or opened meanwhile, so the new one is {spare}.",
                    spare = spare.file_name().unwrap_or_default().display()
                ));
                return Ok(());
            }
        }
        Ok(draft.persist(target).map(drop)?)
    }
}

#[test]
fn a_file_that_is_changed_during_the_work_is_kept_and_so_is_the_work() {
    static NOTE: OutputKind = OutputKind {
        noun: msg!("a note"),
        recognise: |head| head.starts_with(b"note"),
        proof: Proof::Own(|_| false),
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let output = Claims::default().output(Some(&path), &NOTE).unwrap().unwrap();
    assert!(output.write(|out| write!(out, "half").and(Err(io::ErrorKind::Other.into()))).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    fs::write(&path, "mine").unwrap();
    for text in ["note 1", "note 2"] {
        output.write(|out| write!(out, "{text}")).unwrap();
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(["a.txt", "a.new.txt", "a.new-2.txt"].map(read), ["mine", "note 1", "note 2"]);
}
