//! Integers that never wrap, and reals that are always finite.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive, Zero};

use crate::interpret::failure::{Failure, Outcome};
use crate::interpret::limits::{INTEGER_BITS, grouped};

/// Every integer with this many digits fits in [`INTEGER_BITS`].
const INTEGER_DIGITS: usize = (INTEGER_BITS as f64 * std::f64::consts::LOG10_2) as usize;

/// Up to here a real holds every integer exactly.
const EXACT: f64 = (1_u64 << 53) as f64;

#[derive(Clone)]
pub enum Number {
    Small(i64),
    /// Only an integer that is not `Small`.
    Big(Arc<BigInt>),
    Real(f64),
}

use Number::{Big, Real, Small};

impl Number {
    pub fn integer(value: BigInt) -> Outcome<Number> {
        match value.to_i64() {
            Some(small) => Ok(Small(small)),
            None if value.bits() > INTEGER_BITS => Err(integer_too_large()),
            None => Ok(Big(Arc::new(value))),
        }
    }

    pub fn real(value: f64) -> Outcome<Number> {
        if value.is_nan() {
            Err(Failure::plain("the result is not a real number"))
        } else if value.is_infinite() {
            Err(Failure::new("this real is too large", "a real is at most about 1.8 × 10^308"))
        } else {
            Ok(Real(value))
        }
    }

