words:
  STREETS: calle avenida avda
  KINDS: >-
    calle avenida avda av avd paseo pso pº p.º plaza pza plza camino carretera ctra ronda travesía glorieta rambla pasaje
    callejón urbanización urb bulevar blvd calzada privada prolongación carrera jirón carrer passeig avinguda plaça rúa
  ON_A_GRID: calle carrera cra cll avenida diagonal transversal
  LINKS: de del la las los el y i
  NO_NAMES: >-
    es está esta son hay con sin por para que desde hasta entre durante tiene mide hace unos unas tras sobre cada más
    número
  PARTS: piso planta puerta pta portal escalera esc bloque depto dpto departamento apto apartamento int interior

patterns:
  PHONE: |-
    (?:[6-9]\d\d(?: ?\d{3} ?\d{3}|(?:[ .-]\d\d){3})|9\d \d{3} \d\d \d\d|(?:\d\d|9)[ -]\d{4}[ -]\d{4}
    |3\d\d \d{7})
  STREET_WORD: |-
    (?:{LINKS} |[dl]['’]){0,3}(?:[A-Z][a-z]{0,4}\.(?= [A-Z])|{CAPITALISED})
  STREET_NAME: '(?:(?:{LINKS} ){0,3}\d\d?[º°]? (?=d[eo] ))?{STREET_WORD}(?: {1,2}{STREET_WORD}){0,5}'
  # A name as it is typed in a chat, in lower case.
  TYPED_WORD: |-
    (?:{LINKS} |[dl]['’]){0,2}(?!(?:{NO_NAMES}|{LINKS}){WORD_END}){LETTER}{3,20}+
  TYPED_NAME: '{TYPED_WORD}(?: {TYPED_WORD}){0,2}'
  MARK: '(?:(?:[Nn]\.?[º°o]|[Nn]úm(?:ero)?|[Nn]ro|[Kk]m)\.? ?|# ?)'
  HOUSE: '(?:{MARK}?\d{1,5}(?:-\d{1,3}|[.,]\d{1,3}(?![º°])|[A-Za-z]| bis)?[º°]?|(?i:s/n)[º°]?)'
  SIDE: '(?:(?i:izquierda|izq(?:da)?|izda|derecha|dcha|der|centro)|[A-H]){WORD_END}'
  FLAT: |-
    (?i:{PARTS})\.? ?(?:\d{1,4}[º°ªA-Z]?|[A-Z])|(?:\d\d?(?:\.?[º°ªo]|mo|ro|do|to)|(?i:bajo|ático
    |entresuelo))(?:[ ,-]{0,2}(?:{SIDE}|[I-X1-4])|[a-h])?|\d\d?[ ,-]{0,2}{SIDE}

rules:
  es_dni:
    type: ID_NUMBER
    rank: 37
    prefilter: '(?:\d{8}|\d\d\.\d{3}\.\d{3})-?[A-Z]'
    precondition: '{LONG_NUMBER}'
    pattern: '{START}(?:\d{8}|\d\d\.\d{3}\.\d{3})-?[A-Z]{END}'
    check: presidio_checksum EsNif
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    examples: |
      It is ⟦12345678Z⟧ or ⟦12.345.678-Z⟧
      12345678A
  es_nie: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 37
    pattern: '{START}[XYZ]-?\d{7}-?[A-Z]{END}'
    check: presidio_checksum EsNie
    examples: |
      ⟦X1234567L⟧
      X1234567A
  mx_curp:
    <<: *id
    rank: 37
    pattern: '{START}[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d{END}'
    check: stdnum mx.curp
    examples: |
      ⟦BOXW310820HNERXN09⟧
      BOXW310820HNERXN08
  mx_rfc:
    <<: *id
    rank: 37
    pattern: '{START}[A-Z]{4}\d{6}[A-Z\d]{3}{END}'
    check: mexican_rfc
    examples: |
      ⟦GODE561231GR8⟧
      GODE561231GR7
  cl_rut:
    <<: *id
    rank: 72
    pattern: '{START}(?:\d\d?\.\d{3}\.\d{3}|(?!20[0-3]\d[01])\d{8})-[\dKk]{END}'
    check: stdnum cl.rut
    examples: |
      ⟦12.531.909-2⟧
      12.531.909-3
  ar_cuil:
    <<: *id
    rank: 72
    pattern: '{START}2[0347]-\d{8}-\d{END}'
    check: stdnum ar.cuit
    examples: |
      ⟦20-26756539-3⟧
      20-26756539-4
  phone_spanish: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    prefilter: '(?:^|\D){PHONE}(?:\D|$)'
    pattern: '{PHONE_START}{PHONE}{PHONE_END}'
    check: phonenumbers ES MX AR CL CO PE
    in_language: true
    examples: |
      Si no estoy en casa, prueben con el ⟦612 34 56 78⟧ por la tarde
      The counter stands at 612345678
  address_spanish: &address
    type: STREET_ADDRESS
    rank: 80
    prefilter: '(?i:{KINDS}|{ON_A_GRID})[ .,]|\b[Cc]/'
    pattern: |-
      {WORD_START}(?:(?:(?:(?i:{KINDS})[.,]? |[Cc]/\.? ?){STREET_NAME}
      |(?:(?i:{STREETS})\.? |[Cc]/ ){TYPED_NAME})(?: ?, ?| {1,2}){HOUSE}
      |(?i:{ON_A_GRID})\.? \d{1,3}[A-Za-z]?(?: [Ss]ur)? {MARK}\d{1,3}[A-Za-z]? ?- ?\d{1,3}){WORD_END}(?!{UNIT})
      (?:[ ,-]{1,3}(?:{FLAT}){WORD_END}){0,4}
    then: ['{BEFORE_POSTCODE}(?:C\.? ?P\.?:? ?|E-)?(?P<value>\d{5}){AFTER_POSTCODE}']
    reach: [20, 120]
    examples: |
      Vivo en ⟦C/ Ramón y Cajal, 12, 3º B⟧, ⟦28029⟧ Madrid
      ⟦Av. 9 de Julio 1450, piso 4 depto B⟧
      ⟦Carrera 7 # 45-10⟧, Bogotá
      envíalo a ⟦calle del olmo 27⟧
      la calle está a 5 minutos
  address_unnumbered:
    <<: *address
    prefilter: ' (?i:s/n)'
    pattern: '{WORD_START}{STREET_NAME}, s/n{WORD_END}(?!:? ?[A-Z]*\d{6})'
    reach: [80, 4]
    examples: |
      ⟦Hermanos Olmedo, s/n⟧ - ⟦02006⟧ Albacete
      Router, s/n 48213377
