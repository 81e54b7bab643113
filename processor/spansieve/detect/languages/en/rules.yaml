words:
  # From USPS Publication 28. These are almost always streets, so they also count in lower case.
  STREETS: >-
    street st road rd avenue ave boulevard blvd lane ln drive parkway pkwy highway hwy terrace terr crescent cres mews wynd
    marg
  usual_streets: >-
    dr court ct place pl way circle cir square sq trl alley plaza plz pike crossing cove heights gardens grove quay wharf
    parade esplanade turnpike expressway freeway broadway causeway ter av str cv xing pde gr grv cl gdns rue nagar motorway skyway throughway
    trafficway stravenue viaduct underpass overpass crossroad crossroads
  # These also end the names of products and of things in code, so the sentence must treat them as a place.
  everyday_streets: >-
    {trail,loop,walk,path,run,ridge,hill,park,point,creek,harbor,hollow,landing,manor,meadow,valley,view,green}{,s}
    {gate,glen,common,estate,junction,spring,brook,burg,camp,center,cliff,corner,field,flat,ford,forge,fork}{,s}
    {island,isle,key,knoll,lake,light,lock,mill,mountain,pine,plain,port,rapid,shoal,shore,spur,union,village}{,s}
    {well,garden,fall,paddock}{,s} close row pass bypass trace vista rise bend circuit branch bridge canyon cape club
    course courts coves crest curve dale dam divide drives extension extensions ferry forest fort gateway groves haven
    inlet land loaf lodge mall mission mount neck orchard oval parkways passage prairie radial ramp ranch rest river
    roads route squares station stream streets summit track tunnel via ville wall ways circles chase croft end
  NOT_IN_NAMES: >-
    a an the of on in at to for from by with and or is are was my your our their his her this that per more other min mins
    minute minutes hour hours hr day days week weeks month months year years mile miles km meters blocks block lane lanes
    way am pm gb tb mb usb ssd hard flash disk test wheel star stars point inch items people different google shared network
  UNIT_WORDS: apartment apt suite ste unit flat floor fl room rm building bldg studio plot blk
  # In other countries the kind of street comes first or ends the name, and the number often follows.
  KIND_FIRST: >-
    Rue Avenue Avenida Avda Av Boulevard Chemin Allée Impasse Quai Via Viale Piazza Piazzetta Corso Vicolo Strada Largo
    Calle Carrer Paseo Plaza Camino Carretera Ctra Rua Travessa Praça Estrada Alameda Rodovia ul Ulica Aleja Jalan Jl
    Λεωφόρος Λεωφ Οδός Πλατεία ул
  KIND_JOINED: >-
    straße strasse str gasse weg platz allee damm ring ufer straat laan plein gracht kade dreef gatan vägen gränd gata
    gaten veien vegen vej gade stræde katu tie kuja vegur braut stræti
  KIND_LAST: Straße Strasse Str Weg Platz Allee Gasse utca út útja u tér körút krt rkp ulica cesta gate vei tee põik
  LINKS: de del della dei delle di da do dos das du des la las los le les el van der am an

