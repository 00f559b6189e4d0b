"""Records in, Vega-Lite specs out. A spec is built once, and its rows travel apart from it."""
