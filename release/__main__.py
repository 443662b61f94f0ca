"""python -m release site|all: see docs/releasing.md."""

import argparse
import sys
from pathlib import Path

from ejd.core.errors import EjdError
from release.images import board_images
from release.publish import gather_release
from release.site import build_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m release", description=__doc__)
    parser.add_argument("what", choices=["site", "all"], help="the browser edition, or a whole release")
    parser.add_argument(
        "--output", type=Path, default=Path("dist"), help="the folder to fill (default: dist)"
    )
    parser.add_argument("--no-download", action="store_true", help="use only the MicroPython that is here")
    options = parser.parse_args()

    images, missing = board_images(download=not options.no_download)
    build_site(options.output, images)
    single = options.output / "ejd.html"
    print(f"Built {options.output / 'site'} and {single} ({single.stat().st_size / 1e6:.1f} MB).")
    for board, why in missing.items():
        print(f"No image for the {board}: {why}.")
    if missing:
        print("For those boards the page links the official MicroPython, and then installs over the port.")
    if options.what == "all":
        print(f"Built {gather_release(options.output, images)}.")
        if missing:
            raise EjdError(f"The release is incomplete: it lacks the images for {', '.join(missing)}.")


if __name__ == "__main__":
    try:
        main()
    except EjdError as error:
        sys.exit(str(error))
