"""Palettes for photos, and features for handwriting."""
