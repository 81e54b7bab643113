"""How a password, a PIN or a user id is given in Spanish."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords, word_password_check

_STATES = """incorrecta correcta segura insegura nueva antigua vieja corta larga esta esa otra secreta privada temporal
    obligatoria necesaria diferente distinta igual buena mala simple"""

SECRETS = SecretWords(
    password="contraseña clave_de_acceso (?<=[Mm]i_)clave nueva_clave la_clave_del_wifi",
    pin="pin_es nip código_de_(?:verificación|seguridad|acceso) código_sms",
    links="es era sería será fue a por ahora nueva actual temporal",
    whose=r"(?: (?:del?|para)(?: [\w.@-]{1,40}){1,3}?(?= es| era|:))?",
    mine="mi nuestra nueva",
    is_word_password=word_password_check("es era", _STATES),
    near="contraseña",
    user_id="nombre_de_usuario mi_usuario",
    user_id_mine=r"\b[Mm]i",
    user_id_link=" es| era",
    not_a_user_id="^(?:in)?correcto",
)
