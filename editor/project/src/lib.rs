//! The document: model, files, edits and undo, checks.
