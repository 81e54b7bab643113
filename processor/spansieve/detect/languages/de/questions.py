"""The topics of German questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords, each
from spansieve.detect.languages.de.context_words import MONTHS
from spansieve.detect.languages.de.secrets import PASSWORDS

QUESTIONS = QuestionWords(
    topics={
        "NAME": each("ihr ihren dein deinen vollständiger vollständigen vollen welchen welchem", "name namen")
        + """vorname vornamen nachname nachnamen familienname familiennamen wie_heißen_sie wie_heissen_sie wie_heißt_du
        mit_wem_spreche kontoinhaber""",
        "BIRTH": "geburtsdatum geburtstag geburtsjahr geboren",
        "PHONE": each("telefon handy mobil ruf rückruf natel", "nummer") + "welcher_nummer",
        "ACCOUNT": "kontonummer bankverbindung",
        "CARD": "kartennummer kreditkartennummer ziffern_ihrer_karte",
        "PIN": each("sicherheits bestätigungs verifizierungs", "code") + "geheimzahl prüfnummer die_tan sms-code",
        "PASSWORD": PASSWORDS,
        "SECURITY_ANSWER": "sicherheitsfrage ersten_haustiers erstes_haustier",
        "PASSPORT": "reisepass passnummer reisepassnummer",
        "LICENCE": "führerschein führerscheinnummer",
        "ID_NUMBER": each("steuer ausweis personalausweis versicherten sozialversicherungs identifikations", "nummer")
        + "steuer-id steueridentifikationsnummer rentenversicherungsnummer ahv-nummer sv-nummer",
        "ADDRESS": "anschrift lieferadresse rechnungsadresse lieferanschrift wo_wohnen_sie wo_wohnst_du",
        "POSTCODE": "postleitzahl ihre_plz deine_plz",
        "USER_ID": "benutzername benutzernamen nutzername nutzernamen",
        "OTHER": each("bestell auftrags rechnungs sendungs artikel serien buchungs vorgangs", "nummer")
        + "mail-adresse ip-adresse betrag wie_viel wie_viele uhrzeit",
    },
    requests="bitte nennen geben teilen bestätigen benötige brauche",
    again="noch_einmal nochmal erneut wiederholen stimmt_nicht ungültig",
    mine="mein meine",
    fillers="ja gern gerne natürlich klar hallo danke bitte äh ich heiße heisse mein meine ist lautet hier herr frau",
    introductions="ist heiße heisse lautet herr frau",
    everyday="""nein nicht weiß kein keine keinen möchte kann habe hab vergessen warum wieso wozu augenblick nichts
        bestellung stornieren hilfe sprechen mitarbeiter später aber leider""",
    conjunctions="und oder",
    digits="null eins zwei zwo drei vier fünf sechs sieben acht neun zehn zwölf",
    dates=MONTHS,
    units="euro franken jahre tage stunden minuten uhr personen",
    askers="assistent berater beraterin",
    repliers="kunde kundin nutzer anrufer",
)
