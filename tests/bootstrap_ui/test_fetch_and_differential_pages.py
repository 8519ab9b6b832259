from playwright.sync_api import expect

from aetio.llm.config import config_path
from scripts.command import serving
from scripts.imitated_ncbi import Paper
from tests.bootstrap_ui.test_browser import MARKUP, check_access
from tests.differential.test_differentials import CASE, PAPERS


def test_from_an_empty_index_to_a_list_and_from_pmids_to_abstracts(page, ncbi, tmp_path):
    ncbi.papers = {11: Paper("Uremia causes hiccups."), 12345678: Paper("Gout causes fever.")}
    (tmp_path / "export.csv").write_text("PMID,Title\n12345678,A report of gout\n")
    with serving() as (address, _):
        page.goto(address)
        page.get_by_role("combobox").fill("hiccups")
        page.get_by_role("button", name="Find causes").click()
        check_access(page)
        assert ncbi.server.calls == []
        page.get_by_role("button", name="Fetch from PubMed").click()
        expect(page.locator(".cause")).to_contain_text("Uremia causes hiccups.")
        expect(page.locator(".done")).to_contain_text("PubMed has 1 paper")
        page.goto(address)
        page.get_by_label("Files of abstracts").set_input_files(tmp_path / "export.csv")
        page.get_by_role("button", name="Add to the index").click()
        page.get_by_role("button", name="Fetch 1 abstract from PubMed").click()
        expect(page.locator(".done")).to_contain_text("PubMed has 1 paper")
        expect(page.locator(".hero")).to_contain_text("2 abstracts")


def test_pasted_answers_and_a_model_give_one_differential(page, index_of, model):
    server = model(lambda _: "1. Pericarditis\n2. Gout")
    config_path().write_text('[models.far]\nmodel = "x"\nbase_url = "https://models.invalid/v1"')
    with serving("--index", index_of(*PAPERS).folder, "--model", "openai:near") as (address, _):
        page.goto(f"{address}/differential")
        expect(page.locator("form")).to_contain_text("Ask far sends the case to models.invalid")
        page.get_by_label("The case", exact=True).fill(f"{CASE} {MARKUP}")
        page.get_by_text("Paste answers").click()
        page.get_by_label("Source 1").fill(MARKUP)
        page.get_by_label("Answer 1").fill("Sure!\n1. **Pericarditis**: likely")
        page.get_by_role("button", name="Rank the diagnoses").click()
        expect(page.locator("#unnamed")).to_contain_text("pneumonia")
        assert server.calls == []
        page.get_by_label("Ask openai:near").check()
        page.get_by_role("button", name="Rank the diagnoses").click()
        first = page.locator("#diagnoses .cause").first
        expect(first).to_contain_text("2 of 2")
        expect(first.locator(".tags")).to_contain_text(f"{MARKUP} #1")
        first.get_by_text("Stated to cause: fever").click()
        expect(first.locator("blockquote").first).to_have_text(PAPERS[0])
        expect(page.locator("#findings")).to_contain_text("Denied: cough")
        check_access(page)
        assert "ever" not in page.url
