"""French field names. An apostrophe ends a key in free text, so "pièce d'identité" is listed as "identite"."""

from spansieve.detect.fields.language import FieldWords, pairs

_ROLES = "titulaire destinataire beneficiaire passager voyageur assure locataire conjoint medecin salarie conducteur"
_PARTIES = "expediteur acheteur proprietaire auteur demandeur"
_OWNERS = f"{_ROLES} client patient contact"
_NUMBER = "numero numerode numerodu num no node n nde"


def _of(names: str) -> str:
    """Each name alone and followed by its owner. "Client" and "patient" are also English, so they cannot be fillers."""
    return names + pairs(names, pairs("du", "client patient") + "client patient decontact")


FIELDS = FieldWords(
    names={
        "THING": "produit societe entreprise magasin marque banque ville pays outil",
        "CHOICE": "statut etat categorie langue devise couleur lieu",
        "NAME": "nom",
        "PERSON": pairs("nom nomdu nomdela", f"{_OWNERS} {_PARTIES}")
        + _of("prenom")
        + "nomcomplet nomdefamille nomfamille nomdenaissance nomdusage nomdejeunefille prenometnom prenomnom",
        "ROLE": _ROLES,
        "PARTY": _PARTIES,
        "EMAIL": "courriel",
        "PHONE": _of("telephone") + "portable cellulaire gsm telephonefixe",
        "CARD": "carte cartebancaire cartedecredit cartebleue",
        "ACCOUNT": pairs(_NUMBER, "compte") + "comptebancaire rib",
        "LOOSE_ACCOUNT": "compte",
        "PASSPORT": "passeport",
        "LICENCE": pairs(_NUMBER, "permis") + "permisdeconduire",
        "ID_NUMBER": """securitesociale secu nir cni identite cartevitale numerofiscal registrenational assurancesociale
            assurancemaladie numeroavs noavs titredesejour""",
        "ADDRESS": pairs("adresse adressede", "livraison facturation postale") + _of("adresse") + "domicile",
        "STREET": "rue complementdadresse",
        "POSTCODE": "codepostal",
        "BIRTH": "naissance ddn nele neele anniversaire",
        "BIRTH_YEAR": "anneedenaissance anneenaissance",
        "USER_ID": "nomdutilisateur nomutilisateur idutilisateur",
        "LOOSE_USER_ID": "utilisateur identifiant pseudo",
        "PASSWORD": "motdepasse mdp motdepasseactuel",
        "PASSPHRASE": "phrasesecrete reponsesecrete",
        "KEY": "cleapi cledapi clesecrete cleprivee",
        "PIN": "codesecret codeconfidentiel codedesecurite codedeverification cryptogramme",
    },
    excluded_keywords="commande facture suivi colis dossier montant prix solde siret siren",
    fillers="du titulaire destinataire",
    personal="sexe nationalite civilite",
    impersonal="prix quantite",
    nothing="aucun aucune inconnu inconnue obligatoire facultatif requis mme mlle",
    not_in_names="équipe société utilisateur bonjour merci pour est sarl",
    name_particles="du des",
    in_messages="doit est pas passe votre",
    stand_in="(?i:(?:votre|mon)[_ -]?(?:mot[_ -]?de[_ -]?passe|cl[eé]))",
)
