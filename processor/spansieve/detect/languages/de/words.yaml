# German is identified by the everyday words in words.txt. Keys often write an umlaut out.
writing: {}

labels:
  person: >-
    {vor,nach,zu,familien,geburts,mädchen,kunden,patienten,vollständiger,voller,kontoinhaber,karteninhaber}_name
    {empfänger,empfaenger,ansprechpartner,antragsteller,versicherungsnehmer,mieter,mitarbeiter,arzt,teilnehmer}_name
    name_des_{kunden,patienten,kontoinhabers,karteninhabers,empfängers} vornamen
  role: >-
    kontoinhaber karteninhaber empfänger empfaenger ansprechpartner ansprechpartnerin antragsteller patientin
    versicherungsnehmer versicherter reisender mieter mitarbeiter arzt ärztin teilnehmer
  party: kunde kundin absender käufer inhaber besitzer sachbearbeiter
  user_id: "{benutzer,nutzer,anmelde}_{name,id,kennung}"
  user: benutzer nutzer
  email: "{mail,email,e_mail}_adresse"
  about_a_person: geschlecht staatsangehörigkeit beruf anrede
  birth: geburts_datum geburtstag geboren geboren_am geb_datum geb_am geb
  birth_year: geburts_jahr
  phone: >-
    {telefon,tel,handy,mobil,mobilfunk,ruf,rückruf,festnetz,fax,natel}_{nummer,nr} telefon handy mobil mobiltelefon
    festnetz natel
  card: "{karten,kreditkarten}_{nummer,nr} kreditkarte"
  account: "{konto,kto}_{nummer,nr} bankkonto girokonto bankverbindung"
  account_or_other: konto
  passport: "{pass,reisepass}_{nummer,nr} reisepass"
  driver_licence: "{führerschein,fuehrerschein}_{nummer,nr} führerschein führerausweis"
  id_number: >-
    {steuer,steueridentifikations,identifikations,ausweis,personalausweis,sv,ahv,patienten,versicherten}_{nummer,nr}
    {sozialversicherungs,rentenversicherungs,krankenversicherungs,krankenversicherten,versicherungs}_{nummer,nr}
    steuer_id personalausweis kvnr idnr
  vehicle_id: kfz_kennzeichen kennzeichen fahrgestell_nummer
  address: "{liefer,rechnungs,wohn,post,versand,melde}_{adresse,anschrift} anschrift wohnsitz"
  street: straße strasse haus_{nummer,nr} {straße,strasse}_nr adresszusatz
  postcode: plz postleitzahl
  password: >-
    {,kunden,telefon,service,hotline,online,konto,zugangs,anmelde,benutzer,nutzer,admin,master,start,einmal,wlan}{passwort,kennwort}
    zugangscode
  passphrase: sicherheitsantwort
  key: api_{schlüssel,schluessel} zugangsschlüssel lizenzschlüssel
  pin: geheimzahl prüfnummer {sicherheits,bestätigungs,verifizierungs}_code die_tan meine_tan
  health_condition: diagnose vorerkrankungen
  medication: medikament medikamente medikation
  religion: konfession
  criminal_record: vorstrafen
  thing: >-
    {produkt,artikel,modell,hersteller,datei,firmen}_name produkt artikel modell hersteller datei firma marke stadt
  choice: ort wohnort land bundesland ziel zustand typ kategorie sprache farbe währung
  business_word: bestellung auftrag rechnung sendung buchung aktenzeichen
  business_id: "{bestell,auftrags,rechnungs,sendungs,artikel,serien,buchungs,vorgangs,referenz,paket}_{nummer,nr}"
  quantity: betrag preis summe

hints:
  phone: telefon handy mobil
  phone_verb: erreichbar erreichen anrufen rückruf zurückrufen rufen_sie ruf_mich meine_nummer neue_nummer
  card: karte
  account_or_other: konto kto
  birth: geburtstag geb

patterns:
  written_date: |-
    [0-3]?\d\. ?(?:(?i:{MONTHS})(?: {YEAR}|(?![a-z]))|(?i:jan|feb|mär|mrz|apr|jun|jul|aug|sept?|okt|nov|dez)\.? {YEAR})
    |[0-3]?\d\. [01]?\d\. {YEAR}
  stand_in: '(?i:(?:dein|ihr|mein)[_ -]?(?:passwort|kennwort))'
