import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    """The system's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A script's error, a dialog or a breach of the content security policy fails the test."""
    problems = []
    with browser.new_context() as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        context.on(
            "console", lambda message: "Content Security" in message.text and problems.append(message.text)
        )
        yield context.new_page()
    assert problems == []