patterns:
  SUFFIX: '(?i:{STREETS}|{usual_streets}|{everyday_streets})'
  UPPER: 'A-ZÀ-ÖØ-ÞĀ-țΆ-ΫЀ-Я'
  LETTERS: |-
    [{UPPER}a-zß-öø-țά-ώа-џ'’-]
  WORD: '[{UPPER}]{LETTERS}{0,24}+'
  EDGE: '(?![{UPPER}a-zß-öø-țά-ώа-џ0-9_])'
  HOUSE: '\d{1,6}(?:[A-Za-z]|[-/]\d{1,4}| 1/2)?'
  FLAT: '(?:(?:(?i:{UNIT_WORDS})\b\.? ?#?|# ?)(?:[A-Z]?-?\d{1,5}-?[A-Za-z]?|[A-Z])\b|\d\d?(?:st|nd|rd|th) (?i:floor)\b)'
  FLATS: '(?:\.?,?[\s>]{1,4}{FLAT}){0,3}'
  FRONT: '(?<![\w$€£/-])(?<!\d[,.:])(?:{FLAT},? )?'
  STREET_WORD: '(?:{LETTERS}{1,24}+|\d{1,3}(?:st|nd|rd|th)|[A-Z][a-z]?\.) '
  STREET_NAME: |-
    (?:(?!(?i:{NOT_IN_NAMES}) )|(?=A )){STREET_WORD}(?:(?!{NOT_IN_NAMES} ){STREET_WORD}|(?:of|the|on|and) (?=[A-Z]
    |the )){0,3}?
  STREET: |-
    {FRONT}(?:{HOUSE},?|One(?= [A-Z])) {STREET_NAME}{SUFFIX}{EDGE}(?: (?=[A-Z]
    |{STREETS}){SUFFIX}{EDGE}){0,2}(?:\.? (?:[NS][EW]|[NSEW]|North|South|East|West|Upper|Lower)(?![\w']))?{FLATS}
  FOREIGN_NAME: |-
    (?:(?:{LINKS} |[dl]['’]){0,2}{WORD}\.? ?){1,4}
  # Any name of a street counts if a label, a flat or a city goes with it.
  ANY_WORD: '(?:{LINKS} ){0,2}{WORD}\.?'
  NUMBER_FIRST: '{HOUSE},? (?:{ANY_WORD} ){0,4}{ANY_WORD}(?: {HOUSE})?'
  ANY_STREET: '(?:{NUMBER_FIRST}|(?:{ANY_WORD} ){1,4}{HOUSE})'
  any_street: |-
    {STREET}|{FRONT}{ANY_STREET}(?<!\.){EDGE}(?![.,:-]\d){FLATS}|{HOUSE}(?: (?!{NOT_IN_NAMES}\b)[a-z]{2,20}+){2,3}
    (?=[,.\n]|\Z)
  DWELLING: '(?i:apartment|apt|suite|flat)\b\.? ?#?\d'
  LIVES_AT: |-
    (?i:(?:lives?|living|lived|resides?|residing|located|staying) (?:at|on)|send (?:it|this|them) to|(?:take|drive
    |bring) (?:me|us) to|(?:pick|drop) (?:me|us) (?:up|off) at)
  SENT_TO: '(?i:(?:moved?|moving|ship(?:ped)?|deliver(?:ed)?|mail(?:ed)?)(?: it| this| them)? to)'
  address_follows: '\b(?:{LIVES_AT}|{SENT_TO}|(?i:address(?: is| to| as|:)))'
  POSTCODE: '(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)'
  PLACE: '(?:(?!(?i:{business_words})\b){WORD}\.?,? ){0,4}(?!(?i:{business_words})\b){WORD}'
  STATE_AND_ZIP: '\b[A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b'
  street_and_city: '(?P<value>{STREET})\.?(?:,? {PLACE})?(?:,? (?P<more>{POSTCODE}))?(?:,? {PLACE})?\.?'
  # In a chat, only its shape or a state before it tells a postcode from other numbers.
  TYPED_PLACE: |-
    ,?(?: (?!{business_words}\b)[a-z]{2,20},?){0,3}? (?:(?!a[mnst]|b[ey]|[gnst]o|i[dfnst]|m[ey]|o[fnr]
    |u[ps])[a-z]{2} (?=\d{5})|(?!\d))
  TYPED_CODE: '(?:\d{5}|[a-z]{1,2}\d[a-z\d]? \d(?![ap]m|st|nd|rd|th|[gmkt]b)[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)(?![\w-])'
  typed_postcode: '(?i:{TYPED_PLACE}{TYPED_CODE})'
  BREAK: ',? ?(?:\r?\n[ >]{0,4}){1,2}'
  PHONE_END: '\d{4}{EXTENSION}{LOOSE_END}'

rules:
  us_ssn:
    type: US_SSN
    rank: 35
    prefilter: '\d{3}[ -]\d\d[ -]\d{4}'
    pattern: '{START}(?:\d{3}-\d\d-\d{4}|(?<![\d)+] )(?<!\+)[1-8]\d\d \d\d \d{4}(?! \d)){END}'
    check: presidio UsSsn
    reach: [12, 4]
    suppressions: [business_id, quantity]
    confirmed_by: [ssn, ssn_or_other]
    examples: |
      ⟦219-44-7310⟧ is on file
      applicant ⟦536 41 8297⟧ was approved
      000-44-7310
      part 219-44-7310
  phone_in_brackets: &phone
    type: PHONE_NUMBER
    rank: 52
    prefilter: '\(\d{3}\)[ -]?\d{3}[ .-]?\d{4}'
    pattern: '(?:{START}(?:00)?1[ .-]?)?\(\d{3}\)[ -]?\d{3}[ .-]?{PHONE_END}'
    reach: [24, 16]
    examples: |
      order ⟦(646) 555-0119⟧ or ⟦1 (800) 555-0100⟧
      (646) 555-011
  phone_north_american: &plain
    <<: *phone
    prefilter: '\d{3}[ ./-]{1,3}\d{3}[ .-]{1,3}\d{4}'
    pattern: |-
      (?=\d){LOOSE_START}(?:(?:00)?1[ .-]?)?(?:\d{3}[ /-]\d{3}-|\d{3}\.\d{3}\.|\d{3}-\d{3} |\d{3} - \d{3} - ){PHONE_END}
    suppressions: [business_id, quantity, series]
    confirmed_by: [phone, phone_verb]
    examples: |
      ⟦1-800-555-0100⟧, ⟦646.555.0119 x204⟧ and ⟦415 - 555 - 0132⟧
      call, in any case ⟦415-555-0183⟧
      invoice 646-555-0119 and 100-200-3000
  phone_spaced:
    <<: *plain
    pattern: '(?=\d){START}(?<!\d[ ,])(?:1 )?[2-9]\d\d [2-9]\d\d \d{4}{END}(?! \d)'
    examples: |
      Dana, ⟦415 555 0132⟧, Portland
      256 512 1024
  address_street: &address
    type: STREET_ADDRESS
    rank: 81
    prefilter: '(?i)(?:\d[a-z]?,?|\b(?-i:One)) (?:[^\s,]+ ){1,4}{SUFFIX}\b'
    pattern: '{STREET}'
    # The postcode after the city. In other layouts a city cannot be told from a building, so all lines go.
    then:
      - |-
        \.?,?(?: |\s{1,3}(?={PLACE}, [A-Z]{2} \d{5}))(?:{PLACE},? )?(?P<value>{POSTCODE}|(?<=[A-Z]{2} )\d{4}
        |(?<=[a-z] )(?:\d{6}|(?!{YEAR})\d{4}(?=[,.\n]|\Z)))(?![\w-]|[.,]\d)
      - '(?i){TYPED_PLACE}(?P<value>{TYPED_CODE})'
      - |-
        \.?(?:,? {PLACE})?(?:{BREAK}{PLACE}){1,3}?(?:{BREAK}|,? {1,2})(?:{POSTCODE}|\d{3,6})(?![\w-]|[.,]\d)
        |\.?{BREAK}\d{4,5} {PLACE}
    reach: [80, 2]
    suppressions: [not_a_street]
    examples: |
      at ⟦77 N. Juniper Ave, Suite 300⟧, Boise, ID ⟦83702⟧ by noon
      ⟦Flat 4, 18 Kestrel Close⟧ is empty
      ⟦One Harbor Plaza⟧
      its ⟦9 kestrel close⟧, leeds ⟦ls6 2qb⟧ or ⟦40 juniper way⟧ boise tx ⟦83702⟧ or ⟦7 alder cres⟧
      a 3 step run costs up to 20000, and 2 laps close q3 5pm
      a 2 TB hard drive
  address_foreign: &distinctive
    <<: *address
    prefilter: '\b(?i:{KIND_FIRST})[. ]|{KIND_JOINED}[. ]+\d| {KIND_LAST}[. ]+\d'
    pattern: |-
      {FRONT}(?:{HOUSE},? (?i:{KIND_FIRST})\.? {FOREIGN_NAME}(?<![ .])(?:,? {HOUSE})?
      |(?:{HOUSE} )?(?:{KIND_FIRST}\.? {FOREIGN_NAME}(?<! ),?|(?:{WORD} ){1,3}{KIND_LAST}\.?
      |(?:{WORD} )?[{UPPER}]{LETTERS}{2,24}{KIND_JOINED}(?<!ering)(?<![aiou]ring)(?<![Ss][tp]ring)\.?) {HOUSE}
      (?![.,:]\d)){EDGE}{FLATS}
    reach: [64, 64]
    suppressions: []
    examples: |
      ⟦Lindenstraße 14⟧, Berlin
      ⟦12 rue des Lilas⟧ and ⟦Via Garibaldi 8⟧
      Engineering 101
  address_route:
    <<: *distinctive
    prefilter: ' (?:Route|Highway|Hwy|Road) \d|Avenue of the | Broadway|-(?:ro|daero|gil)\b'
    pattern: |-
      {FRONT}{HOUSE},? (?:(?:(?:State|County|US|[NSEW]) )?(?:Route|Highway|Hwy|Road) \d{1,4}|Avenue of the {WORD}
      |(?:[NSEW]\.? )?Broadway(?! [a-z]+s\b)|[A-Z][a-z]{1,20}-(?:ro|daero|gil)(?: \d{1,3}(?:beon
      |[a-z]{2})?-gil)?){EDGE}{FLATS}
    examples: |
      ⟦55 State Route 9⟧ and ⟦12 Saessak-ro 5-gil⟧, Seoul
      the 10 Broadway shows
  address_box:
    <<: *distinctive
    prefilter: '(?i:box) #?\d|[ADF]PO A[AEP] \d'
    pattern: |-
      (?i:\bp\.? ?o\.? ?box|\bpost office box) #?\d{1,6}\b|\b(?:(?:PSC|Unit) \d{1,5},? Box \d{1,5}|USN?[SV] [A-Z][a-z]+
      |USCGC [A-Z][a-z]+),?\s[ADF]PO A[AEP] \d{5}\b
    examples: |
      ⟦PO Box 4410⟧
      ⟦PSC 4410, Box 12, APO AE 09012⟧
      tick box 4
  address_flat:
    <<: *distinctive
    prefilter: '\b{DWELLING}'
    pattern: '\b(?:(?i:apartment|apt)\b\.? ?#?\d{1,5}|(?<![Tt]est )Suite \d{3,4})[A-Za-z]?\b(?![.,]\d| tests)'
    then: []
    reach: [20, 8]
    examples: |
      ring at ⟦Apt. 12B⟧
      Test Suite 300
  address_without_number:
    <<: *distinctive
    prefilter: '(?i:lives?|living|lived) on '
    pattern: '(?i:lives?|living|lived) on (?P<value>(?:{WORD} ){1,3}(?=[A-Z]){SUFFIX}){EDGE}'
    reach: [12, 48]
    examples: |
      she lives on ⟦Larch Street⟧
      the service lives on Kubernetes
  address_before_unit: &any_name
    <<: *address
    prefilter: '\b{DWELLING}'
    pattern: '{FRONT}{ANY_STREET}(?=,?[\s>]{1,4}{DWELLING}){FLATS}'
    reach: [80, 8]
    suppressions: [numbered_thing]
    examples: |
      ⟦410 Camino Verde Apt. 12⟧
      Phase 2, Suite 300
  address_before_city:
    <<: *any_name
    prefilter: '{STATE_AND_ZIP}'
    pattern: |-
      {FRONT}{HOUSE} (?!(?i:{months}),)(?:(?:{ANY_WORD}|\d{1,4}(?:st|nd|rd
      |th)?) ){0,4}{ANY_WORD}{FLATS}(?=(?:, |,?\r?\n){PLACE},? (?:{STATE_AND_ZIP}))
    reach: [120, 2]
    examples: |
      ⟦2200 Mission⟧, San Francisco, CA ⟦94110⟧
      ⟦14 The Maltings⟧, Ely ⟦CB7 4AA⟧
      3 March, Portland, OR 97213
  address_after_verb:  # after "moved to" the number must come first, or "Postgres 16" would be an address
    <<: *any_name
    prefilter: '{address_follows}'
    pattern: |-
      (?:\b{SENT_TO}(?=:?\s+\d)|(?!{SENT_TO}|(?i:located)){address_follows}):?\s{1,3}(?P<value>{ANY_STREET}(?<!\.){EDGE}
      (?![.,:-]\d){FLATS})
    reach: [24, 64]
    examples: |
      my address is ⟦410 Camino Verde⟧.
      we moved to Postgres 16
