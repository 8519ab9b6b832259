import re
from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from aetio import Index
from aetio.samples import ABSTRACTS
from scripts.command import serving
from tests.relations import SENTENCES

expect.set_options(timeout=20_000)
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def check_access(page):
    """At a phone's width in the dark, and at a desktop's in the light."""
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def press(page, key, saved):
    page.keyboard.press(key)
    expect(page.locator(".undo")).to_contain_text(saved)


def test_from_one_seed_through_two_rounds_to_an_export(page, index_of, tmp_path):
    index = index_of(*SENTENCES)
    with serving("--index", index.folder) as (address, _):
        page.goto(address)
        page.get_by_role("link", name="Teach it a relation").click()
        page.get_by_label("Name", exact=True).fill("my causes")
        page.get_by_label("An effect").fill("sciatica")
        page.get_by_role("button", name="Suggest wordings").click()
        expect(page.get_by_role("alert")).to_contain_text("two different names")
        check_access(page)
        page.get_by_label("Its cause").fill("herniation")
        page.get_by_role("button", name="Suggest wordings").click()

        first = page.locator(".suggestion").first
        expect(first).to_contain_text(re.compile(r"effect was caused by cause.*6 matches", re.S))
        press(page, "y", "marking a sentence right")
        expect(first).to_contain_text("1 of 1 right")
        press(page, "r", "rejecting")
        press(page, "u", "marking a sentence right")
        first.get_by_role("button", name="Accept").click()
        expect(page.locator(".undo")).to_contain_text("accepting")
        check_access(page)

        page.keyboard.press("n")
        with page.expect_response("**/vet?*"):
            page.locator("li", has_text="meningitis").get_by_label("Wrong").check()
        check_access(page)
        port = address.rpartition(":")[2]

    page.get_by_role("button", name="Start round 2").first.click()
    expect(page.get_by_role("alert")).to_contain_text("this was not done")
    with serving("--index", index.folder, "--port", port):
        page.reload()
        expect(page.locator("li", has_text="meningitis").get_by_label("Wrong")).to_be_checked()
        page.get_by_role("button", name="Start round 2").first.click()
        expect(page.locator("h1")).to_contain_text("my causes round 2")

        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        other_tab.locator(".suggestion", has_text="leads to").get_by_role("button", name="Accept").click()
        expect(other_tab.locator(".undo")).to_contain_text("leads to")
        page.locator(".suggestion", has_text="secondary to").get_by_role("link", name="or edit").click()
        page.get_by_label("Pattern, or an example").fill("effect:[] >nmod_secondry_to cause:[]")
        expect(page.locator("#preview")).to_contain_text("Did you mean nmod_secondary_to?")
        page.get_by_label("Pattern, or an example").fill("effect:[] >nmod_secondary_to cause:[word!=asthma]")
        expect(page.locator("#preview")).to_contain_text("3 matches")
        check_access(page)
        page.get_by_role("button", name="Accept instead").click()

        expect(page.locator(".coverage")).to_have_text(re.compile(r"Round 1\s+6\s+Round 2\s+8"))
        page.get_by_text("Many pairs at once").click()
        page.get_by_label("Or a CSV").set_input_files(
            {"name": "s.csv", "mimeType": "text/csv", "buffer": b"cause;symptom\ngout;pain\n"}
        )
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.locator("li", has_text="pain and gout")).to_contain_text("no sentence has both")
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert len(list(index.extract(patterns=path))) == 6 + 4 + 3


