//! A sandboxed, fuel-metered interpreter for a subset of Python.
