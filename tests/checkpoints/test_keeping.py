import errno
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground
from playground import Model, Refusal
from playground.checkpoints import folders, store
from playground.checkpoints.checkpoint import MANIFEST, Checkpoint
from playground.text.files import File

FORMAT_1 = Path(__file__).parents[1] / "format-1"
FILES = {path.name: path.read_bytes() for path in (FORMAT_1 / "translator").glob("*")}


def old(name):
    return store.find(FORMAT_1 / name)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return File("gift.zip", buffer.getvalue())


def test_format_version_1_opens_whole_and_answers_as_it_did():
    expected = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))
    for name in ("translator", "language-model"):
        old(name).check_everything()
        assert old(name).corpus()
    translation = Model.of(old("translator")).translate(expected["source"])
    assert translation.text == expected["translation"]
    np.testing.assert_allclose(translation.trace.chosen_probabilities, expected["chosen"], atol=1e-4)
    np.testing.assert_allclose(
        Model.of(old("language-model")).predict(expected["prompt"]).probabilities, expected["next"], atol=1e-5
    )


def test_a_downloaded_model_gives_the_same_probabilities_elsewhere(language_model):
    imported = store.import_zip(File("from a friend.zip", store.to_zip(language_model.checkpoint)))
    assert list(store.saved()) == ["from a friend"]
    assert imported.corpus() == language_model.checkpoint.corpus()
    again = playground.load("from a friend").predict("the nam")
    np.testing.assert_array_equal(again.probabilities, language_model.predict("the nam").probabilities)


def test_import_writes_only_what_the_manifest_names_and_only_in_the_store(home, tmp_path):
    store.import_zip(zipped({f"inner/{name}": content for name, content in FILES.items()} | {"../../stray.txt": b"x"}))
    written = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {home / "models" / "gift" / name for name in FILES}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 3}, "gift has format version 3"),
        ({"files": {"../outside.json": "0" * 64}}, "damaged"),
        ({"members": []}, "damaged"),
    ],
)
def test_a_bad_manifest_is_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        store.import_zip(zipped(FILES | {MANIFEST: json.dumps(json.loads(FILES[MANIFEST]) | change)}))
    assert not store.saved()


def test_a_pickle_in_place_of_weights_is_refused_even_with_the_right_hash():
    source = old("translator")
    files = {
        name: pickle.dumps({}) if name.startswith("weights") else source.read(name) for name in source.manifest.files
    }
    with pytest.raises(Refusal, match="damaged"):
        store.import_zip(File("gift.zip", store.to_zip(Checkpoint.assemble("gift", source.manifest, files))))


@given(st.sampled_from(sorted(set(FILES) - {MANIFEST})), st.floats(0, 1, exclude_max=True), st.booleans())
def test_any_damage_to_a_file_is_noticed(name, where, cut):
    content, place = FILES[name], int(where * len(FILES[name]))
    damaged = content[:place] + (b"" if cut else bytes([content[place] ^ 1]) + content[place + 1 :])
    with pytest.raises(Refusal, match="damaged"):
        Checkpoint.open("old", (FILES | {name: damaged}).__getitem__).check_everything()


@given(st.randoms(use_true_random=False), st.sampled_from([None, -1, 0, 3, 10**12, 1e308, "", "lstm", [], {}, True]))
def test_any_edit_of_the_manifest_gives_a_working_model_or_a_refusal(random, value):
    manifest = node = json.loads(FILES[MANIFEST])
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not node[key] or not isinstance(node[key], dict | list) or random.random() < 0.2:
            break
        node = node[key]
    node[key] = value
    try:
        checkpoint = Checkpoint.open("old", (FILES | {MANIFEST: json.dumps(manifest).encode()}).__getitem__)
        checkpoint.check_everything()
    except Refusal as refusal:
        assert "old" in str(refusal)
    else:
        assert Model.of(checkpoint).translate("Does Mina have any pears?").to_json()["steps"]


def test_rename_and_delete_touch_only_the_users_own_models():
    assert [store.add(old("translator"), "mine").name for _ in range(2)] == ["mine", "mine-2"]
    for name in ("../up", "", "MINE-2", "english-classic", "nul"):
        with pytest.raises(Refusal):
            store.rename("mine", name)
    with pytest.raises(Refusal, match="not one of your"):
        store.delete("english-classic")
    store.rename("mine", "私の model")
    store.delete("mine-2")
    assert list(store.saved()) == ["私の model"]


def test_a_folder_that_is_not_a_model_is_never_replaced(tmp_path):
    (tmp_path / MANIFEST).write_text("{}")
    with pytest.raises(Refusal, match="not a model"):
        folders.write_folder(old("translator"), tmp_path)
    assert (tmp_path / MANIFEST).read_text() == "{}"


def test_replacing_a_model_keeps_the_users_notes_beside_it(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "translator", tmp_path / "model")
    (folder / "notes.txt").write_text("mine")
    assert folders.write_folder(old("language-model"), folder).task.name == "generate"
    assert {path.name for path in folder.iterdir()} == {"notes.txt", *dict(old("language-model").contents())}


@pytest.mark.parametrize("room", range(4))
def test_a_full_disk_leaves_the_old_model_whole(tmp_path, monkeypatch, room):
    folder, left = shutil.copytree(FORMAT_1 / "translator", tmp_path / "model"), iter(range(room))

    def fsync(_):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(Refusal, match="No space"):
        folders.write_folder(old("language-model"), folder)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES


def test_a_kill_at_any_moment_of_overwriting_leaves_a_whole_model(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "translator", tmp_path / "model")
    script = f"""
from pathlib import Path
from playground.checkpoints import folders
models = [folders.read_folder(Path({str(FORMAT_1)!r}, name)) for name in ("language-model", "translator")]
print(flush=True)
for model in models * 2000:
    folders.write_folder(model, Path({str(folder)!r}))
"""
    for delay in np.random.default_rng(0).uniform(0, 0.05, 12):
        with subprocess.Popen(
            [sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=FORMAT_1.parents[1]
        ) as writer:
            writer.stdout.readline()
            time.sleep(delay)
            assert writer.poll() is None
            writer.kill()
        folders.read_folder(folder).check_everything()
