import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from playground import Refusal, paths
from playground.checkpoints import folders, store
from playground.text.files import File

FORMAT_1 = Path(__file__).parents[1] / "format-1"
TRANSLATOR = folders.read_folder(FORMAT_1 / "translator")
LANGUAGE_MODEL = folders.read_folder(FORMAT_1 / "language-model")
WRITER = """
import sys
from pathlib import Path
from playground.checkpoints import folders
model = folders.read_folder(Path(sys.argv[1]))
for _ in range(40):
    folders.write_folder(model, Path(sys.argv[2]))
"""


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def names_of(checkpoint):
    return set(dict(checkpoint.contents()))


@pytest.mark.parametrize("before", ["nothing", "an empty folder", "a model"])
def test_overlapping_saves_leave_one_whole_model_and_nothing_else(tmp_path, before):
    models = [TRANSLATOR, LANGUAGE_MODEL, TRANSLATOR]
    for trial in range(8):
        folder = tmp_path / str(trial) / "model"
        if before == "an empty folder":
            folder.mkdir(parents=True)
        if before == "a model":
            folders.write_folder(LANGUAGE_MODEL, folder)
        with ThreadPoolExecutor() as pool:
            written = list(pool.map(folders.write_folder, models, [folder] * 3))
        assert [names_of(model) for model in written] == [names_of(model) for model in models]
        assert names_in(folder) == names_of(store.find(folder))
        assert names_in(folder.parent) == {"model"}


def test_a_reader_sees_whole_models_while_other_processes_save(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "translator", tmp_path / "model")
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, FORMAT_1 / name, folder], cwd=FORMAT_1.parents[1])
        for name in ("translator", "language-model")
    ]
    while any(writer.poll() is None for writer in writers):
        store.find(folder).check_everything()
    assert [writer.returncode for writer in writers] == [0, 0]
    assert names_in(folder) == names_of(store.find(folder))


def test_a_model_loaded_from_a_folder_outlasts_its_replacement(tmp_path):
    folders.write_folder(TRANSLATOR, tmp_path / "model")
    loaded = store.find(tmp_path / "model")
    folders.write_folder(LANGUAGE_MODEL, tmp_path / "model")
    loaded.check_everything()
    assert loaded.task.name == "translate"


def test_a_saved_model_that_was_replaced_is_not_called_damaged():
    loaded = store.add(TRANSLATOR, "mine")
    folders.write_folder(LANGUAGE_MODEL, paths.saved_models() / "mine")
    with pytest.raises(Refusal, match="replaced"):
        loaded.check_everything()


def test_a_missing_file_is_still_called_damage(tmp_path):
    folders.write_folder(TRANSLATOR, tmp_path / "model")
    next((tmp_path / "model").glob("memory.*")).unlink()
    with pytest.raises(Refusal, match=r"damaged\. memory"):
        store.find(tmp_path / "model").check_everything()


def test_a_first_save_that_was_killed_is_no_model_and_blocks_nothing(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "translator", tmp_path / "model")
    (folder / "model.json").rename(folder / folders.LOCK)
    with pytest.raises(Refusal, match="no model"):
        store.find(folder)
    folders.write_folder(LANGUAGE_MODEL, folder)
    assert names_in(folder) == names_of(LANGUAGE_MODEL)


def test_overlapping_additions_get_a_name_each():
    with ThreadPoolExecutor() as pool:
        added = list(pool.map(store.add, [TRANSLATOR] * 4, ["mine"] * 4))
    assert {model.name for model in added} == names_in(paths.saved_models()) == {"mine", "mine-2", "mine-3", "mine-4"}


def test_saving_to_the_working_directory_keeps_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for model in (TRANSLATOR, LANGUAGE_MODEL):
        folders.write_folder(model, Path())
        assert names_in(Path()) == names_of(model)
        assert store.find(".").task == model.task


def test_only_a_rebuild_writes_among_the_shipped_models(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "SHIPPED", tmp_path / "checkpoints")
    shipped = shutil.copytree(FORMAT_1 / "translator", paths.SHIPPED / "dates")
    (tmp_path / "link").symlink_to(shipped)
    for folder in (shipped, shipped / "inner", tmp_path / "link", paths.SHIPPED / "new"):
        with pytest.raises(Refusal, match="ship with the app"):
            folders.write_folder(LANGUAGE_MODEL, folder)
    assert names_in(shipped) == names_of(TRANSLATOR)
    folders.write_folder(LANGUAGE_MODEL, shipped, over_shipped=True)
    assert names_in(shipped) == names_of(LANGUAGE_MODEL)


@pytest.mark.parametrize("place", ["dates", "mine", "other", "home/models/dates"])
def test_the_name_to_load_never_leads_to_another_model(tmp_path, monkeypatch, place):
    monkeypatch.chdir(tmp_path)
    store.add(TRANSLATOR, "mine")
    folders.write_folder(LANGUAGE_MODEL, Path(place))
    assert names_of(store.find(store.name_to_load(Path(place)))) == names_of(LANGUAGE_MODEL)
    assert store.name_to_load(paths.saved_models() / "mine") == "mine"


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.from_regex(r"[aé私_]([a é私_.-]{0,58}[2é私_])?", fullmatch=True), st.sampled_from(["", " (1)"]))
def test_a_name_survives_download_and_import(name, copy_number):
    content = store.to_zip(store.find(store.rename(store.add(TRANSLATOR, "mine").name, name)))
    download = File(unicodedata.normalize("NFD", f"{name}{copy_number}.zip"), content)
    beside_it = store.import_zip(download).name
    assert beside_it == f"{name[:55]}-2"
    store.delete(beside_it)
    store.delete(name)
    assert store.import_zip(download).name == name
    store.delete(name)