    /// Reads `7`, `-007`, `2.50` or `1e-3`. It is `None` if the text is no number.
    pub fn parse(text: &str) -> Option<Outcome<Number>> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        // This keeps out `inf` and `nan`, which Rust would read.
        if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return None;
        }
        if let Ok(small) = text.parse() {
            Some(Ok(Small(small)))
        } else if !unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
            text.parse().ok().map(Number::real)
        } else if unsigned.trim_start_matches('0').len() > INTEGER_DIGITS {
            Some(Err(integer_too_large()))
        } else {
            text.parse().ok().map(Number::integer)
        }
    }

    /// The machine words of a big integer, and 0 for any other number.
    pub fn words(&self) -> usize {
        match self {
            Big(big) => big.bits().div_ceil(64) as usize,
            _ => 0,
        }
    }

    /// Its length as printed. For a big integer it may be one too many.
    pub fn bytes(&self) -> usize {
        match self {
            Small(small) => {
                let digits = small.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
                digits + usize::from(*small < 0)
            }
            Big(big) => (big.bits() as f64 * std::f64::consts::LOG10_2) as usize + 2,
            Real(_) => self.to_string().len(),
        }
    }

    /// The nearest real, which is infinite for a large enough integer.
    fn to_real(&self) -> f64 {
        match self {
            Small(small) => *small as f64,
            Big(big) => big.to_f64().unwrap_or(f64::NAN),
            Real(real) => *real,
        }
    }

    fn to_integer(&self) -> Option<Cow<'_, BigInt>> {
        match self {
            Small(small) => Some(Cow::Owned(BigInt::from(*small))),
            Big(big) => Some(Cow::Borrowed(big)),
            Real(_) => None,
        }
    }

    /// Does an operation in the narrowest form that holds its operands and its result.
    fn combine(
        &self,
        other: &Number,
        small: fn(i64, i64) -> Option<i64>,
        big: fn(&BigInt, &BigInt) -> BigInt,
        real: fn(f64, f64) -> f64,
    ) -> Outcome<Number> {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Small(result));
        }
        match (self.to_integer(), other.to_integer()) {
            (Some(a), Some(b)) => Number::integer(big(&a, &b)),
            _ => Number::real(real(self.to_finite()?, other.to_finite()?)),
        }
    }

    pub fn to_finite(&self) -> Outcome<f64> {
        Number::real(self.to_real()).map(|real| real.to_real())
    }

    pub fn add(&self, other: &Number) -> Outcome<Number> {
        self.combine(other, i64::checked_add, |a, b| a + b, |a, b| a + b)
    }

    pub fn subtract(&self, other: &Number) -> Outcome<Number> {
        self.combine(other, i64::checked_sub, |a, b| a - b, |a, b| a - b)
    }

    pub fn multiply(&self, other: &Number) -> Outcome<Number> {
        self.combine(other, i64::checked_mul, |a, b| a * b, |a, b| a * b)
    }

    /// `div`, which rounds toward zero, as in Pascal and C.
    pub fn quotient(&self, divisor: &Number) -> Outcome<Number> {
        divisor.refuse_zero()?;
        self.combine(divisor, i64::checked_div, |a, b| a / b, |a, b| (a / b).trunc())
    }

    /// `mod`, which has the sign of the dividend.
    pub fn remainder(&self, divisor: &Number) -> Outcome<Number> {
        divisor.refuse_zero()?;
        self.combine(divisor, i64::checked_rem, |a, b| a % b, |a, b| a % b)
    }

    /// `/`, which gives an integer if two integers leave no remainder.
    pub fn divide(&self, divisor: &Number) -> Outcome<Number> {
        divisor.refuse_zero()?;
        let (Some(a), Some(b)) = (self.to_integer(), divisor.to_integer()) else {
            return Number::real(self.to_finite()? / divisor.to_finite()?);
        };
        let (quotient, remainder) = a.div_rem(&b);
        if remainder.is_zero() {
            return Number::integer(quotient);
        }
        // The operands may be too large for reals even though their ratio is not.
        let excess = a.bits().max(b.bits()).saturating_sub(1023);
        let scaled = |integer: &BigInt| (integer >> excess).to_f64().unwrap_or(f64::NAN);
        Number::real(scaled(&a) / scaled(&b))
    }

    pub fn power(&self, exponent: &Number) -> Outcome<Number> {
        if exponent.is_negative() {
            self.refuse_zero()?;
        } else if let (Some(base), Some(exponent)) = (self.to_integer(), exponent.to_integer()) {
            return integer_power(&base, &exponent);
        }
        Number::real(self.to_finite()?.powf(exponent.to_finite()?))
    }

    pub fn is_negative(&self) -> bool {
        self.to_real() < 0.0
    }

    fn refuse_zero(&self) -> Outcome<()> {
        if self.to_real() == 0.0 { Err(Failure::plain("division by zero")) } else { Ok(()) }
    }

    /// An exact comparison, even of a long integer with a real.
    pub fn compare(&self, other: &Number) -> Ordering {
        if let (Small(a), Small(b)) = (self, other) {
            return a.cmp(b);
        }
        let (a, b) = (self.to_real(), other.to_real());
        if a != b {
            return a.total_cmp(&b);
        }
        let exact = |number: &Number| match number.to_integer() {
            Some(integer) => Some(integer.into_owned()),
            None => BigInt::from_f64(number.to_real()),
        };
        exact(self).cmp(&exact(other))
    }
}

fn integer_power(base: &BigInt, exponent: &BigInt) -> Outcome<Number> {
    if base.bits() <= 1 && !exponent.is_zero() {
        // The powers of 0, 1 and -1 only alternate.
        return Number::integer(base.pow(if exponent.is_odd() { 1 } else { 2 }));
    }
    let fewest_bits = |times: u32| base.bits().saturating_sub(1) * u64::from(times);
    match exponent.to_u32() {
        Some(times) if fewest_bits(times) <= INTEGER_BITS => Number::integer(base.pow(times)),
        _ => Err(integer_too_large()),
    }
}

fn integer_too_large() -> Failure {
    let digits = grouped(INTEGER_DIGITS);
    Failure::new(
        format!("this integer is too large: it has over {digits} digits"),
        "use smaller numbers, or keep only a remainder with `mod`",
    )
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(small) => write!(f, "{small}"),
            Big(big) => write!(f, "{big}"),
            Real(real) if real.fract() == 0.0 && real.abs() <= EXACT => {
                write!(f, "{}", *real as i64)
            }
            Real(real) => {
                let twelve_digits = format!("{real:.11e}").parse().unwrap_or(*real);
                write!(f, "{twelve_digits}")
            }
        }
    }
}
