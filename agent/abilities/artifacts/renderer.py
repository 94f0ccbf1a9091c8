"""The process that draws: a line of JSON in for each chart, and a line out. It ends with its input."""

import base64
import json
import os
import sys
import time
from importlib.resources import files

PIXELS_PER_POINT = 2.5  # sharp on a phone


def main() -> None:
    os.putenv("TZ", "UTC")  # a day is read as midnight in UTC, and must be labelled as the same day
    getattr(time, "tzset", lambda: None)()
    import vl_convert

    for package in ("pylopdf_fonts_zh_cn", "pylopdf_fonts_ko"):
        vl_convert.register_font_directory(str(files(package)))
    for line in sys.stdin:
        kind, spec = json.loads(line)
        try:
            svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
            picture = svg.encode() if kind == "svg" else vl_convert.svg_to_png(svg, PIXELS_PER_POINT)
        except ValueError as error:
            print(json.dumps({"error": str(error)}), flush=True)
        else:
            print(json.dumps({"picture": base64.b64encode(picture).decode()}), flush=True)


if __name__ == "__main__":
    main()
