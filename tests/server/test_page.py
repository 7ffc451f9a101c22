"""The page, in a real browser."""

import shutil
from xml.etree import ElementTree

import pytest
from helpers import assert_valid_ud, conllu, rows, stackparse

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), ""
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the page's tests need chromium on the PATH")

OFFLINE = "disable-gpu disable-quic no-first-run disable-background-networking \
    disable-component-update disable-sync"
TELESCOPE = "I saw the man with the telescope"
FILE = conllu("""
    # sent_id = a
    #no space, and <b>markup</b>
    1 Dogs dog NOUN _ _ 2 nsubj
    2 bark bark VERB _ _ 0 root

    # sent_id = b
    1 Cats cat NOUN _ Mine=Yes 2 nsubj _ Note=1
    2-3 can't
    2 ca can AUX _ _ 0 root
    3 n't not PART _ _ 2 advmod
    4 swim swim VERB _ _ 2 obj _ Check=head
""")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = [f"--{flag}" for flag in OFFLINE.split()]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def page(browser, server):
    faults = []
    with browser.new_context() as context:
        context.on("weberror", lambda event: faults.append(event.error))
        own = (server.url, "blob:", "data:")
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page = context.new_page()
        page.goto(server.url)
        expect(page.locator(".word").first).to_be_visible()
        yield page
    assert not faults


def enter(page, text):
    page.fill("#text", text)
    expect(page.locator(".text").first).to_have_text(text)


def open_file(page, content, name="round.conllu"):
    buffer = content if isinstance(content, bytes) else content.encode()
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": buffer})


def word(page, form):
    return page.locator(".word").filter(has=page.locator(f'.form:text-is("{form}")'))


def downloaded(page, button="#download"):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    with page.expect_download() as download:
        page.locator(button).first.click()
    return download.value.path().read_bytes().decode()


def arcs(page):
    return {row[1]: (int(row[6]), row[7]) for row in rows(downloaded(page))}


def test_the_mouse_gives_a_head_and_the_rest_is_redrawn(page, tmp_path):
    enter(page, TELESCOPE)
    assert arcs(page)["telescope"] == (2, "obl")
    word(page, "telescope").drag_to(word(page, "man"))
    expect(page.locator(".arc.pinned")).to_have_text("nmod")
    assert arcs(page)["telescope"] == (4, "nmod")
    assert_valid_ud(downloaded(page), tmp_path)
    page.click("#undo")
    expect(page.locator(".arc.pinned")).to_have_count(0)
    assert arcs(page)["telescope"] == (2, "obl")
    word(page, "saw").click()
    page.click("#head")
    word(page, "man").click()
    found = arcs(page)
    assert found["saw"][0] == 4 and [head for head, _ in found.values()].count(0) == 1


