"""Questions as a QTI 1.2 package for Canvas: a quiz for each set, and a group for each question."""

import hashlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from dtlab.exercises.answer_key import ChoiceKey, NumberKey, RangeEntry
from dtlab.publish import lms, site
from dtlab.publish.lms import PortableHtml, add, decimal
from dtlab.publish.question_bank import PosedQuestion, QuestionSet
from dtlab.views.markup import Markup, el

MISTAKES_TOLD = 8
LONGEST_TITLE = 200
_IMAGES = "images"
_RESPONSE = "response1"
_META = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def package(sets: Sequence[QuestionSet]) -> bytes:
    html = PortableHtml(f"%24IMS-CC-FILEBASE%24/{_IMAGES}")
    files: dict[str, bytes] = {}
    manifest = Element(
        "manifest",
        identifier=_ident([each.name for each in sets]),
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    for each in sets:
        ident = _ident(each)  # Canvas would lay a package with the same ids over an earlier quiz
        quiz, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
        files |= {quiz: _assessment(ident, each, html), meta: _settings(ident, each)}
        resource = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
        add(resource, "file", href=quiz)
        add(resource, "dependency", identifierref=f"{ident}_meta")
        resource = add(resources, "resource", identifier=f"{ident}_meta", type=_META, href=meta)
        add(resource, "file", href=meta)
    for name, content in html.files.items():
        files[path := f"{_IMAGES}/{name}"] = content
        resource = add(resources, "resource", identifier=_ident(name), type="webcontent", href=path)
        add(resource, "file", href=path)
    return site.zipped({"imsmanifest.xml": lms.document(manifest), **files})


def _ident(content: object) -> str:
    return "i" + hashlib.sha256(ascii(content).encode()).hexdigest()[:32]


def _settings(ident: str, questions: QuestionSet) -> bytes:
    quiz = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": questions.title,
        "description": "",
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "quiz_type": "assignment",
        "points_possible": str(len(questions.pools)),
        "show_correct_answers": "true",
        "allowed_attempts": "1",
        "available": "false",
    }
    for name, value in settings.items():
        add(quiz, name, value)
    return lms.document(quiz)


def _assessment(ident: str, questions: QuestionSet, html: PortableHtml) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=questions.title)
    _fields(add(assessment, "qtimetadata"), cc_maxattempts="1")
    whole = add(assessment, "section", ident="root_section")
    for number, pool in enumerate(questions.pools, 1):
        section, variants, title = whole, lms.variants_of(pool), pool.title[:LONGEST_TITLE]
        if len(variants) > 1:
            section = add(whole, "section", ident=f"{ident}_{number}", title=title)
            selection = add(section, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", "1")
        for variant, posed in enumerate(variants, 1):
            item = add(section, "item", ident=f"{ident}_{number}_{variant}", title=title)
            _item(item, posed, html)
    return lms.document(root)


def _item(item: Element, posed: PosedQuestion, html: PortableHtml) -> None:
    key = posed.key
    _fields(
        add(item, "itemmetadata/qtimetadata"),
        question_type="numerical_question"
        if key["form"] == "number"
        else "multiple_choice_question",
        points_possible="1",
    )
    presentation = add(item, "presentation")
    _material(presentation, html.of([posed.prompt, posed.figure]))
    processing = add(item, "resprocessing")
    score = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}
    add(add(processing, "outcomes"), "decvar", **score)
    feedback = {"general_fb": html.of(posed.explanation)}
    if html.of(posed.explanation):
        _show(_condition(processing, "other"), "general_fb")
    if key["form"] == "number":
        feedback |= _numbers(presentation, processing, key, html)
    elif key["form"] == "choice":
        feedback |= _options(presentation, processing, key, html, item.attrib["ident"])
    for name, text in feedback.items():
        if text:
            # Canvas takes bare words for plain text, and drops their <, > and &.
            said = f'<div dir="auto">{text}</div>'
            _material(add(add(item, "itemfeedback", ident=name), "flow_mat"), said)


def _numbers(
    presentation: Element, processing: Element, key: NumberKey, html: PortableHtml
) -> dict[str, str]:
    """Canvas gives full marks to every number that is listed, so wrong ones go in a comment."""
    response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    praise = html.of(next(entry["feedback"] for entry in key["entries"] if entry["right"]))
    for entry in key["entries"]:
        if entry["right"]:
            condition = add(processing, "respcondition", **{"continue": "No"})
            ends = add(condition, "conditionvar")
            add(ends, "vargte", decimal(entry["low"]), respident=_RESPONSE)
            add(ends, "varlte", decimal(entry["high"]), respident=_RESPONSE)
            add(condition, "setvar", "100", action="Set", varname="SCORE")
            if praise:
                _show(condition, "correct_fb")
    slips: list[Markup] = [
        el("li", f"If you got {_about(entry)}: ", entry["feedback"])
        for entry in key["entries"]
        if entry["feedback"] and not entry["right"] and entry["mistake"] != "rounding"
    ]
    if not slips:
        return {"correct_fb": praise}
    _show(_condition(processing, "other"), "general_incorrect_fb")
    return {"correct_fb": praise, "general_incorrect_fb": html.of(el("ul", *slips[:MISTAKES_TOLD]))}


def _about(entry: RangeEntry) -> str:
    """A wrong cut is a stretch, and any other slip is one value."""
    if entry["mistake"].endswith(" cut"):
        return f"from {decimal(entry['low'], 4)} to {decimal(entry['high'], 4)}"
    return f"about {decimal(entry['value'], 4)}"


def _options(
    presentation: Element, processing: Element, key: ChoiceKey, html: PortableHtml, ident: str
) -> dict[str, str]:
    """A choice in Canvas has one right option, so any other right one is not offered."""
    best = next(entry for entry in key["entries"] if entry["right"])
    offered = [entry for entry in key["entries"] if entry is best or not entry["right"]]
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single")
    choices, feedback = add(response, "render_choice"), {}
    for number, entry in enumerate(offered, 1):
        name = f"{ident}_{number}"
        _material(add(choices, "response_label", ident=name), html.of(entry["label"]))
        if said := html.of(entry["feedback"]):
            feedback[f"{name}_fb"] = said
            _show(_condition(processing, "varequal", name), f"{name}_fb")
    condition = _condition(processing, "varequal", f"{ident}_{offered.index(best) + 1}")
    condition.set("continue", "No")
    add(condition, "setvar", "100", action="Set", varname="SCORE")
    return feedback


def _condition(processing: Element, test: str, value: str | None = None) -> Element:
    condition = add(processing, "respcondition", **{"continue": "Yes"})
    add(add(condition, "conditionvar"), test, value, **({"respident": _RESPONSE} if value else {}))
    return condition


def _show(condition: Element, feedback: str) -> None:
    add(condition, "displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _material(parent: Element, html: str) -> None:
    add(add(parent, "material"), "mattext", html, texttype="text/html")


def _fields(metadata: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
