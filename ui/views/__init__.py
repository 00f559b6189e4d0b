"""The parts of each page: its findings and the contents of its tabs."""
