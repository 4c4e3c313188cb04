//! The Arena tank duel as Sub-Python bots see it.
