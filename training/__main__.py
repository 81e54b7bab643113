"""Rebuild the name taggers' weights. Seeded: the same inputs and library versions give the same weights."""

import tempfile
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spansieve.config.load import load_settings
from spansieve.detect import languages
from training import common_words, english, english_lexicon, korean, korean_dictionary, latin, unspaced
from training.code_text import read_code
from training.english_public import Doubts, read_public
from training.labelled import is_held_out
from training.teacher import Teacher


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="Holds pii/train/ and quality/.")],
    vectors: Annotated[Path, typer.Argument(exists=True, help="Holds spaCy's en_core_web_lg and six md models.")],
    code: Annotated[Path, typer.Argument(exists=True, help="A subfolder for each project of text/projects.txt.")],
    output: Annotated[Path, typer.Option(help="Gets a folder for each language.")] = Path(languages.__file__).parent,
    only: Annotated[list[str] | None, typer.Option(help="A language's code, or `words`. Repeatable.")] = None,
    cache: Annotated[Path | None, typer.Option(help="Keep the teacher's labels in this folder, for reruns.")] = None,
    hold_out: Annotated[bool, typer.Option(help="Leave out the tenth that thresholds are chosen on.")] = False,
) -> None:
    threadpool_limits(1)
    wanted = only or ["words", *languages.CODES]
    if unknown := set(wanted) - {"words", *languages.CODES}:
        raise typer.BadParameter(f"no language has the code {min(unknown)}")
    for language in languages.CODES:
        (output / language).mkdir(parents=True, exist_ok=True)

    def keep(key: str) -> bool:
        return not (hold_out and is_held_out(key))

    if "words" in wanted:
        common_words.write(output)
    if "en" in wanted:
        projects = read_code(code)
        with tempfile.TemporaryDirectory() as scratch:
            teacher = Teacher(load_settings(None).models_dir, cache or Path(scratch))
            words = english_lexicon.build(
                min(vectors.glob("**/en_core_web_lg-*/vocab")).parent, teacher, projects.projects
            )
            public = read_public(data, teacher.texts(data), Doubts(words))
        np.savez_compressed(output / "en/names.npz", **english.train(words, public, projects, keep))
    if "ko" in wanted:
        weights = korean.train(korean_dictionary.read(), korean.read_public(data), keep)
        np.savez_compressed(output / "ko/names.npz", **weights)
    for trainer in (latin, unspaced):
        for recipe in trainer.RECIPES:
            if recipe.code in wanted:
                np.savez_compressed(output / recipe.code / "names.npz", **trainer.train(recipe, data, vectors, keep))


if __name__ == "__main__":
    typer.run(main)
