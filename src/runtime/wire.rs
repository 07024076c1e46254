//! Rust values to and from the wire: fixed-width numbers, and a `u32` count before each sequence.

/// Bytes from the judge, which are trusted to have the type asked for.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count);
        self.0 = rest;
        taken
    }

    #[inline]
    pub fn length(&mut self) -> usize {
        u32::read(self) as usize
    }
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    /// Set when the value is no answer at all, like a tree with a cycle.
    pub complaint: Option<String>,
}

impl Writer {
    #[inline]
    pub fn length(&mut self, length: usize) {
        (length as u32).write(self);
    }
}

/// A type that problems can be stated in. Users of the library cannot name this trait, which seals it.
#[diagnostic::on_unimplemented(
    message = "gavel cannot pass `{Self}` to or from a solution",
    note = "use integers, f64, bool, char, String, Vec, linked lists and binary trees"
)]
pub trait Wire: Sized {
    fn read(reader: &mut Reader) -> Self;
    fn write(&self, writer: &mut Writer);
    /// The type as a signature spells it.
    fn describe() -> String;
}

macro_rules! numbers {
    ($($name:ident as $sent:ident),*) => {$(
        impl Wire for $name {
            #[inline]
            fn read(reader: &mut Reader) -> Self {
                let mut bytes = [0; size_of::<$sent>()];
                bytes.copy_from_slice(reader.take(size_of::<$sent>()));
                $sent::from_le_bytes(bytes) as $name
            }

            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.bytes.extend_from_slice(&(*self as $sent).to_le_bytes());
            }

            fn describe() -> String {
                stringify!($name).to_owned()
            }
        }
    )*};
}

numbers!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64, f64 as f64);
numbers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64);

impl Wire for bool {
    #[inline]
    fn read(reader: &mut Reader) -> Self {
        u8::read(reader) != 0
    }

    fn write(&self, writer: &mut Writer) {
        u8::from(*self).write(writer);
    }

    fn describe() -> String {
        "bool".to_owned()
    }
}

impl Wire for char {
    #[inline]
    fn read(reader: &mut Reader) -> Self {
        char::from_u32(u32::read(reader)).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn write(&self, writer: &mut Writer) {
        u32::from(*self).write(writer);
    }

    fn describe() -> String {
        "char".to_owned()
    }
}

impl Wire for String {
    fn read(reader: &mut Reader) -> Self {
        let length = reader.length();
        String::from_utf8_lossy(reader.take(length)).into_owned()
    }

    fn write(&self, writer: &mut Writer) {
        writer.length(self.len());
        writer.bytes.extend_from_slice(self.as_bytes());
    }

    fn describe() -> String {
        "String".to_owned()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn read(reader: &mut Reader) -> Self {
        (0..reader.length()).map(|_| T::read(reader)).collect()
    }

    fn write(&self, writer: &mut Writer) {
        write_items(self, writer);
    }

    fn describe() -> String {
        format!("Vec<{}>", T::describe())
    }
}

fn write_items<T: Wire>(items: &[T], writer: &mut Writer) {
    writer.length(items.len());
    for item in items {
        item.write(writer);
    }
}

macro_rules! tuples {
    () => {
        impl Wire for () {
            fn read(_: &mut Reader) -> Self {}

            fn write(&self, _: &mut Writer) {}

            fn describe() -> String {
                "()".to_owned()
            }
        }
    };
    ($first:ident $($rest:ident)*) => {
        impl<$first: Wire, $($rest: Wire),*> Wire for ($first, $($rest),*) {
            fn read(reader: &mut Reader) -> Self {
                ($first::read(reader), $($rest::read(reader)),*)
            }

            #[allow(non_snake_case)]
            fn write(&self, writer: &mut Writer) {
                let ($first, $($rest),*) = self;
                $first.write(writer);
                $($rest.write(writer);)*
            }

            fn describe() -> String {
                format!("({})", [$first::describe(), $($rest::describe()),*].join(", "))
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);

/// The answer to a "return k" problem: k, and the list whose first k items count.
pub struct Prefix<T>(pub i128, pub Vec<T>);

impl<T: Wire> Wire for Prefix<T> {
    fn read(reader: &mut Reader) -> Self {
        let items = Vec::read(reader);
        Self(items.len() as i128, items)
    }

    fn write(&self, writer: &mut Writer) {
        let Self(k, items) = self;
        match usize::try_from(*k).ok().and_then(|k| items.get(..k)) {
            Some(kept) => write_items(kept, writer),
            None => {
                let length = items.len();
                writer.complaint = Some(format!("returned k = {k} for a list of length {length}"));
            }
        }
    }

    fn describe() -> String {
        Vec::<T>::describe()
    }
}
