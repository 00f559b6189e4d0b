"""A program of its own: it reads a Vega-Lite spec, and writes the picture as "svg" or "png".

Inside the server, vl-convert would keep 60 MB, and stop every visitor for the second or two that it draws.
"""

import sys

import vl_convert

PNG_SCALE = 3  # Sharp on a full-screen slide.

if __name__ == "__main__":
    svg = vl_convert.vegalite_to_svg(sys.stdin.read(), allowed_base_urls=[])
    sys.stdout.buffer.write(vl_convert.svg_to_png(svg, PNG_SCALE) if sys.argv[1] == "png" else svg.encode())
