"""Rebuild the name taggers' weights. The same inputs and library versions always give the same weights."""

import tempfile
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spansieve.detect import languages
from training import common_words, english, english_lexicon, korean, korean_dictionary, latin, manifest, unspaced
from training.code_text import read_code
from training.english_public import Doubts, read_public
from training.labelled import is_held_out
from training.teacher import Teacher


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder with pii/train/ and quality/.")],
    vectors: Annotated[Path, typer.Argument(exists=True, help="A folder with spaCy's lg and md models.")],
    code: Annotated[Path, typer.Argument(exists=True, help="A folder with each project of text/projects.txt.")],
    output: Annotated[Path, typer.Option(help="Write the weights here.")] = Path(languages.__file__).parent,
    only: Annotated[list[str] | None, typer.Option(help="Build only this language, or `words`. Repeatable.")] = None,
    cache: Annotated[Path | None, typer.Option(help="Keep the teacher's labels in this folder, for reruns.")] = None,
    hold_out: Annotated[bool, typer.Option(help="Hold out a tenth of the data, for choosing thresholds.")] = False,
) -> None:
    threadpool_limits(1)
    wanted = only or ["words", *languages.CODES]
    if unknown := set(wanted) - {"words", *languages.CODES}:
        raise typer.BadParameter(f"no language has the code {min(unknown)}")
    manifest.verified_files(data, "names")
    for language in languages.CODES:
        (output / language).mkdir(parents=True, exist_ok=True)

    def keep(key: str) -> bool:
        return not (hold_out and is_held_out(key))

    if "words" in wanted:
        common_words.write(output)
    if "en" in wanted:
        projects = read_code(code)
        with tempfile.TemporaryDirectory() as scratch:
            teacher = Teacher(cache or Path(scratch))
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
