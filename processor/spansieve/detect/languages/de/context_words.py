from spansieve.detect.context_words import ContextWords, written_dates

MONTHS = "januar jänner februar feber märz maerz april mai juni juli august september oktober november dezember"
_NUMBER = "-?(?:nummer|nr)"

CONTEXT_WORDS = ContextWords(
    phone=f"telefon (?:telefon|handy|mobil|mobilfunk|ruf|festnetz|fax|natel){_NUMBER} mein_handy mobil festnetz natel",
    phone_verbs="erreichbar erreichen anrufen rückruf zurückrufen rufen_sie ruf_mich meine_nummer neue_nummer",
    card="kreditkarte (?:kredit)?kartennummer karte",
    account=f"konto konto{_NUMBER} girokonto bankkonto bankverbindung kto",
    passport=f"reisepass (?:reise)?pass{_NUMBER}",
    licence=f"führerschein(?:{_NUMBER})? führerausweis",
    id_number=f"""steuer-?id (?:steuer|steueridentifikations|identifikations|ausweis|personalausweis|sv|ahv){_NUMBER}
        (?:sozial|renten|kranken)?versicher(?:ungs|ten){_NUMBER} personalausweis idnr""",
    birth=r"geboren geburtsdatum geburtstag geb\.?_am geb(?=\.)",
    after_birth="_geboren",
    units="euro franken chf stück einwohner",
    other_dates="feier geschenk gutschein bestellung lieferung",
    number_words=r"nummer nr\.?",
    links="ist lautet",
    speakers="kunde kundin nutzer",
    dates=written_dates(r"\._?", MONTHS, "jan feb mär mrz apr jun jul aug sept? okt nov dez", "_")
    + r" [0-3]?\d\._[01]?\d\._(?:19|20)\d\d",
    dot="punkt",
)