questions:
  NAME: >-
    ihr_name ihr_namen ihren_name ihren_namen dein_name dein_namen deinen_name deinen_namen vollständiger_name
    vollständiger_namen vollständigen_name vollständigen_namen vollen_name vollen_namen welchen_name welchen_namen
    welchem_name welchem_namen vorname vornamen nachname nachnamen familienname familiennamen wie_heißen_sie
    wie_heissen_sie wie_heißt_du mit_wem_spreche kontoinhaber
  BIRTH: geburtsdatum geburtstag geburtsjahr geboren
  PHONE: telefon_nummer handy_nummer mobil_nummer ruf_nummer rückruf_nummer natel_nummer welcher_nummer
  ACCOUNT: kontonummer bankverbindung
  CARD: kartennummer kreditkartennummer ziffern_ihrer_karte
  PIN: sicherheits_code bestätigungs_code verifizierungs_code geheimzahl prüfnummer die_tan sms-code
  PASSWORD: >-
    passwort kennwort kundenpasswort kundenkennwort telefonpasswort telefonkennwort servicepasswort servicekennwort
    hotlinepasswort hotlinekennwort onlinepasswort onlinekennwort kontopasswort kontokennwort zugangspasswort
    zugangskennwort anmeldepasswort anmeldekennwort benutzerpasswort benutzerkennwort nutzerpasswort nutzerkennwort
    adminpasswort adminkennwort masterpasswort masterkennwort startpasswort startkennwort einmalpasswort einmalkennwort
    wlanpasswort wlankennwort
  SECURITY_ANSWER: sicherheitsfrage ersten_haustiers erstes_haustier
  PASSPORT: reisepass passnummer reisepassnummer
  LICENCE: führerschein führerscheinnummer
  ID_NUMBER: >-
    steuer_nummer ausweis_nummer personalausweis_nummer versicherten_nummer sozialversicherungs_nummer
    identifikations_nummer steuer-id steueridentifikationsnummer rentenversicherungsnummer ahv-nummer sv-nummer
  ADDRESS: anschrift lieferadresse rechnungsadresse lieferanschrift wo_wohnen_sie wo_wohnst_du
  POSTCODE: postleitzahl ihre_plz deine_plz
  USER_ID: benutzername benutzernamen nutzername nutzernamen
  OTHER: >-
    bestell_nummer auftrags_nummer rechnungs_nummer sendungs_nummer artikel_nummer serien_nummer buchungs_nummer
    vorgangs_nummer mail-adresse ip-adresse betrag wie_viel wie_viele uhrzeit

words:
  MONTHS: januar jänner februar feber märz maerz april mai juni juli august september oktober november dezember
  key_fillers: nummer
  links: ist war lautet lautete lauten heißt sind
  adverbs: jetzt nun wurde
  whose: für vom zum
  owners: mein meine ihr ihre
  logins: zugangsdaten anmeldedaten
  states: >-
    falsch richtig korrekt sicher unsicher abgelaufen gesperrt schwach stark kurz lang geheim leer vergessen gleich
    erforderlich bekannt gespeichert einfach verloren
  nothing: keine keiner unbekannt erforderlich pflichtfeld falsch ungültig herr frau
  in_messages: muss ist nicht falsch passwort
  impersonal: preis beschreibung menge
  organisations: abteilung kundenservice firma kunde benutzer hallo danke bitte nicht ist und
  name_particles: zu zur vom
  units: euro franken chf stück einwohner
  other_dates: feier geschenk gutschein bestellung lieferung
  dot: punkt
  # Questions and replies
  requests: bitte nennen geben teilen bestätigen benötige brauche
  again: noch_einmal nochmal erneut wiederholen stimmt_nicht ungültig
  mine: mein meine
  fillers: ja gern gerne natürlich klar hallo danke bitte äh ich heiße heisse mein meine ist lautet hier herr frau
  introductions: ist heiße heisse lautet herr frau
  everyday: >-
    nein nicht weiß kein keine keinen möchte kann habe hab vergessen warum wieso wozu augenblick nichts bestellung
    stornieren hilfe sprechen mitarbeiter später aber leider
  conjunctions: und oder
  said_numbers: null eins zwei zwo drei vier fünf sechs sieben acht neun zehn zwölf
  said_dates: januar jänner februar feber märz maerz april mai juni juli august september oktober november dezember
  reply_units: euro franken jahre tage stunden minuten uhr personen
  askers: assistent berater beraterin
  repliers: kunde kundin nutzer anrufer
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: anonym assistent benutzer gast kunde kundin nutzer unbekannt
  titles: dipl frau herr herrn ing mag med vom zu zur
  ordinary_names: braun ernst groß jung klein kurz lang lange neu roth sauer schwarz stark weiß
  abbreviations: Hr Fr
