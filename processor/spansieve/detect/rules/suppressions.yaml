# A suppression leaves a weak candidate readable if any of its conditions holds. It applies only to the rules that list
# it. In an example, ⟦ ⟧ mark the candidate that it suppresses. Those marked `lenient` are off under `detect.strict`.
suppressions:
  business_id:
    lenient: true
    when:
      - label: [business_id, business_word]
      - before: '(?<![가-힣])등록번호 '
      - before: '(?<!TEL)(?<!FAX)(?<!SSN)(?<=[A-Z]{2})-|[0-9a-f]{4}-'
    examples: |
      order ⟦646-555-0119⟧ and SKU-⟦646-555-0119⟧
      주문번호 ⟦01055127788⟧
      Please call in case 415-555-0183 is busy
  quantity:
    when:
      - after: '{UNIT}'
      - before: '(?:[$€£¥₩]|USD|EUR|KRW) ?'
      - label: [quantity]
    examples: |
      it grew by ⟦+1234567890⟧ bytes
      the account balance is ⟦12512345⟧
      the account is 12512345
  date_or_decimal:
    when:
      - value: '{DATE_OR_DECIMAL}'
    examples: |
      it grew ⟦+123456.7890⟧
      +49 30 901820
  timestamp:
    when:
      - value: '{TIMESTAMP}'
    examples: |
      card added ⟦1767312845905⟧
      card 4111111111111111
  other_date:
    when:
      - before: '(?i:{other_dates})[^\d\n]*'
        reach: 40
    examples: |
      the birthday party is on ⟦4 March 2026⟧
      my birthday, you know, 4 March 1986
  series:
    when:
      - value: '\d00\D\d00\D\d\d00|\d+ \d+ \d+00'
      - value: '\d+ \d+ \d+'
        check: rising
    examples: |
      we tried ⟦256 512 1024⟧ and speeds ⟦100-200-3000⟧
      Dana, 415 555 0132
  among_numbers:
    when:
      - before: '(?:[-=\[(/_]|\d,) ?'
        value: '\d{6}[./_]\d+'
      - before: '\d, ?'
        value: '-?\d+\.\d+,.*'
      - after: ', ?-?\d'
        value: '-?\d+\.\d+,.*'
    examples: |
      mean=⟦900101.1234567⟧ of [⟦37.56653, 26.97796⟧, 11.40213]
      900101.1234567
  private_ip:
    lenient: true
    when:
      - check: private_ip
      - value: '8\.8\.(?:8\.8|4\.4)|1\.1\.1\.1|9\.9\.9\.9'
      - after: '/(?:8|1\d|2[0-6])\b'
        value: '.*\.(?:0|64|128|192)'
    examples: |
      from ⟦10.2.3.4⟧ and ⟦127.0.0.1⟧
      from 81.2.69.160
  version_number:
    lenient: true
    when:
      - value: '.*\.0\.0'
      - before: '[A-Z][A-Za-z]+/|[=~><]=|[a-z]Version\W{1,4}'
      - before: '(?<![A-Za-z])(?i:{version})[^A-Za-z\d\n]{0,6}'
        after: &no_port '(?!:\d{2,5}\b| port \d|/(?:8|16|24|32)\b)'
      - before: '(?<![A-Za-z])(?i:{version})(?![A-Za-z])(?:(?!(?i:{ip_words})).)*'
        value: '[12]?\d\.[12]?\d\..*'
        after: *no_port
      - value: '(?:(?:[12]?\d|30)\.){3}(?:[12]?\d|30)|(?:1?\d\.){3}\d+'
        not_before: '(?:(?<![A-Za-z])(?i:{ip_words})(?![A-Za-z])|://).{0,24}|\b(?:from|blocked|banned) (?=\Z)'
        after: *no_port
      - value: '(?:(?:[12]?\d|30)\.){3}(?:[12]?\d|30)|(?:1?\d\.){3}\d+'
        after: ' to \d'
      - label: [quantity]
    examples: |
      Chrome/⟦120.0.99.71⟧ and kernel ⟦5.15.0.91⟧
      request from 24.5.18.7 denied
  file_or_formula:
    when:
      - value: 'git@.*|[^@]{1,2}@.*(?<!\.com)'
        check: unknown_domain
      - value: |-
          git@.*|.*@.*\.(?:pdf|csv|xlsx|docx|log|eml|jsonl?|xml|png|jpe?g|gif|svg|webp|m?js|ts|css|yaml|txt|html|service
          |tgz)
      - before: '://[^\s/@:]{0,64}:(?!\d{1,5}[/?])[^\s/]{0,128}(?:/\w{0,16})?'
        reach: 200
      - before: '://'
        value: '[\w-]{16,128}@.*'
    examples: |
      ⟦git@github.com⟧:team/app.git, ⟦logo@2x.png⟧ and y = ⟦x@w.weight⟧
      a typo: maria@gmail.con
  organisation:
    when:
      - value: '(?i).*(?:\b{organisations}\b|{groups}).*'
    examples: |
      recipient: ⟦Billing Team⟧
      recipient: Michael Kitchen
  shared_account:
    when:
      - value: '(?i){shared_accounts}'
    examples: |
      File "/home/⟦runner⟧/work/app.py"
      File "/home/qotter/work/app.py"
  annotation:
    when:
      - value: |-
          (?i){ANNOTATIONS}|(?-i:[A-Z][a-z]{2,}(?:able|ional|ated|ride|ler|tory|tion))|.*{SOURCE_FILE}|(?:pytest|app|self
          |functools|typing)\..*
      - not_before: &addressed '(?i:\b(?:thanks?(?: you| to)?|thx|cc|by|ping|ask|dm|follow|hi|hey|rt|am|i''m|handle|account|twitter|instagram)(?: is)?[:,]? \[?|todo\()@'
        value: '(?:\w*[_.]|\w*[a-z](?=[A-Z]))?(?i:{CODE_WORDS})(?:[_.A-Z]\w*)?'
      - not_before: *addressed
        before: |-
          `@|[=<>{] ?@|<\w+ [^<>]*@|<\w+ @|(?:\A|\n)\s*(?:\* @|(?:/\*\*|>>>|[\w.@]+ = |\(.*\) ).*)|(?:<<|\bdef \w
          |{IN_CODE}).*
        reach: 120
      - not_before: *addressed
        after: |-
          [ ](?:public|private|protected|class|def|fun|func|var|val)\b|.{0,120}?(?:[{};][ \t]*(?:\n|\Z)|<<|\)\s*\{
          |{IN_CODE})
      - before: '(?:\A|\n)[ \t]*@'
        after: '[ \t]*\n'
    examples: |
      @⟦property⟧⏎def name(self): pass
      DECLARE @⟦count⟧ INT
      thanks @quiet_otter, see you
  product_name:
    when:
      - value: '(?i)(?:.*-)?{NO_OWNER}(?:-.*)?'
    examples: |
      ⟦the-new⟧-thinkpad and ⟦Used⟧-MacBook
      Ingrids-MacBook
  not_a_street:
    lenient: true
    when:
      - before: '\b(?:(?i:top|section|chapter|level|step|phase|form|page|version|fortune)|Q[1-4]|S&P) '
      - value: '[0-3]?\d (?i:{months}) \w+ \w.*'
      - before: '\b[Ii]n '
        value: '{YEAR} .* (?i:{usual_streets}|{everyday_streets})'
      - value: |-
          (?:\S+ [a-z].* (?i:{usual_streets}|{everyday_streets})|.* (?:{usual_streets}|{everyday_streets})
          |\S+(?: [a-z]+){4} \w+)
        not_before: '{address_follows}:?\s'
        after: '(?!{typed_postcode})'
      - value: '.* (?i:{everyday_streets})'
        not_before: |-
          \A|[^\w\s]\s*|\n\s*|[{SCRIPTS}] |\b(?i:at|to|is|was|as|on|of|in|for|from|near|outside|opposite|behind|past
          |reach|address|visit)[ ]
        after: '(?!,|{typed_postcode})'
    examples: |
      Top ⟦10 Wall Street⟧ Banks, and Python ⟦3 Event Loop⟧ notes
      deliver to 903 cedar court, thanks
  numbered_thing:
    when:
      - value: '(?is).*\b(?:{months}|{NUMBERED}|{business_words})\b.*'
    examples: |
      we will ship it to ⟦4 Zone North⟧
      ship it to 410 Camino Verde

  # Names
  named_thing:
    when:
      - label: [thing, choice]
    examples: |
      "status": "⟦Olivia⟧"
      "status": "ask Olivia"
  time_zone:
    when:
      - before: '\b(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[A-Za-z_/-]{0,32}'
        value: '[A-Za-z_-]+'
    examples: |
      I live in Antarctica/⟦Casey⟧ now
      meet Adelaide at 9
  identifier:
    when:
      - value: '(?!(?:de|di|da|la|le|van|von|mc|mac|al|el)[A-Z])[a-z]+(?:[A-Z][a-z\d]*)+'
      - value: '(?![A-Z][a-z]+\Z)[A-Za-z\d]+'
        not_before: '[_-]'
        after: '\(\)|{SOURCE_FILE}\b'
      - value: '\w+'
        before: '</?'
        after: '>(?:(?<=</.>)|[^\n]{0,200}</)'
      - value: '\w+'
        before: '</'
      - value: '[a-z][a-z-]*'
        before: '(?<![\w-])--'
      - value: '[A-Z]{2,5}s'
      - value: '[a-z][a-z\d_-]*'
        before: '(?:site-packages|dist-packages|node_modules|/pkg/mod)(?:[/\\][\w./\\@-]*)?[/\\.]|(?<![\w.])\.'
        reach: 120
      - value: '[a-z][a-z\d_-]*'
        after: |-
          ['"]: (?:None|True|False|null|true|false)\b
    examples: |
      ask ⟦michael⟧() about it
      thanks, Jinja Werkzeug
  is_a_label:
    when:
      - is_label: true
    examples: |
      ⟦Aadhaar⟧ 4829 is on the form
      Ask Aadhira about the form
  imperative:
    lenient: true
    when:
      - value: '[A-Z][a-z]+'
        before: '(?:\A|\n|[.!?] |^- )'
        after: ' (?:and [a-z]+ )?(?:the|an?|your|each|every|all|them) '
    examples: |
      ⟦Greet⟧ and thank the customer in one message.
      I asked Greet the same thing.
  near_placeholder:  # a placeholder distorts the tagger's scores, and a second pass must change nothing
    when:
      - before: '(?s:{FILLER}.*)'
        reach: 100
      - after: '(?s:.{0,40}){FILLER}'
    examples: |
      생년월일은 <DATE_OF_BIRTH_0123456789ab>이고 예약은 5⟦월 2일⟧
      <PERSON_0123456789ab>, born 1984-05-02
  too_plain:  # the tagger for values guesses at ordinary words and at small numbers beside a label
    lenient: true
    when:
      - value: '[A-Za-z]+|\d{1,3}|\d+(?:, \d+)+|{YEAR}|[a-z]+(?:[._][a-z]+)+|[가-힣]+|[A-Za-z]+,? {YEAR}|{YEAR}년 \d\d?월'
      - value: '0[xo][\da-fA-F]{1,8}|[a-z]\w*(?:/?\.[a-z]\w*)+'
      - value: '[A-Za-z_]\w*'
        after: '\('
      - value: '[A-Za-z_]\w*'
        before: '\b(?:var|func|const|let|def|linkname \w+) |\([\w.]+, '
      - before: '(?i:port)\W{1,4}(?:value\W{1,4})?|[a-z\d]:| -[pP] '
        value: '\d{2,5}'
    examples: |
      mysql -h db -P ⟦3306⟧ -u app
      you get on with lakeview4ever as the password
  lone_syllable:  # a Korean surname that stands alone has a title after it
    lenient: true
    when:
      - value: '[가-힣]'
        after: '(?! ?{titles})'
    examples: |
      ⟦진⟧ 술 조 서
      김 과장님께 전해 주세요
  landmark:
    when:
      - value: '{LANDMARKS_FIRST} .*|.* {LANDMARKS_LAST}'
      - before: '\b{LANDMARKS_FIRST} '
      - after: ' {LANDMARKS_LAST}\b'
    examples: |
      see ⟦Casa Batlló⟧
      start with Pia Navona

  # Random tokens
  machine_id:
    when:
      - label: [machine_id, business_id]
      - value: '_*(?:[A-Za-z]{1,16}[_.-]){0,4}{UUID}(?:[_.-]\w{0,16}){0,2}|00-[0-9a-f]{32}-[0-9a-f]{16}-0\d'
      - value: '{ID_PREFIXES}[_-][\w-]+'
      - value: '(?:[a-z][a-z\d]{0,20}-){1,6}[0-9bcdf]{8,10}-[a-z\d]{5}'
    examples: |
      tool call ⟦call_‹24›⟧ of request ⟦7c0e5a52-91b4-4d0e-a3f1-58c2b7e6d904⟧
      next_cursor=⟦‹32›⟧
      Use ‹32› for the staging site
  model_or_hash:
    when:
      - value: |-
          {UUID}|{ID_PREFIXES}[_-][\w-]{16,}|[0-9a-f]*[a-f][0-9a-f]{6,}
          |(?:[a-z][a-z\d.]*-)(?:[a-z\d.]+-)*(?:{YEAR}-\d\d-\d\d|{YEAR}\d{4})
    examples: |
      ⟦gpt-4o-mini-2024-07-18⟧
      LB-2024-07-18
  digest:
    lenient: true
    when:
      - value: |-
          (?:[A-Za-z\d]{1,24}[_.-]){0,6}(?:0x[0-9a-fA-F]{1,16}|g?[0-9a-f]{7,17}
          |[0-9A-F]{7,16})(?:[_.-][A-Za-z\d]{1,12}){0,3}
      - value: '(?:[0-9a-f]{8}){3,8}|[0-9a-f]{96}|[0-9a-f]{128}|0x[0-9a-fA-F]+'
        not_before: '(?:=|\w\(|\w{Q}?:|\({Q}\w+{Q},) ?{Q}|[A-Z]=|[?&]\w+='
        reach: 64
        after: '(?![\r\n]|\Z)'
      - value: '(?:[0-9a-f]{8}){3,8}|[0-9a-f]{96}|[0-9a-f]{128}|0x[0-9a-fA-F]+'
        before: '\w |[/@#:]'
      - value: '(?:[0-9a-f]{8}){4,8}'
        before: '(?s:(?:md5|sha\d*)sum\b.*\n|\b[0-9a-f]{32,64}\n)'
        reach: 400
      # A commit's hash may stand anywhere.
      - value: '[0-9a-f]{40}'
        not_before: '(?:=|\w\() ?{Q}|[A-Z]='
      - value: 'sha(?:1|256|384|512)-.*'
      - before: '\b(?:(?i:sha(?:1|256|384|512)|md5|h1)[:=-]|ssh-(?:rsa|ed25519) )[\w+/]*'
        reach: 100
    examples: |
      git reset ⟦9c41e7b0d3a85f26c1e04b7d92a6f3580be17c4d⟧
      SIGNING=9c41e7b0d3a85f26c1e04b7d92a6f358
  short_link:
    lenient: true
    when:
      - value: '[\w-]{8,14}'
        before: 'https?://[\w.-]+/(?:[\w-]+/){0,4}(?:watch\?v=)?'
        reach: 100
    examples: |
      see https://t.co/⟦xt0jbCD5RB⟧
      https://example.com/s/‹24›
  booking_code:
    lenient: true
    when:
      - value: '[A-Z\d][A-Z\d_-]{7,17}'
      - label: [business_word]
    examples: |
      your parcel is ⟦1Z9R4AA1X123456784⟧
      your parcel is 1z9R4aA1X123456784
  model_or_part:
    when:
      - value: '(?:[A-Za-z\d.]{1,9}[_.-]){2,12}[A-Za-z\d]{1,9}'
        check: has_words
      - value: '[A-Za-z]*[A-Z][a-z]{6,}[A-Z][a-z]{3,}\w*'
      - value: '\d{4}-?\d\d-?\d\dT\d.*|(?i:abcdefghijklmnopqrstuvwxyz.*|[a-z]*([a-z])\1{5}[a-z]*)'
    examples: |
      use ⟦Mixtral-8x7B-Instruct-Q4K2M⟧
      use xq7k2-8x7Bz-p9v3t-Q4K2M
  model_or_standard:
    when:
      - value: |-
          (?i)(?:sha|aes|rsa|iso|rfc|utf|base|win|windows|office|int|float|uint|error|http|resnet|rtx|gtx|galaxy|line
          |step)_?\d+
    examples: |
      해시는 ⟦sha256⟧ 입니다
      이건 bori1225 입니다
  encoded_prose:
    when:
      - check: encoded_prose
    examples: |
      ⟦b3JkZXIgbnVtYmVyOiBMQi0yMDQxNw==⟧
      V2FsbnV0IXJpdmVyLTIwNA==

patterns:
  IN_CODE: |-
    \b(?:SELECT|UPDATE|INSERT|DELETE|WHERE|VALUES|DECLARE|EXEC|SET)\b|(?i:\b(?:annotat|decorat|directive|npm\b
    |packages?\b|scopes?\b|where \w+ ?=))

words:
  # Decorators, doc tags, CSS rules and mentions of a group.
  ANNOTATIONS: >-
    property staticmethod classmethod dataclass abstractmethod contextmanager override overload wraps cache tool task
    param params return returns throws type typedef see since deprecated author example link todo test inject autowired
    component service media import keyframes font charset apply tailwind context id graph latest next timestamp version
    everyone here channel all team mention mentions username user handle echo brief ts-ignore ts-expect-error
    ts-nocheck flow internal default builder slf4j getter setter
  CODE_WORDS: >-
    id ids body param mapping request response valid null value variable bean entity column table controller config
    cache method manager property before after mock test json get set input output data async required exempt
    parameters options call
  NO_OWNER: >-
    new old apple lenovo work office home dev build best buy used refurbished cheap latest pro mini ubuntu docker remote
    virtual github claude gnome linux windows gaming local shared the your our this test team company
  NUMBERED: >-
    jan feb mar apr jun jul aug sep oct nov dec am pm step phase version page line section chapter gate terminal level
    tier zone windows python port option group seat row room
  LANDMARKS_FIRST: >-
    Casa Piazza Palazzo Basilica Museo Musée Château Mount Lake Fort Hotel Café Teatro Parc Parque Ponte Plaza Villa
  LANDMARKS_LAST: Museum Cathedral Palace Airport Stadium Gallery Basilica Memorial Theatre Theater Boulevard University
  # How providers begin the ids of calls, responses and stored objects.
  ID_PREFIXES: >-
    call chatcmpl cmpl resp msg toolu srvtoolu tooluse fc rs ws req run thread asst file batch vs step gen ftjob evt item
    conv cus ch pi in sub prod price txn ord order trace span
