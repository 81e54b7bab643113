"""The topics of French questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords, each
from spansieve.detect.languages.fr.context_words import MONTHS

QUESTIONS = QuestionWords(
    topics={
        "NAME": each("nom_du", "titulaire patient passager client destinataire")
        + "votre_nom ton_nom vos_nom nom_complet nom_de_famille nom_et prénom quel_nom appelez-vous t'appelles",
        "BIRTH": "date_de_naissance année_de_naissance êtes-vous_né êtes-vous_née anniversaire",
        "PHONE": "téléphone numéro_de_portable votre_portable cellulaire vous_joindre vous_rappeler",
        "ACCOUNT": "numéro_de_compte compte_bancaire votre_rib coordonnées_bancaires",
        "CARD": each("numéro_de chiffres_de", "carte la_carte votre_carte"),
        "PIN": each("code", "secret confidentiel reçu de_vérification de_sécurité") + "cryptogramme",
        "PASSWORD": "mot_de_passe",
        "SECURITY_ANSWER": "question_secrète question_de_sécurité premier_animal",
        "PASSPORT": "passeport",
        "LICENCE": "permis_de_conduire numéro_de_permis",
        "ID_NUMBER": """sécurité_sociale numéro_de_sécu carte_vitale d'identité numéro_fiscal registre_national
            assurance_sociale numéro_avs""",
        "ADDRESS": "adresse habitez-vous",
        "POSTCODE": "code_postal",
        "USER_ID": "nom_d'utilisateur votre_identifiant",
        "OTHER": each("adresse", "e-mail email mail électronique courriel ip")
        + "commande facture numéro_de_suivi numéro_de_dossier réservation référence montant combien quelle_heure",
    },
    requests="veuillez merci_de vous_plaît indiquez donnez saisissez confirmez besoin pouvez-vous pourriez-vous",
    again="à_nouveau répéter réessayer ne_correspond_pas",
    mine="mon",
    fillers="oui bonjour bonsoir merci sûr alors euh voilà c'est je suis m'appelle mon nom prénom est monsieur madame",
    introductions="c'est suis m'appelle est monsieur madame",
    everyday="""non pas sais souviens veux voudrais peux préfère j'ai oublié pourquoi comment quoi attendez instant rien
        commande annuler aide parler conseiller mais pour vous""",
    conjunctions="et",
    digits="zéro deux trois quatre cinq sept huit neuf dix onze douze vingt trente quarante cinquante soixante",
    dates=f"{MONTHS} er",
    units="ans jours heures fois personnes chiffres",
    askers="conseiller conseillère",
    repliers="utilisateur utilisatrice",
)
