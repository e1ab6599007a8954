"""What a user does in the panel."""

from playwright.sync_api import expect


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def switch(page, *titles, on=True):
    for title in titles:
        page.get_by_role("checkbox", name=title, exact=True).set_checked(on)


def field(page, name, control="input"):
    return page.locator(f"[data-field={name}] {control}").locator("visible=true")


def choose_file(page, name, path):
    field(page, name, "input[type=file]").set_input_files(path)


def find(page, name):
    click(page, "Find complexes")
    expect(page.locator("#headline")).to_contain_text(f"{name}:")
    settle(page)


def settle(page):
    expect(page.locator(".job")).to_have_count(0)


def says(page, words):
    expect(page.locator("#toast")).to_contain_text(words, use_inner_text=True)
    expect(page.locator("#toast")).to_be_visible()


def card(page, run):
    return page.locator(f"[data-run='{run}']")


def row(page, text):
    return page.locator(".row", has_text=text)


def fits(page):
    panes = page.locator("body, .page, .pane")
    return panes.evaluate_all("all => all.every(pane => pane.scrollWidth <= pane.clientWidth)")