def test_the_keyboard_gives_a_tag_a_relation_and_a_head(page):
    enter(page, "I saw her duck.")
    page.focus("#next-doubt")
    for key in ("Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowRight", "t"):
        page.keyboard.press(key)
    page.keyboard.type("verb\n")
    expect(word(page, "duck").locator(".pinned")).to_have_text("VERB")
    expect(page.locator(".arc").nth(3)).not_to_have_text("obj")
    page.keyboard.type("rparataxis\n")
    for key in ("h", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert arcs(page)["duck"] == (3, "parataxis")
    page.keyboard.press("Control+z")
    expect(page.locator("#head")).to_have_text("saw")


def test_a_choice_that_allows_no_tree_says_why_and_changes_nothing(page):
    enter(page, TELESCOPE)
    word(page, "telescope").drag_to(word(page, "man"))
    word(page, "saw").click()
    page.click("#root")
    before = downloaded(page)
    word(page, "man").drag_to(word(page, "telescope"))
    expect(page.locator("#message")).to_contain_text("“man”, “telescope” would form a cycle")
    page.click("#root")
    expect(page.locator("#message")).to_contain_text("one root, and “saw” is pinned")
    assert downloaded(page) == before


def test_a_file_comes_back_as_it_was_but_for_its_corrections(page, file):
    saved = "\ufeff" + FILE.replace("\n\n", "\n\n\n").replace("\n", "\r\n").rstrip()
    open_file(page, saved)
    expect(page.locator(".check")).to_have_text("Check=head")
    assert downloaded(page) == saved
    page.click("#next-doubt")
    expect(page.locator("#form")).to_have_text("swim")
    page.keyboard.press("0")
    expect(page.locator(".check")).to_have_count(0)
    result = downloaded(page)
    assert result.startswith(saved[: saved.index("1\tCats")]) and "\n2-3\tcan't" in result
    cats, ca, _, swim = rows(result.replace("\r", ""))[2:]
    assert cats[5:] == ["Mine=Yes", "4", "nsubj", "_", "Note=1"] and ca[6:8] == ["4", "aux"]
    assert swim[6:] == ["0", "root", "_", "Pinned=head"]
    assert "Pinned=head" in stackparse("parse", "--keep-annotations", file("a.conllu", result))
    page.locator(".reset:visible").click()
    assert downloaded(page) == saved


def test_without_redrawing_only_the_choice_changes(page):
    open_file(page, FILE)
    word(page, "swim").click()
    page.uncheck("#redraws")
    page.fill("#lemma", "swam")
    page.keyboard.press("Enter")
    changed = FILE.replace("swim\tswim", "swim\tswam").replace("=head", "=head|Pinned=lemma")
    assert downloaded(page) == changed


def test_a_roots_pin_settles_its_relation_too_and_features_are_sorted(page):
    open_file(page, conllu("1 Dogs dog NOUN _ _ 0 root _ DepConf=0.5|Check=head,dep"))
    word(page, "Dogs").click()
    page.uncheck("#redraws")
    page.click("#deprel-field .pin")
    expect(page.locator(".tree .doubtful, .check")).to_have_count(0)
    expect(page.locator(".pin[aria-pressed=true]")).to_have_count(2)
    page.click("#deprel-field .pin")
    page.fill("#feats", "NumType=Card|Number=Plur|Case=Nom")
    page.keyboard.press("Enter")
    [row] = rows(downloaded(page))
    assert (row[5], row[9]) == ("Case=Nom|Number=Plur|NumType=Card", "DepConf=0.5|Pinned=feats")


def test_a_correction_brings_back_no_spacing_of_an_earlier_text(page, tmp_path):
    enter(page, "Well , dogs bark")
    word(page, "bark").click()
    page.click("#root")
    enter(page, "Well, dogs bark")
    assert_valid_ud(downloaded(page), tmp_path)


def test_a_reload_another_text_or_a_stopped_server_loses_no_correction(page, server):
    enter(page, TELESCOPE)
    word(page, "telescope").drag_to(word(page, "man"))
    enter(page, "Dogs bark.")
    enter(page, TELESCOPE)
    expect(page.locator(".arc.pinned")).to_have_text("nmod")
    open_file(page, FILE)
    word(page, "swim").click()
    server.stop()
    page.click("#root")
    expect(page.locator("#status")).to_contain_text("corrections are kept")
    assert [row[6] for row in rows(downloaded(page))[2:]] == ["2", "_", "2", "0"]
    server.start()
    expect(page.locator(".arc.pinned")).to_have_text("root")
    expect(page.locator("#status")).to_be_hidden()
    page.reload()
    expect(page.locator(".arc.pinned")).to_have_text("root")
    assert arcs(page)["ca"] == (4, "aux")
    page.click("#close")
    expect(page.locator(".arc.pinned")).to_have_text("nmod")


def test_doubts_are_found_across_the_pages_of_a_file_and_faults_are_named(page):
    open_file(page, conllu("1 Yes _ INTJ _ _ 0 root") * 20 + "1\tbroken\n\n" + FILE)
    expect(page.locator("#count")).to_have_text("1 to 10 of 23 sentences")
    page.click("#next-doubt")
    expect(page.locator("#form")).to_have_text("swim")
    expect(page.locator(".problem").first).to_contain_text("round.conllu, line 41: expected 10")
    for content, cause in ("café".encode("latin-1"), "isn't UTF-8"), ("Prose.", "isn't CoNLL-U"):
        open_file(page, content, "other.txt")
        expect(page.locator("#status")).to_contain_text(cause)
    expect(page.locator("#file-name")).to_have_text("round.conllu")


def test_lemmas_features_entities_and_svg(page):
    enter(page, "Rex chased mice")
    expect(word(page, "Rex").locator(".entity")).to_have_text("PET")
    page.check("#details")
    expect(word(page, "mice").locator(".lemma, .feature")).to_have_text(["mouse", "Number=Plur"])
    svg = ElementTree.fromstring(downloaded(page, ".svg"))
    assert svg.tag == "{http://www.w3.org/2000/svg}svg" and "mouse" in svg.itertext()
    assert ".arc path" in svg.findtext("{http://www.w3.org/2000/svg}style")


def test_text_stays_text(page):
    markup = "<img/src=x/onerror=x()>&lt;"
    open_file(page, conllu(f"# {markup}\n1" + f" {markup}" * 5 + f" 0 {markup}"), "<img src=x>")
    expect(page.locator(".form")).to_have_text([markup])
    page.click(".word")
    expect(page.locator("#form")).to_have_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_a_long_right_to_left_sentence_in_a_narrow_window(page):
    page.set_viewport_size({"width": 360, "height": 700})
    open_file(page, conllu("\n".join(f"{i} מילה{i} _ X _ _ {i - 1} dep" for i in range(1, 61))))
    expect(word(page, "מילה1")).to_be_in_viewport()
    assert word(page, "מילה1").bounding_box()["x"] > word(page, "מילה2").bounding_box()["x"]
    word(page, "מילה1").click()
    for _ in range(20):
        page.keyboard.press("ArrowLeft")
    expect(word(page, "מילה21")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_first_load_explains_itself_and_can_be_left(page, slow_french):
    page.select_option("#model", "fr")
    expect(page.locator("#status")).to_contain_text("download")
    page.select_option("#model", "en")
    enter(page, "Dogs bark.")
    expect(page.locator("#status")).to_be_hidden()
    page.select_option("#model", "fr")
    expect(page.locator("#status")).to_contain_text("download")
    slow_french.set()
    expect(page.locator(".tag").first).to_have_text("_")


def test_a_language_that_is_only_passed_is_not_loaded(page):
    asked = []
    page.on("request", lambda sent: asked.append((sent.post_data_json or {}).get("model")))
    choose = "for (model.value of ['de', 'en']) model.dispatchEvent(new Event('change'))"
    with page.expect_request("**/labels"):
        page.evaluate(choose)
    assert "de" not in asked


def test_the_openapi_page_needs_no_network(page, server):
    page.goto(f"{server.url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text(["/models", "/process", "/parse"])
