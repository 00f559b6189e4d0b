"""The one rule for ties."""

# Values that agree to about 10 significant digits are equal, as they are by hand.
TIE = 1e-10
