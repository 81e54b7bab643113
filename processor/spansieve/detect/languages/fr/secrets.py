"""How a password, a PIN or a user id is given in French."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords, word_password_check

_STATES = """incorrect correct faux invalide valide faible fort court long perdu secret nouveau ancien obligatoire
    requis temporaire identique simple mauvais vide"""

SECRETS = SecretWords(
    password="mot_de_passe mdp",
    pin="pin_est code_(?:secret|confidentiel|sms|reçu) code_de_(?:vérification|sécurité) cryptogramme digicode",
    links="est était sera c'est c’est en par le maintenant actuel temporaire provisoire :",
    whose=r"(?: (?:du|de|pour)(?: [\w.@-]{1,40}){1,3}?(?= est| ?:))?,?",
    mine="mon notre nouveau",
    is_word_password=word_password_check("est c'est", _STATES),
    near="mot_de_passe",
    user_id="nom_d'utilisateur nom_d’utilisateur mon_identifiant mon_pseudo",
    user_id_mine=r"\b[Mm]on",
    user_id_link=" est|,? c'est",
    not_a_user_id="^(?:in)?(?:correct|valide)",
)
