//! The rules of the Arena tank duel, in fixed-point numbers.
