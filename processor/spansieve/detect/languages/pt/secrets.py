"""How a password, a PIN or a user id is given in Portuguese."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords, word_password_check

_STATES = """incorreta correta errada certa segura fraca forte nova antiga curta longa esta essa outra secreta diferente
    igual simples"""

SECRETS = SecretWords(
    password="senha palavra-passe",
    pin="pin_é código_de_(?:verificação|segurança|acesso)",
    links="é eh era será foi para agora nova atual",
    whose=r"(?: d[aeo](?: [\w.@ãçé-]{1,40}){1,3}?(?= é| era|:))?",
    mine="minha nossa nova",
    is_word_password=word_password_check("é era", _STATES),
    near="senha palavra-passe",
    user_id="nome_de_usuário nome_de_utilizador meu_usuário meu_login",
    user_id_mine=r"\b[Mm]eu",
    user_id_link=" é",
    not_a_user_id="^(?:in)?correto",
)
