"""Open a web page on this computer, to make, edit and download quizzes."""

import argparse
import os
import tempfile

from sgcm_cli.errors import quieten_libraries

MAX_UPLOAD = "100mb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--model", help="a Hub id or a folder (default: the shipped English checkpoint)")


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="sgcm-") as folder:  # uploads and downloads go when the page is closed down
        os.environ.update(GRADIO_TEMP_DIR=folder, GRADIO_ANALYTICS_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1")
        from sgcm.extras import import_extra

        import_extra("gradio", "demo")
        from sgcm_cli.web.page import LOOK, build_page

        quieten_libraries()
        page = build_page(args.model, folder)
        _, address, _ = page.launch(
            server_name="127.0.0.1",
            server_port=args.port,
            share=False,
            ssr_mode=False,
            mcp_server=False,
            inbrowser=not args.no_browser,
            max_file_size=MAX_UPLOAD,
            quiet=True,
            prevent_thread_lock=True,
            **LOOK,
        )
        print(f"Open {address} in a browser. Ctrl+C stops it.", flush=True)
        page.block_thread()
