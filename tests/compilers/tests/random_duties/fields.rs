//! The types of the fields, each with random values and with what a device must see of them.

use crate::naive::{Shape, Value};
use gpu_layout::prelude::*;
use std::cell::Cell;
use std::num::Wrapping;

pub trait Model: Clone {
    fn random() -> Self;
    fn value(&self) -> Value;
}

thread_local! {
    /// The calls of `Default` for a `Note` and for a `Token`. Only a test's own thread has any.
    static MADE: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

/// Returns the calls since the last time, and lets this thread run the user's code.
pub fn take_made() -> (usize, usize) {
    MADE.replace(Some((0, 0))).unwrap_or_default()
}

fn count(notes: usize, tokens: usize) {
    let made = MADE.get().expect("the user's code runs on the caller's thread");
    MADE.set(Some((made.0 + notes, made.1 + tokens)));
}

/// It has the size of the `f32` that it is sent as, and another value.
#[derive(Clone, Copy)]
pub struct Negated(f32);

impl From<Negated> for f32 {
    fn from(negated: Negated) -> Self {
        count(0, 0);
        -negated.0
    }
}

impl From<f32> for Negated {
    fn from(sent: f32) -> Self {
        count(0, 0);
        Self(-sent)
    }
}

#[derive(Clone, Copy)]
pub struct Note(u32);

pub const DEFAULT_NOTE: u32 = 77;

impl Default for Note {
    fn default() -> Self {
        count(1, 0);
        Self(DEFAULT_NOTE)
    }
}

#[derive(Clone, Copy)]
pub struct Token;

impl Default for Token {
    fn default() -> Self {
        count(0, 1);
        Self
    }
}

/// An enum is checked as a range if its values fill one, and else against a list.
#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
pub enum Mode {
    Off,
    On,
}

#[derive(Clone, Copy, GpuLayout)]
#[repr(u8)]
pub enum Sparse {
    Low = 1,
    High = 200,
}

/// The first byte of no value of either.
pub const INVALID: u8 = 7;

macro_rules! models {
    ($([$($generics:tt)*] $ty:ty = $random:expr, |$this:ident| $value:expr;)+) => {$(
        impl<$($generics)*> Model for $ty {
            fn random() -> Self {
                $random
            }

            fn value(&self) -> Value {
                let $this = self;
                $value.into()
            }
        }
    )+};
}

models! {
    [] u8 = fastrand::u8(..), |number| Shape::Number(vec![*number]);
    [] u16 = fastrand::u16(..), |number| Shape::Number(number.to_le_bytes().into());
    [] u32 = fastrand::u32(..), |number| Shape::Number(number.to_le_bytes().into());
    [] f32 = fastrand::f32(), |number| Shape::Number(number.to_le_bytes().into());
    [] f64 = fastrand::f64(), |number| Shape::Number(number.to_le_bytes().into());
    // SAFETY: a `bool` is one initialised byte.
    [] bool = fastrand::bool(), |flag| Shape::Bool(unsafe { (&raw const *flag).cast::<u8>().read_volatile() });
    [] Mode = [Mode::Off, Mode::On][fastrand::usize(..2)], |mode| Shape::Enum((*mode as u32).to_le_bytes().into());
    [] Sparse = [Sparse::Low, Sparse::High][fastrand::usize(..2)], |sparse| Shape::Enum(vec![*sparse as u8]);
    [] Negated = Negated(f32::random()), |negated| (-negated.0).value();
    [] Note = Note(fastrand::u32(100..)), |note| Value { notes: vec![note.0], ..Value::default() };
    [] Token = Token, |_token| Value { tokens: 1, ..Value::default() };
    [T: Model] Box<T> = Box::new(T::random()), |boxed| T::value(boxed);
    [T: Model] Wrapping<T> = Wrapping(T::random()), |wrapping| wrapping.0.value();
    [T: Model] (u8, T) = (u8::random(), T::random()), |pair| Value::structure([pair.0.value(), pair.1.value()]);
    [T: Model] Vec<T> = (0..150).map(|_| T::random()).collect(), |list| Value::join(list.iter().map(T::value), Shape::Tail);
    [T: Model, const N: usize] [T; N] = std::array::from_fn(|_| T::random()), |array| Value::array(array.iter().map(T::value));
    [T: Model, const N: usize] Vector<T, N> = Vector(Model::random()), |vector| vector.0.value().vector();
    [T: Model, const C: usize, const N: usize] Matrix<T, C, N> = Matrix(Model::random()),
        |matrix| Value::array(matrix.0.iter().map(|column| column.value().vector()));
}
