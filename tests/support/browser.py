#!/usr/bin/env python3
"""Opens local pages in headless Chromium, prints each console message and each request, and fails
if there is any. It can also evaluate a script in the pages, and photograph them."""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --remote-debugging-pipe").split()
COMPLAINTS = ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown")


class Browser:
    """One tab, driven by the DevTools protocol."""

    def __init__(self, profile: str) -> None:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            sys.exit("browser.py: no chromium on PATH")
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags,
             f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 20)
            if not more:
                sys.exit("browser.py: chromium has stopped")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        command = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (answer := self.receive()):
            pass
        if "error" in answer:
            sys.exit(f"browser.py: {method}: {answer['error']}")
        return answer["result"]

    def open(self, url: str) -> None:
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.receive()

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in answer:
            sys.exit(f"browser.py: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def faults(self, url: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] in COMPLAINTS or
                (event["method"] == "Network.requestWillBeSent" and
                 event["params"]["request"]["url"] not in (url, "data:,"))]

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        self.process.wait()


def visit(browser: Browser, page: Path, options: argparse.Namespace) -> bool:
    url = page.resolve().as_uri()
    browser.open(url)
    value = browser.evaluate(options.evaluate or "null")
    if options.evaluate:
        print(json.dumps(value))
    if options.photograph:
        height = options.height or browser.evaluate("document.documentElement.offsetHeight")
        clip = {"x": 0, "y": 0, "width": options.width, "height": height, "scale": 1}
        picture = browser.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        page.with_suffix(".png").write_bytes(base64.b64decode(picture["data"]))
    faults = browser.faults(url)
    for fault in faults:
        print(f"{page}: {json.dumps(fault)}", file=sys.stderr)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--evaluate", metavar="SCRIPT", help="print its value as JSON")
    parser.add_argument("--photograph", action="store_true", help="write PAGE.png beside each")
    parser.add_argument("--width", type=int, default=1160)
    parser.add_argument("--height", type=int, help="of the picture; by default, the page's")
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--media", choices=("screen", "print"), default="screen")
    parser.add_argument("--no-scripts", action="store_true")
    options = parser.parse_args()
    profile = tempfile.mkdtemp()
    browser = Browser(profile)
    try:
        browser.call("Emulation.setScrollbarsHidden", hidden=True)
        browser.call("Emulation.setDeviceMetricsOverride", width=options.width, height=900,
                     deviceScaleFactor=1, mobile=False)
        browser.call("Emulation.setEmulatedMedia", media=options.media,
                     features=[{"name": "prefers-color-scheme", "value": options.theme}])
        browser.call("Emulation.setScriptExecutionDisabled", value=options.no_scripts)
        return int(not all([visit(browser, page, options) for page in options.pages]))
    finally:
        browser.close()
        shutil.rmtree(profile, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main())
