"""A bundle in the shapes that detectors read: series, a call tree, templates and periods."""
