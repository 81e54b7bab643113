"""German field names, also of Austria and Switzerland. An umlaut may be written out, as keys often do."""

from spansieve.detect.fields.language import FieldWords, pairs

_ROLES = """kontoinhaber karteninhaber empfänger empfaenger ansprechpartner ansprechpartnerin antragsteller patientin
    versicherungsnehmer versicherter reisender mieter mitarbeiter arzt ärztin teilnehmer"""
_PARTIES = "kunde kundin absender käufer inhaber besitzer sachbearbeiter"
_THINGS = "produkt artikel modell hersteller datei"
_NUMBER = "nummer nr"
_NUMBERED = "bestell auftrags rechnungs sendungs artikel serien buchungs vorgangs referenz paket"

FIELDS = FieldWords(
    names={
        "THING": pairs(f"{_THINGS} firmen", "name") + f"{_THINGS} firma marke stadt",
        "CHOICE": "ort wohnort land bundesland ziel zustand typ kategorie sprache farbe währung",
        "PERSON": pairs(f"vor nach zu familien geburts mädchen kunden patienten vollständiger voller {_ROLES}", "name")
        + pairs("namedes", "kunden patienten kontoinhabers karteninhabers empfängers")
        + "vornamen",
        "ROLE": _ROLES,
        "PARTY": _PARTIES,
        "EMAIL": "mailadresse emailadresse",
        "PHONE": pairs("telefon tel handy mobil mobilfunk ruf rückruf festnetz fax natel", _NUMBER)
        + "telefon handy mobil mobiltelefon festnetz natel",
        "CARD": pairs("karten kreditkarten", _NUMBER) + "kreditkarte",
        "ACCOUNT": pairs("konto kto", _NUMBER) + "bankkonto",
        "LOOSE_ACCOUNT": "konto",
        "PASSPORT": pairs("pass reisepass", _NUMBER) + "reisepass",
        "LICENCE": pairs("führerschein fuehrerschein", _NUMBER) + "führerschein",
        "ID_NUMBER": pairs(
            "steuer steueridentifikations ausweis personalausweis sv ahv patienten versicherten", _NUMBER
        )
        + pairs("sozialversicherungs rentenversicherungs krankenversicherten versicherungs", _NUMBER)
        + "steuerid personalausweis kvnr",
        "ADDRESS": pairs("liefer rechnungs wohn post versand melde", "adresse anschrift") + "anschrift wohnsitz",
        "STREET": "straße hausnummer hausnr straßenr adresszusatz",
        "POSTCODE": "plz postleitzahl",
        "BIRTH": "geburtsdatum geburtstag geboren geborenam gebdatum gebam",
        "BIRTH_YEAR": "geburtsjahr",
        "USER_ID": pairs("benutzer nutzer anmelde", "name id kennung"),
        "LOOSE_USER_ID": "benutzer nutzer",
        "PASSWORD": "passwort kennwort zugangscode",
        "PASSPHRASE": "sicherheitsantwort",
        "KEY": "apischlüssel apischluessel zugangsschlüssel lizenzschlüssel",
        "PIN": "geheimzahl prüfnummer sicherheitscode bestätigungscode",
    },
    excluded_keywords=pairs(_NUMBERED, _NUMBER)
    + "bestellung auftrag rechnung sendung buchung betrag preis summe aktenzeichen",
    personal="geschlecht staatsangehörigkeit beruf anrede",
    impersonal="preis beschreibung menge",
    nothing="keine keiner unbekannt erforderlich pflichtfeld falsch ungültig herr frau",
    not_in_names="abteilung kundenservice firma kunde benutzer hallo danke bitte nicht ist und",
    name_particles="zu zur vom",
    in_messages="muss ist nicht falsch passwort",
    stand_in="(?i:(?:dein|ihr|mein)[_ -]?(?:passwort|kennwort))",
)
