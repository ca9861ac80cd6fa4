"""Makes the README's picture of the web page, from a quiz that the shipped models write."""

import argparse
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from sgcm_cli.web.server import ADDRESS, create_app, listen
from sgcm_cli.web.workshop import Workshop

PATIENCE_MILLISECONDS = 900_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent / "docs/demo.png")
    parser.add_argument("--count", type=int, default=3, help="of questions")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = listen(create_app(Path(folder), Workshop()), port=0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 920})
        page.goto(f"http://{ADDRESS}:{server.port}")
        start = page.locator("#start")
        start.get_by_role("button", name="Try an example").click()
        expect(page.locator("#source")).not_to_be_empty()
        start.get_by_label("How many").fill(str(args.count))
        start.get_by_label("Fill in the blank").check()
        start.get_by_role("button", name="Make a quiz").click()
        page.locator(".card, .message").first.wait_for(timeout=PATIENCE_MILLISECONDS)
        if not page.locator(".card").count():
            raise SystemExit(page.locator(".message span").first.inner_text())
        page.locator("#progress").wait_for(state="hidden")
        page.mouse.move(0, 0)
        page.screenshot(path=args.output)
        server.shutdown()


if __name__ == "__main__":
    main()
