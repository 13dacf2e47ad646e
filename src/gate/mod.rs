//! Reads a reply, holds consent and mints the proof.
