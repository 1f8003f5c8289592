"""Brings the manifest of an earlier format version up to date, as it is read. The stored files stay as they are."""

from typing import Any


def upgraded(manifest: dict[str, Any]) -> dict[str, Any]:
    if manifest["format_version"] == 1:
        members = [member | {"recipe": _recipe_from_version_1(member["recipe"])} for member in manifest["members"]]
        manifest = manifest | {"format_version": 2, "members": members}
    return manifest


def _recipe_from_version_1(recipe: dict[str, Any]) -> dict[str, Any]:
    """In version 1 these settings had no fields: they followed from the task, the optimiser and `classic`."""
    task, optimizer = recipe["task"], recipe["optimizer"]
    implied: dict[str, Any] = {"layout": "examples" if task in ("translate", "words") else "stream"}
    if optimizer == "sgd":
        implied["loss_per"] = "sequence"
    if recipe["typos"]:
        implied["further_epochs"] = 0
    if recipe["classic"]:
        implied |= {"schedule": "constant", "adam_betas": (0.9, 0.999), "dropout_each_step": True}
        implied |= {"least_batches": 0, "further_epochs": 0}
        implied["layout"] = "windows" if task == "next-char" else "examples"
        if task == "generate":
            implied |= {"held_out_length": 20, "fully_known_works": ("橡の花", "檸檬")}
    elif optimizer == "adam":
        implied["rate_falls_above"] = 64 if task == "next-char" else 128
    if optimizer == "muon":
        implied["adam_betas"] = (0.9, 0.98)
    return recipe | implied
