"""Drive the lessons' reader as a learner does."""

from playwright.sync_api import expect

from dtlab.exercises.answer_key import mark

PICTURE_UP = """() => {
  const stage = document.querySelector('.lesson-stage');
  return stage && (stage.hidden || stage.dataset.ready === 'true')
    && !stage.querySelector('.grid > .row .plot:empty');
}"""


SMALLEST_TYPE = """(selector) => {
  const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  const sizes = [];
  while (texts.nextNode()) {
    const { data, parentElement: part } = texts.currentNode;
    if (!data.trim() || !part.checkVisibility() || part.closest('sub, sup, math')) continue;
    const world = part.closest('.world');
    const scale = world ? new DOMMatrix(world.style.transform).a : part.currentCSSZoom;
    sizes.push(parseFloat(getComputedStyle(part).fontSize) * scale);
  }
  return Math.min(...sizes);
}"""
OVERFLOWS = """() => [...document.querySelectorAll('.lesson-stage :is(.scroll, .grid)')]
  .some((part) => part.scrollHeight > part.clientHeight + 1)"""


def picture_up(page):
    page.wait_for_function(PICTURE_UP)


def at_stop(page, stop):
    expect(page.locator("[data-lesson]")).to_have_attribute("data-stop", str(stop))
    picture_up(page)


def onward(page):
    page.locator(".lesson-moves .onward").click()


def a_wrong_answer(question):
    """One whose mistake has a name, if there is one."""
    key = question["solution"]["key"]
    wrong = sorted((e for e in key["entries"] if not e["right"]), key=lambda e: not e["mistake"])
    if key["form"] == "choice":
        return wrong[0]["option"]
    texts = [
        " ".join(map(str, e["values"])) if "values" in e else f"{e['value']:.5f}" for e in wrong
    ]
    return next(text for text in [*texts, "98765"] if not mark(key, text).right)


def answer(page, question, text):
    """Give an answer in the way that its kind asks for, and return the question's element."""
    picture_up(page)
    element = page.locator(f'[data-question="{question["id"]}"]')
    if question["kind"] == "node":
        page.locator(f'.lesson-stage .card[data-node="{text}"]').click()
    elif question["kind"] == "setting":
        options = [entry["option"] for entry in question["solution"]["key"]["entries"]]
        position = options.index(text)
        for slider in reversed(page.locator(".sliders input").all()):
            position, at = divmod(position, int(slider.get_attribute("max")) + 1)
            slider.fill(str(at))
        element.get_by_role("button", name="Check").click()
    elif question["options"]:
        at = [option["value"] for option in question["options"]].index(text)
        element.locator(".offered").nth(at).click()
    else:
        element.get_by_role("textbox").fill(text)
        element.get_by_role("textbox").press("Enter")
    return element
