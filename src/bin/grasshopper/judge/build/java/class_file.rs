//! Reads just enough of a compiled class to tell whether `java` can start from it.
//!
//! The format is that of chapter 4 of The Java Virtual Machine Specification.

use std::collections::HashMap;

const PUBLIC: u16 = 0x1;
const PRIVATE: u16 = 0x2;
const STATIC: u16 = 0x8;

const TAKES_STRINGS: &[u8] = b"([Ljava/lang/String;)V";
const TAKES_NOTHING: &[u8] = b"()V";

/// From Java 25 on, `main` need not be public or static, nor take arguments.
const FIRST_VERSION_WITH_SHORT_MAIN: u16 = 69;

pub struct ClassFile {
    pub is_public: bool,
    pub has_main: bool,
}

/// A field or a method. Its name and its type are places in the table of constants.
struct Member {
    flags: u16,
    name: u16,
    descriptor: u16,
}

impl ClassFile {
    /// `None` if the bytes are cut short, or have a constant of an unknown kind.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let _magic_and_minor_version = reader.take(6)?;
        let version = reader.number()?;
        let texts = reader.texts()?;
        let flags = reader.number()?;
        let _class_and_parent = reader.take(4)?;
        let interfaces = reader.number()?;
        reader.take(2 * usize::from(interfaces))?;
        let _fields = reader.members()?;

        let mut has_main = false;
        for method in reader.members()? {
            if *texts.get(&method.name)? == b"main" {
                has_main |= can_start(method.flags, texts.get(&method.descriptor)?, version);
            }
        }
        Some(Self {
            is_public: flags & PUBLIC != 0,
            has_main,
        })
    }
}

/// Whether a program can start from a method that is called `main`.
fn can_start(flags: u16, descriptor: &[u8], version: u16) -> bool {
    if version >= FIRST_VERSION_WITH_SHORT_MAIN {
        flags & PRIVATE == 0 && [TAKES_STRINGS, TAKES_NOTHING].contains(&descriptor)
    } else {
        flags & PUBLIC != 0 && flags & STATIC != 0 && descriptor == TAKES_STRINGS
    }
}

/// The bytes that have yet to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    /// Reads the table of constants, and returns those that are text, by their places.
    fn texts(&mut self) -> Option<HashMap<u16, &'a [u8]>> {
        let mut texts = HashMap::new();
        let mut places = 1..self.number()?;
        while let Some(place) = places.next() {
            let [kind] = self.array()?;
            let length = match kind {
                1 => self.number()?,
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                // A long or a double takes two places.
                5 | 6 => {
                    places.next();
                    8
                }
                _ => return None,
            };
            let constant = self.take(length.into())?;
            if kind == 1 {
                texts.insert(place, constant);
            }
        }
        Some(texts)
    }

    fn members(&mut self) -> Option<Vec<Member>> {
        let mut members = Vec::new();
        for _ in 0..self.number()? {
            members.push(Member {
                flags: self.number()?,
                name: self.number()?,
                descriptor: self.number()?,
            });
            self.skip_attributes()?;
        }
        Some(members)
    }

    fn skip_attributes(&mut self) -> Option<()> {
        for _ in 0..self.number()? {
            let _name = self.number()?;
            let length = u32::from_be_bytes(self.array()?);
            self.take(length as usize)?;
        }
        Some(())
    }
}
