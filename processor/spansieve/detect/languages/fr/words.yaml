# French is identified by the everyday words in words.txt.
writing: {}

labels:
  person: >-
    nom_{,du_,de_la_}{titulaire,destinataire,beneficiaire,passager,voyageur,assure,locataire,conjoint,medecin,salarie}
    nom_{,du_,de_la_}{conducteur,client,patient,contact,expediteur,acheteur,proprietaire,auteur,demandeur}
    prénom prénom_{,du_}{client,patient} nom_{complet,de_famille,famille,de_naissance,d'usage,de_jeune_fille} prénom_et_nom
    prénom_nom
  role: titulaire destinataire beneficiaire passager voyageur assure locataire conjoint medecin salarie conducteur
  party: expediteur acheteur proprietaire auteur demandeur
  name: nom
  user_id: nom_{d'utilisateur,utilisateur} id_utilisateur mon_{identifiant,pseudo}
  user: utilisateur identifiant pseudo
  email: courriel
  about_a_person: sexe nationalite civilite
  birth: naissance ddn suis_né_le est_né_le née_le né(e)_le anniversaire
  birth_year: année_{de_naissance,naissance}
  phone: téléphone_{,du_}{client,patient} téléphone_{de_contact,fixe} portable cellulaire gsm
  card: carte carte_{bancaire,de_credit,bleue}
  account: "{numero,num,no,n}_{,de_,du_}compte compte_bancaire rib"
  account_or_other: compte
  passport: passeport
  driver_licence: "{numero,num,no,n}_{,de_,du_}permis permis_de_conduire"
  id_number: >-
    sécurité_sociale sécu nir cni identité carte_vitale numéro_fiscal registre_national assurance_{sociale,maladie}
    {numéro,no}_avs titre_de_séjour
  vehicle_id: immatriculation
  address: adresse_{,de_}{livraison,facturation,postale} adresse adresse_{,du_}{client,patient} domicile
  street: rue complément_d'adresse
  postcode: code_postal
  password: mot_de_passe mdp mot_de_passe_actuel
  passphrase: phrase_secrète réponse_secrète
  key: clé_{api,d'api,secrète,privée}
  pin: code_{secret,confidentiel,de_sécurité,de_vérification,sms,reçu} cryptogramme digicode
  health_condition: antécédents_médicaux
  medication: médicament
  criminal_record: casier_judiciaire
  thing: produit societe entreprise magasin marque banque ville pays outil
  choice: statut etat categorie langue devise couleur lieu
  business_word: commande facture suivi colis dossier siret siren
  quantity: montant prix solde

hints:
  phone: portable gsm téléphone
  phone_verb: appelez appeler rappelez rappeler joindre joignable contactez mon_numéro nouveau_numéro
  card: carte
  account_or_other: compte
  account: rib
  birth: anniversaire
  birth_or_other: né_le

patterns:
  written_date: |-
    [0-3]?\d(?:er)? (?:(?i:{MONTHS})(?: {YEAR}|(?![a-z]))|(?i:janv|févr?|avr|juil|sept|oct|nov|déc)\.? {YEAR})
  stand_in: '(?i:(?:votre|mon)[_ -]?(?:mot[_ -]?de[_ -]?passe|cl[eé]))'
questions:
  NAME: >-
    nom_du_titulaire nom_du_patient nom_du_passager nom_du_client nom_du_destinataire votre_nom ton_nom vos_nom
    nom_complet nom_de_famille nom_et prénom quel_nom appelez-vous t'appelles
  BIRTH: date_de_naissance année_de_naissance êtes-vous_né êtes-vous_née anniversaire
  PHONE: téléphone numéro_de_portable votre_portable cellulaire vous_joindre vous_rappeler
  ACCOUNT: numéro_de_compte compte_bancaire votre_rib coordonnées_bancaires
  CARD: >-
    numéro_de_carte numéro_de_la_carte numéro_de_votre_carte chiffres_de_carte chiffres_de_la_carte
    chiffres_de_votre_carte
  PIN: code_secret code_confidentiel code_reçu code_de_vérification code_de_sécurité cryptogramme
  PASSWORD: mot_de_passe
  SECURITY_ANSWER: question_secrète question_de_sécurité premier_animal
  PASSPORT: passeport
  LICENCE: permis_de_conduire numéro_de_permis
  ID_NUMBER: >-
    sécurité_sociale numéro_de_sécu carte_vitale d'identité numéro_fiscal registre_national assurance_sociale numéro_avs
  ADDRESS: adresse habitez-vous
  POSTCODE: code_postal
  USER_ID: nom_d'utilisateur votre_identifiant
  OTHER: >-
    adresse_e-mail adresse_email adresse_mail adresse_électronique adresse_courriel adresse_ip commande facture
    numéro_de_suivi numéro_de_dossier réservation référence montant combien quelle_heure

words:
  MONTHS: janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre décembre decembre
  key_fillers: du titulaire destinataire
  links: est était sera c'est c’est
  adverbs: en par le maintenant actuel temporaire provisoire
  whose: du pour
  owners: mon ma votre
  states: >-
    incorrect correct faux invalide valide faible fort court long perdu secret nouveau ancien obligatoire requis
    temporaire identique simple mauvais vide
  nothing: aucun aucune inconnu inconnue obligatoire facultatif requis mme mlle
  in_messages: doit est pas passe votre
  impersonal: prix quantite
  organisations: équipe société utilisateur bonjour merci pour est sarl
  name_particles: du des
  units: francs mètres habitants
  other_dates: fête cadeau commande livraison
  at: arobase
  # Questions and replies
  requests: veuillez merci_de vous_plaît indiquez donnez saisissez confirmez besoin pouvez-vous pourriez-vous
  again: à_nouveau répéter réessayer ne_correspond_pas
  mine: mon
  fillers: oui bonjour bonsoir merci sûr alors euh voilà c'est je suis m'appelle mon nom prénom est monsieur madame
  introductions: c'est suis m'appelle est monsieur madame
  everyday: >-
    non pas sais souviens veux voudrais peux préfère j'ai oublié pourquoi comment quoi attendez instant rien commande
    annuler aide parler conseiller mais pour vous
  conjunctions: et
  said_numbers: zéro deux trois quatre cinq sept huit neuf dix onze douze vingt trente quarante cinquante soixante
  said_dates: >-
    janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre décembre decembre er
  reply_units: ans jours heures fois personnes chiffres
  askers: conseiller conseillère
  repliers: utilisateur utilisatrice
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: administrateur anonyme client inconnu invité nom prénom utilisateur
  titles: des docteur madame maître mlle mme monsieur
  ordinary_names: blanc bon boucher boulanger brun claire fontaine fort grand marchand moulin noël petit pierre roux
  abbreviations: Mme
