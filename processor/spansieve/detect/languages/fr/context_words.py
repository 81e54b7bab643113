from spansieve.detect.context_words import ContextWords, written_dates

MONTHS = "janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre décembre decembre"

CONTEXT_WORDS = ContextWords(
    phone="téléphones? tél (?:mon|de)_portable cellulaire (?:mon|numéro)_gsm",
    phone_verbs="appelez appeler rappelez rappeler joindre joignable contactez mon_numéro nouveau_numéro",
    card="carte",
    account="compte (?-i:RIB)",
    passport="passeport",
    licence="permis_de_conduire de_permis",
    id_number="""sécurité_sociale de_sécu carte_vitale (?-i:NIR) (?-i:CNI) d'identité d’identité numéro_fiscal
        registre_national assurance_sociale assurance_maladie (?-i:AVS) titre_de_séjour""",
    birth=r"naissance né_le née_le né\(e\)_le anniversaire",
    units="francs mètres habitants",
    other_dates="fête cadeau commande livraison",
    links="est",
    speakers="utilisateur",
    dates=written_dates("(?:er)?_", MONTHS, "janv févr? avr juil sept oct nov déc", "_"),
    at="arobase",
)
