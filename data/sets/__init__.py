"""The data set record, and the bundled, generated and typed sets."""
