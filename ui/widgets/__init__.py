"""Controls and elements that several pages share."""
