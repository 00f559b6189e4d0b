"""Photos, drawings and digit archives."""
