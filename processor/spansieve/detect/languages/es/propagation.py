"""Spanish words that may be ordinary text even when they equal a detected value."""

from spansieve.detect.masker_words import PropagationWords

PROPAGATION = PropagationWords(
    stand_ins="administrador anónimo asistente cliente desconocido invitado nombre paciente prueba usuario",
    titles="doña dra las lic los señor señora sra srta",
    ordinary_names="""abril alba blanca blanco bravo calle campo campos casas castillo cruz dolores domingo esperanza
        flores franco fuentes guerra julio luna luz mar mayo mesa moreno paredes paz pilar prado reyes rico rosa rubio
        salas santos sierra sol torres valle vega victoria""",
    abbreviations="Sr Sra Dra",
)
