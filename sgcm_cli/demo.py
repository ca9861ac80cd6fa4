"""Open a web page on this computer, to make, edit and download quizzes."""

import argparse
import os
import threading
import webbrowser
from pathlib import Path

from sgcm_cli.errors import quieten_libraries
from sgcm_cli.flags import add_device


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--folder", type=Path, help="where quizzes are kept (default: in your application data)")
    parser.add_argument("--model", help="a Hub id or a folder (default: the shipped English checkpoint)")
    add_device(parser)


def run(args: argparse.Namespace) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from sgcm.extras import import_extra

    import_extra("flask", "demo")
    from sgcm_cli.web.server import ADDRESS, create_app, listen
    from sgcm_cli.web.workshop import Workshop

    quieten_libraries()
    folder = args.folder or import_extra("platformdirs", "demo").user_data_path("sgcm", False) / "quizzes"
    server = listen(create_app(folder.resolve(), Workshop(args.model, args.device)), args.port)
    address = f"http://{ADDRESS}:{server.port}"
    print(f"Open {address} in a browser. Ctrl+C stops it.\nYour quizzes are kept in {folder}.", flush=True)
    if not args.no_browser:  # a browser in the terminal would hold up the server
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
