"""How a password, a PIN or a user id is given in German."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords, word_password_check

_STATES = """falsch richtig korrekt sicher unsicher abgelaufen gesperrt schwach stark kurz lang geheim leer vergessen
    gleich erforderlich bekannt gespeichert einfach verloren"""

_OF = "kunden telefon service hotline online konto zugangs anmelde benutzer nutzer admin master start einmal wlan"
PASSWORDS = " ".join(first + last for first in ("", *_OF.split()) for last in ("passwort", "kennwort"))

SECRETS = SecretWords(
    password=PASSWORDS,
    pin="""pin_(?:ist|lautet) geheimzahl (?-i:TAN) (?:sicherheits|bestätigungs|verifizierungs|zugangs|sms-)code
        prüfnummer""",
    links="ist war lautet lautete heißt auf zu in jetzt nun wurde",
    whose=r"(?: (?:für|vom|zum)(?: [\w.@-]{1,40}){1,3}?(?= ist| lautet|:))?",
    mine="mein unser neues",
    is_word_password=word_password_check("ist lautet war", _STATES),
    near="passwort kennwort",
    login="zugangsdaten anmeldedaten",
    login_link=" sind| lauten",
    user_id="benutzername nutzername benutzerkennung",
    user_id_mine=r"\b[Mm]eine?",
    user_id_link=" ist| lautet",
    not_a_user_id="^(?:falsch|richtig|korrekt|gesperrt|vergeben)",
)
