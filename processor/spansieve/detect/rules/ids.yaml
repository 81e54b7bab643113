# National ids that Presidio recognises and checks. Where many numbers pass the checksum, the evidence is `none`: such a
# number is masked only if a label for an id is somewhere in its sentence. Ids of the supported languages are in their
# folders.
rules:
  it_fiscal_code: &distinctive
    type: ID_NUMBER
    rank: 36
    presidio: ItFiscalCode
    prefilter: '\b[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]\b'
    precondition: '{LONG_NUMBER}'
    reach: [24, 2]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number, medical_record, health_plan, professional_licence, driver_licence]
    examples: |
      ⟦RSSMRA85T10A562S⟧
      RSSMRA85Z10A562S
  fi_personal_code:
    <<: *distinctive
    presidio: FiPersonalIdentityCode
    prefilter: '\b\d{6}[-+A]\d{3}[\dA-Y]\b'
    examples: |
      ⟦131052-308T⟧
      131052-308U
  se_personal_number:
    <<: *distinctive
    presidio: SePersonnummer
    prefilter: '\b(?:19)?\d\d[01]\d[0-3]\d-\d{4}\b'
    examples: |
      ⟦811218-9876⟧
      811218-9877
  uk_driving_licence:
    <<: *distinctive
    type: DRIVER_LICENSE
    presidio: UkDrivingLicence
    prefilter: '\b[A-Z][A-Z9]{4}\d{6}[A-Z][A-Z9][A-Z\d][A-Z]{2}\b'
    examples: |
      ⟦MORGA657054SM9IJ⟧
      MORGA657954SM9IJ
  uk_national_insurance:
    <<: *distinctive
    presidio: UkNino
    prefilter: '\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b'
    examples: |
      ⟦AB 12 34 56 C⟧
      DF 12 34 56 C
  in_aadhaar:
    <<: *distinctive
    rank: 72
    presidio: InAadhaar
    prefilter: '(?:^|[^\d ]|\D )[2-9]\d{3} \d{4} \d{4}(?:$|[^\d ]| \D)'
    examples: |
      ⟦2345 6789 0124⟧
      2345 6789 0125
  au_medicare:
    <<: *distinctive
    rank: 72
    presidio: AuMedicare
    prefilter: '\b[2-6]\d{3} \d{5} \d\b'
    examples: |
      ⟦2123 45670 1⟧
      2123 45671 1
  uk_nhs: &common
    <<: *distinctive
    rank: 72
    evidence: none
    presidio: Nhs
    prefilter: '(?i:nhs)[^\n]*\b\d{3}[ -]?\d{3}[ -]?\d{4}\b'
    examples: |
      My NHS number, which I found on a letter from the hospital last week, is ⟦9434765919⟧
      The counter of the NHS site stands at 9434765919
  au_tax_file:
    <<: *common
    presidio: AuTfn
    prefilter: '(?i:tfn|tax file)[^\n]*\b\d{3} ?\d{3} ?\d{3}\b'
    examples: |
      My TFN, which I found on a letter from the tax office last week, is ⟦123456782⟧
      My TFN, which I found on a letter from the tax office last week, is 123456783
  pl_pesel:
    <<: *common
    presidio: PlPesel
    prefilter: '(?i:pesel)[^\n]*\b\d{11}\b'
    examples: |
      My PESEL, which I found on a letter from the tax office last week, is ⟦44051401359⟧
      My PESEL, which I found on a letter from the tax office last week, is 44051401358
  tr_national_id:
    <<: *common
    presidio: TrNationalId
    prefilter: '(?i:kimlik|tckn)[^\n]*\b\d{11}\b'
    examples: |
      My TCKN, which I found on a letter from the tax office last week, is ⟦10000000146⟧
      My TCKN, which I found on a letter from the tax office last week, is 10000000147
  th_national_id:
    <<: *common
    presidio: ThTnin
    prefilter: '(?i:national.id|thai id)[^\n]*\b\d{13}\b'
    examples: |
      My national ID, which I found on a letter from the tax office last week, is ⟦1101700230708⟧
      My national ID, which I found on a letter from the tax office last week, is 1101700230709
  za_id_number:
    <<: *common
    presidio: ZaIdNumber
    prefilter: '(?i:id(?:entity)?.number)[^\n]*\b\d{13}\b'
    examples: |
      My ID number, which I found on a letter from the tax office last week, is ⟦8001015009087⟧
      My ID number, which I found on a letter from the tax office last week, is 8001015009088
  us_provider_id:
    <<: *common
    presidio: UsNpi
    prefilter: '(?i:npi)[^\n]*\b[12]\d{9}\b'
    examples: |
      Her NPI, which I found on a letter from the hospital last week, is ⟦1234567893⟧
      Her NPI, which I found on a letter from the hospital last week, is 1234567894
