//! Times whole processes and library calls.