def test_from_an_empty_index_through_the_causes_page(page, tmp_path, write_corpus):
    index = Index(tmp_path / "index")
    with serving("--index", index.folder) as (address, _):
        page.goto(address)
        check_access(page)
        page.get_by_label("Files of abstracts").set_input_files(
            {"name": "my notes.xml", "mimeType": "text/xml", "buffer": b"<Pubmed"}
        )
        page.get_by_role("button", name="Add to the index").click()
        expect(page.locator("main .problem")).to_have_text(re.compile(r"^my notes\.xml"))
        page.get_by_label("Files of abstracts").set_input_files(ABSTRACTS)
        page.get_by_role("button", name="Add to the index").click()
        expect(page.get_by_text("Added 60 documents from abstracts.jsonl")).to_be_visible()

        page.get_by_role("combobox").fill("jau")
        expect(page.get_by_role("option").first).to_have_text("jaundice")
        page.keyboard.press("ArrowDown")
        check_access(page)
        page.keyboard.press("Enter")
        stones = page.locator(".cause", has=page.get_by_role("heading", name="choledocholithiasis")).first
        expect(stones).to_contain_text("6 papers")
        stones.locator("summary").click()
        expect(stones.locator(".evidence blockquote")).to_have_count(6)
        expect(stones.locator(".evidence blockquote").first.locator("mark")).to_have_text(
            ["Choledocholithiasis", "obstructive jaundice"]
        )
        expect(page.locator("#set-aside .cause", has_text="carotenemia")).to_contain_text("negated")

        stones.get_by_role("button", name="Accept").click()
        expect(stones.locator(".tag.good")).to_have_text("accepted")
        expect(stones.locator(".evidence blockquote").first).to_be_visible()
        page.get_by_role("button", name="Reject Gilbert syndrome").click()
        expect(page.locator("#set-aside .cause").first).to_contain_text("Gilbert syndrome")
        page.get_by_role("button", name="Merge or rename hepatitis A").click()
        check_access(page)
        page.locator(":popover-open").get_by_label("Merge into").fill("pancreatic cancer")
        page.keyboard.press("Enter")
        expect(page.get_by_text("You merged hepatitis A into pancreatic cancer.").first).to_be_visible()
        assert {"Gilbert syndrome", "hepatitis A"}.isdisjoint(
            one.name for one in index.causes("jaundice").causes
        )

        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("button", name="Saved")).to_be_visible()
        index.add(
            write_corpus(
                {"id": "n", "pmid": 42, "year": 2024, "abstract": "The jaundice was caused by babesiosis."}
            )
        )
        page.goto(address)
        expect(page.get_by_text("1 new cause")).to_be_visible()
        with page.expect_response(lambda response: response.status == 204):
            page.get_by_role("link", name="jaundice").last.click()
        page.get_by_role("link", name="Show only these").click()
        expect(page.locator(".cause:has(.rank) h3")).to_have_text(["babesiosis"])
        expect(page.get_by_role("link", name="PubMed n")).to_have_attribute(
            "href", "https://pubmed.ncbi.nlm.nih.gov/42/"
        )
        assert index.review("jaundice").news() == (0, 0)

        page.get_by_text("Filters", exact=True).click()
        page.get_by_label("From year").fill("2024")
        page.get_by_label("To year").fill("2024")
        page.get_by_role("button", name="Apply").click()
        expect(page.get_by_text("Filters: since 2024; until 2024")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="RIS").click()
        assert "AN  - 42" in download.value.path().read_text()
        page.get_by_role("link", name="Abstract of n").click()
        expect(page.locator("#quoted")).to_have_text("The jaundice was caused by babesiosis.")
        check_access(page)


def test_search_shows_captures_counts_and_drawings(page, sample_index):
    with serving("--index", sample_index.folder) as (address, _):
        page.goto(f"{address}/search")
        check_access(page)
        page.get_by_role("link", name="<>:sciatica is $caused").click()
        expect(page.locator(".reading svg")).to_have_accessible_name(
            "caused, nmod_by, endometriosis; caused, nsubjpass, sciatica"
        )
        page.locator("aside").get_by_role("link", name="choledocholithiasis", exact=True).click()
        expect(page.locator("blockquote").first.locator("mark")).to_have_text(
            ["jaundice", "choledocholithiasis"]
        )
        page.get_by_text("Parse", exact=True).first.click()
        expect(page.locator(".parse svg")).to_contain_text("nsubjpass")
        check_access(page)


def test_abstracts_and_names_stay_text(page, index_of):
    record = {"id": f'"{MARKUP}', "title": MARKUP, "abstract": f"The fever was caused by malaria, {MARKUP}."}
    index = index_of(record)
    index.review("fever").rename("malaria", MARKUP)
    with serving("--index", index.folder) as (address, _):
        page.goto(f"{address}/sets")
        page.get_by_label("Name", exact=True).fill("it's mine")
        page.get_by_text("Many pairs at once").click()
        page.get_by_label("One pair a line").fill(f"fever, malaria\nfever, {MARKUP}")
        page.get_by_role("button", name="Suggest wordings").click()
        page.wait_for_url("**/sets/*")
        id, text = quote(record["id"]), quote(MARKUP)
        for path in (
            "/sets/it's mine",
            "/causes?symptom=fever",
            f"/causes?symptom={text}",
            "/search?q=fever",
            f"/search?q={text}",
            f"/document?id={id}",
            f"/parse?id={id}",
        ):
            page.goto(address + path)
            expect(page.locator("main")).to_contain_text("<img src=x onerror=")
            expect(page.locator("main :is(img, script)")).to_have_count(0)
