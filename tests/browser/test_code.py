from playwright.sync_api import expect


def test_stepping_by_call_and_then_by_line_keeps_the_place(visit):
    page = visit("/code?by=call&step=3")
    calls, lit = page.locator(".calls li"), page.locator(".listing [aria-current=step]")
    expect(calls).to_have_count(2)
    page.get_by_role("button", name="Next", exact=True).click()
    expect(calls).to_have_count(3)
    expect(page.locator(".traced-rows tbody tr:not([data-side=false])")).to_have_count(3)
    page.get_by_role("button", name="line", exact=True).click()
    expect(lit).to_contain_text("def grow")
    page.keyboard.press("ArrowRight")
    expect(lit).to_contain_text("if len(set(labels))")
    expect(calls).to_have_count(3)
    page.wait_for_url("**by=line*")
    page.reload()
    expect(lit).to_contain_text("if len(set(labels))")
    expect(calls).to_have_count(3)
