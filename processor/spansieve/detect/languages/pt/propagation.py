"""Portuguese words that may be ordinary text even when they equal a detected value."""

from spansieve.detect.masker_words import PropagationWords

PROPAGATION = PropagationWords(
    stand_ins="anônimo anónimo assistente atendente convidado desconhecido nome teste usuário utilizador",
    titles="das do dona dos filho neto senhor senhora",
    ordinary_names="branco coelho costa dias graça leite lima machado mata nascimento neves pinto ramos rocha vitória",
)
