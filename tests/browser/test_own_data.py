import re

from playwright.sync_api import expect

from tests.browser.driving import serving, streamlit

LIST = "英語,日本語\nharbour,港\numbrella,傘\nferry,連絡船\nseagull,かもめ\n"


def upload(visitor, area, name, content):
    area.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    visitor.settle()


def test_upload_train_restart_and_manage(visit, home):
    with serving(home) as server:
        visitor = visit(server, "words?words.model=eng-kor-words&words.hidden=32")
        panel = visitor.tab("Word list")
        panel.get_by_text("Upload", exact=True).click()
        upload(visitor.settle(), panel, "港.csv", LIST.encode("cp932"))
        expect(panel).to_contain_text(re.compile("Train will use 港.csv.*連絡船.*4 pairs"))
        visitor.train()
        expect(visitor.answer.locator(".answer span")).to_have_text("港")

    # A deep link, as the first request to a server that Streamlit itself has started.
    with serving(home, streamlit("streamlit_app.py")) as server:
        visitor = visit(server, "models")
        visitor.choose("Model", "my-港-gru-32")
        with visitor.page.expect_download() as download:
            visitor.press("Download")
        visitor.sidebar.get_by_text("Rename").click()
        visitor.page.get_by_role("textbox", name="New name").fill("harbour words")
        visitor.page.keyboard.press("Enter")
        listed = visitor.page.locator("table.plain").last
        expect(listed).to_contain_text("harbour words")
        visitor.settle().press("Delete")
        visitor.press("Keep it")
        expect(listed).to_contain_text("harbour words")
        visitor.press("Delete")
        visitor.press("Delete for good")
        expect(listed).not_to_contain_text("harbour words")

        visitor.sidebar.get_by_text("Import").click()
        upload(visitor, visitor.sidebar, "junk.zip", b"junk")
        expect(visitor.sidebar.locator(".problem")).to_contain_text("junk.zip is not a model")
        upload(visitor, visitor.sidebar, "back.zip", download.value.path().read_bytes())
        expect(listed).to_contain_text("back")
        visitor.sidebar.get_by_text("Train further").first.click()
        visitor.sidebar.get_by_role("button", name="Train further").last.click()
        expect(visitor.page.get_by_test_id("stMain")).to_contain_text("starting from back", timeout=120_000)
        visitor.settle().press("Open in Words")
        expect(visitor.answer.locator(".answer span")).to_have_text("港")


def test_pasted_edited_swapped_and_refused_data(server, visit):
    visitor = visit(server, "words?words.model=eng-kor-words-classic")
    panel = visitor.tab("Word list")
    panel.get_by_test_id("stDataFrame").dblclick(position={"x": 120, "y": 55})
    editor = visitor.page.locator("#portal textarea, #portal input")
    editor.fill("verb")
    editor.press("Enter")
    expect(panel).to_contain_text(re.compile("Train will use edited list.*verb단어"))
    panel.get_by_text("Paste", exact=True).click()
    for text, shown in (
        ("one column\nonly", "line 1: found no pair"),
        ("**cat**\t<i>chat</i>\ndog\tchien", "**cat**<i>chat</i>"),
    ):
        panel.locator("textarea").fill(text)
        panel.locator("textarea").blur()
        expect(panel).to_contain_text(shown)
    panel.get_by_text("Swap the columns").click()
    expect(panel).to_contain_text("chiendog")


def test_two_tabs_queue_and_each_gets_its_own_model(server, visit):
    first, second = (visit(server, f"next-char?next-char.hidden={size}&next-char.epochs=1") for size in (8, 16))
    for visitor in (first, second):
        visitor.sidebar.get_by_role("button", name="Train", exact=True).click()
    for visitor, size in ((first, 8), (second, 16)):
        expect(visitor.heading).to_contain_text(re.compile(f"Answered by my-.*hidden size {size},"), timeout=120_000)
