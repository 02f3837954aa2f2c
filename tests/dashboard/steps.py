"""What the tests of several pages do and look for."""

from pathlib import Path

from tests.browser import press

MARKUP = '<img src=x onerror="window.ran=1"><b>bold<a href="#x">&amp; %41 ?+#'
PHONE = {"width": 360, "height": 700}


def has_no_markup(page):
    return page.locator(":is(main, dialog) :is(img, b, [href='#x'])").count() == 0


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def open_menu(page, title):
    page.get_by_text(title, exact=True).click()


def confirm(page, action):
    """One of those under "More", which ask first."""
    open_menu(page, "More")
    press(page, f"{action}…")
    press(page, action)


def download(page, label, menu=None):
    if menu:
        open_menu(page, menu)
    with page.expect_download() as started:
        press(page, label)
    return Path(started.value.path())


def subscribe(page, topic):
    press(page, "Subscribe a topic")
    page.get_by_label("Topic", exact=True).fill(topic)
    press(page, "Subscribe")


def enter_key(page, key):
    page.get_by_label("Key", exact=True).fill(key)
    page.keyboard.press("Enter")
