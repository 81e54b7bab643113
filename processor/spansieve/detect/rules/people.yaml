# E-mail addresses, logins, and names where a tagger would not see them. A group called `name` must be a name by the
# taggers' judgement.
patterns:
  MAIL_LETTER: 'A-Za-z0-9À-ÖØ-öø-ɏЀ-ӿ'
  DOMAIN_PART: '[{MAIL_LETTER}][{MAIL_LETTER}_-]{0,62}+'
  # A file's extension or a new sentence may follow the address with no space.
  DOMAIN: |-
    (?:(?:{DOMAIN_PART}\.){1,8}?(?:com|org|net|edu|kr|uk|de|io)(?=\.(?:[A-Z][a-z]|(?:pdf|csv|xlsx|docx|log|eml|jsonl?
    |xml|png|jpe?g|txt|html)\b))|(?:{DOMAIN_PART}\.){1,8}(?:[a-z]{2,24}|[A-Za-z]{2,24})
    |[{SCRIPTS}]{1,20}(?:\.{top_domains}|(?:\.[a-z]{2,3}){1,2}))
  AT: '(?:[\[({]{at}[\])}]|{at_sign})'
  DOT: '(?: ?[\[({]{dot}[\])}] ?| {dot} |\.)'
  HOSTS: '(?:[\w-]{1,40}+{DOT}){1,3}'
  LOGIN: '(?P<value>[A-Za-z_][\w.-]{1,31}+)'
  WORD: '(?:[A-Z][a-z]{1,19}|[a-z]{2,20}|[A-Z]{2,20})'
  DOCUMENT: '\.(?i:pdf|docx?|odt|rtf|xlsx?|pptx?|jpe?g|png|heic|tiff?|eml|vcf)\b'
  OWNER_NAME: '[A-Za-z][A-Za-z]{2,19}'
  NETWORK: '(?:(?:twitter|instagram|facebook|//x)\.com/|//t\.me/)'
  FILE_MODE: '[-dl](?:[-r][-w][-xsStT]){3}[@+.]? +\d{1,6} +'
  UID: '\b(?:uid|gid|groups)=(?:\d{4,10}|50\d)\('
  USER_THEN_ID: |-
    (?:\b[Uu]ser ['"]?|/users/)(?P<value>[A-Za-z]{2,20}(?:[_.][A-Za-z]{1,20})?[_.]?\d{2,6})\b

words:
  # These devices are named after their owner by default.
  OWN_DEVICES: macbook macbookpro macbookair mbp imac mac-mini macmini mac-studio iphone ipad thinkpad
  ANY_DEVICES: laptop desktop workstation pc mac air xps devbox
  OWN_PAPERS: passport resume cv payslip visa licence license prescription transcript
  PAGES: home search explore share sharer intent hashtag login help about settings groups pages events watch reel

taggers:
  name_model: &names
    rank: 100
    suppressions: [named_thing, time_zone, identifier, landmark]
  name_guess: {<<: *names, guess: true, suppressions: [named_thing, time_zone, identifier, landmark, is_a_label, imperative, lone_syllable]}
  value_model:
    rank: 92
    guess: true
    suppressions: [business_id, machine_id, quantity, date_or_decimal, timestamp, model_or_hash, not_a_street, other_date, too_plain, near_placeholder]

rules:
  # Presidio's pattern for addresses takes quadratic time on base64.
  email: &email
    type: EMAIL_ADDRESS
    rank: 25
    prefilter: '\S@[\w\x80-\xff]'
    pattern: |-
      (?:(?<![{MAIL_LETTER}_])(?=[{MAIL_LETTER}_])(?:[{MAIL_LETTER}_+*-]++|\.(?!\.)|'(?=[A-Za-z])){1,32}+
      |[{SCRIPTS}]{2,12}+)@{DOMAIN}
    reach: [72, 96]
    suppressions: [file_or_formula]
    examples: |
      write to ⟦o'neil.brady+bills@mail.example.co.uk⟧.
      ⟦ann.lee@example.com⟧.Then we left
      a typo: ⟦maria@gmail.con⟧
      git@github.com:team/app.git
      y = x@w.weight
      logo@2x.png
  email_spelled_out:
    <<: *email
    prefilter: '(?i){AT}| {dot} \w|[\w+-] @ [\w-]+{DOT}\w'
    pattern: |-
      (?i)(?<![\w.+-])[\w+-]{1,40}+(?:{DOT}[\w+-]{1,40}+){0,3}(?: ?{AT} ?{HOSTS}[a-z]{2,12}
      |(?: {at} (?=[\w-]{1,40}+ {dot} )| @ ){HOSTS}(?:com|org|net|edu|gov|io|kr|uk))\b
    reach: [96, 48]
    examples: |
      try ⟦maria [at] example [dot] com⟧
      ⟦maria at example dot org⟧
      ⟦maria @ example.org⟧
      look at the dot product
  email_mistyped:  # the first part must look like a login, so that "sign in at gmail.com" stays
    <<: *email
    prefilter: '(?i)(?:@ | @|@@)[a-z][\w-]+\.[a-z]| {at} {mail_hosts}\.|@{mail_hosts}(?:[^.a-z]|\.\W|\.?$)'
    pattern: |-
      (?i)(?<![\w.+-])(?=[a-z]{1,30}+[._]?\d|[a-z]{1,30}+[._][a-z])[\w.+-]{3,40}+(?<!\.)(?:(?:@ | @
      |@@)[a-z][\w-]{1,40}+\.(?:com|org|net|edu|co\.kr)| {at} {mail_hosts}\.(?:com|net|me)|@{mail_hosts}(?!\.\w))\b
    reach: [88, 8]
    examples: |
      ⟦ann.lee@gmail⟧ is my email
      it is ⟦ann.lee@gmail⟧.
      ⟦ann.lee@ example.com⟧
      my email is ⟦ann.lee at gmail.com⟧
      sign in at gmail.com
  mention: &login
    type: USER_ID
    rank: 85
    prefilter: '\B@[A-Za-z_]\w'
    pattern: |-
      (?<![\w@/.:=\])}{FILLER}-])@(?P<value>[A-Za-z_]\w{1,31}+(?:[.-]\w{1,20}+){0,2}+)(?![(/@{]| ?=|["']:)
    reach: [3, 2]
    suppressions: [annotation]
    examples: |
      thanks @⟦quiet_otter⟧, see you
      @property⏎def name(self): pass
      npm i @types/node pkg@latest; y = x@w.weight
  home_folder: &account
    <<: *login
    prefilter: '/(?:home|Users)/|linkedin\.com/in/'
    pattern: |-
      (?:(?:(?<![\w.-])|(?<=/mnt/c))/(?:home|Users)/|linkedin\.com/in/)(?P<value>[A-Z][a-z]+ [A-Z][a-z]+(?=[/\\])
      |[\w{SCRIPTS}][\w{SCRIPTS}.-]{0,63}(?<!\.))
    reach: [16, 2]
    suppressions: [shared_account]
    examples: |
      File "/home/⟦qotter⟧/app/main.py", line 3
      /Users/⟦Ana Pires⟧/Desktop
      https://linkedin.com/in/⟦ana-pires⟧
      File "/home/runner/work/app.py", https://example.com/home/about, /Users/Shared/x
  dashed_home:  # tools that keep a folder for each project write its path with dashes
    <<: *account
    prefilter: '-(?:Users|home|of)-'
    pattern: '(?:(?:(?<![\w-])|(?<=\b[A-Za-z]-))-(?:Users|home)-|pytest-of-)(?P<value>[A-Za-z]\w{1,31})'
    reach: [12, 4]
    examples: |
      projects/-Users-⟦qotter⟧-shop, C--Users-⟦qotter⟧-shop, /tmp/pytest-of-⟦qotter⟧/
      my-home-page, -home-runner-work
  profile_link:
    <<: *account
    prefilter: '{NETWORK}'
    pattern: '{NETWORK}(?!{PAGES}\b)(?P<value>\w[\w.]{2,29}(?<!\.))'
    reach: [16, 4]
    examples: |
      https://twitter.com/⟦dana_k99⟧
      https://facebook.com/sharer.php
  id_after_user:
    <<: *account
    prefilter: '{USER_THEN_ID}'
    pattern: '{USER_THEN_ID}(?![@(]|[.-]\w)'
    reach: [56, 2]
    examples: |
      User ⟦dana_k99⟧ not found
      GET /users/⟦dana_k99⟧/orders
      GET /users/search and the user guide
  id_spells_name:
    <<: *account
    prefilter: '[a-z][_.][A-Za-z][a-z]{1,15}[_.]?\d{2,6}\b'
    pattern: '(?<![\w.-])(?P<name>[A-Za-z][a-z]{1,15}[_.][A-Za-z][a-z]{1,15})[_.]?\d{2,6}\b(?![@(]|[.-]\w)'
    reach: [40, 2]
    examples: |
      booked by ⟦ilse_varga_4821⟧ today
      ilse_varga_2 and gift_card_4821
  login_with_password:  # the other half of a credential
    <<: *account
    guess: true
    prefilter: '://[\w.-]+:[^\s/]+@| -u ?\w[\w.-]+ -p|\blogin \S+\s+password |[Aa]uth\(\W\w'
    pattern: |-
      (?:://(?=[\w.-]{2,32}:(?!\d{1,5}[/?])[^\s/]{1,128}@)| -u ?(?=[\w.-]{2,32} -p)|\blogin (?=\S{2,32}\s{1,8}password )
      |[Aa]uth\({Q}(?=[\w.-]{2,32}{Q}, ?{Q})){LOGIN}
    reach: [170, 48]
    examples: |
      postgres://⟦jmercer⟧:tulip42@db/shop and mysql -u ⟦dkovac⟧ -ptulip42
      postgres://postgres:tulip42@db/shop and sort -u names.txt
  remote_login:
    <<: *account
    prefilter: '\b(?:ssh|scp|sftp) [^\n]{0,60}\w@|\d - \w[\w.-]+ \[\d|Accepted \w+ for '
    pattern: |-
      (?:\b(?:ssh|scp|sftp) (?:\S{1,40} ){0,4}(?!git@)(?=[\w.-]{2,32}@)|\d - (?=[\w.-]{2,32} \[\d\d/)
      |Accepted (?:password|publickey) for ){LOGIN}
    reach: [100, 40]
    examples: |
      ssh -p 22 ⟦tbaker⟧@bastion, or 10.0.0.7 - ⟦hgrant⟧ [10/Oct/2026:13:55:36]
      ssh ubuntu@bastion, or 10.0.0.7 - - [10/Oct/2026:13:55:36]
  shell_prompt:
    <<: *account
    prefilter: '\w@[\w.-]+(?::[~/]| \S+ ?[$#%])'
    pattern: '(?<![\w.-]){LOGIN}@[\w.-]{1,64}+(?::[~/][^\s$#]{0,200}| \S{1,64} ?)[$#%](?: |\n|\Z)'
    reach: [170, 210]
    examples: |
      ⟦qotter⟧@devbox:~/shop$ ls
      ⟦qotter⟧@devbox shop % ls
      root@devbox:/srv# ls
  file_owner:
    <<: *account
    prefilter: '{FILE_MODE}'
    pattern: '{FILE_MODE}(?P<value>[a-z_][\w.-]{1,31})'
    reach: [32, 4]
    examples: |
      -rw-r--r--@ 1 ⟦qotter⟧  staff  120 a.txt
      drwxr-xr-x 2 root root 4096 src
  uid:
    <<: *account
    prefilter: '{UID}'
    pattern: '{UID}{LOGIN}'
    reach: [20, 4]
    examples: |
      uid=1000(⟦qotter⟧)
      uid=33(www-data) gid=1000(node)
  host_owner: &owner
    type: PERSON
    rank: 86
    prefilter: '-(?i:{OWN_DEVICES})\b'
    # In lower case, "blue-iphone" is as often a part of a shop's URL.
    pattern: |-
      (?<![\w-])(?![a-z-]+(?<!s)(?<!ui)-(?:iphone|ipad|macbook)\b)(?P<value>{OWNER_NAME}?(?:-{OWNER_NAME}?)??)(?:
      (?<=[a-z]{3})ui)?-(?i:{OWN_DEVICES})\b
    reach: [60, 2]
    suppressions: [product_name]
    examples: |
      ⟦Ingrids⟧-MacBook-Air.local, ⟦ana-pires⟧-thinkpad, ⟦minsu⟧ui-MacBookPro
      the-new-iphone, used-macbook
  host_named_owner:
    <<: *owner
    prefilter: '-(?i:{ANY_DEVICES}|iphone|ipad|macbook)\b'
    pattern: |-
      (?<![\w-])(?P<value>(?P<name>{OWNER_NAME}?(?:-{OWNER_NAME}?)??))(?:(?<=[a-z]{3})ui)?-(?i:{ANY_DEVICES}|iphone|ipad
      |macbook)\b
    examples: |
      ⟦michaels⟧-laptop
      docker-desktop, blue-iphone
  host_of_owner:
    <<: *owner
    prefilter: '(?i:{OWN_DEVICES})(?:-(?:Pro|Air))?-(?:de|von|di|van|do|da)-'
    pattern: '(?i:{OWN_DEVICES})(?:-(?:Pro|Air))?-(?:de|von|di|van|do|da)-(?P<value>{OWNER_NAME}(?:-[A-Z][a-z]+)?)'
    reach: [24, 4]
    examples: |
      MacBook-Pro-de-⟦Ingrid⟧.local
      MacBook-Pro-de-2021
  document_name:  # a single word is more often a product or a place
    <<: *owner
    prefilter: '{DOCUMENT}'
    pattern: |-
      (?<![A-Za-z\d])(?=(?P<value>(?P<name>(?P<name2>{WORD})[_-](?:[A-Z][a-z]{1,19}
      |(?P<name3>{WORD}))))(?![A-Za-z\d])[\w-]{0,80}+(?: ?\(\d\))?{DOCUMENT})
    reach: [110, 2]
    examples: |
      uploads/2024_⟦Marisol_Vega⟧.pdf, ⟦John_Smith⟧_2 (1).docx, ⟦priya-raman⟧.JPG
      Marisol.pdf, john_smith.py, vega_2_marisol.png
  personal_document_name:
    <<: *owner
    prefilter: '{DOCUMENT}'
    pattern: |-
      (?<![A-Za-z\d{SCRIPTS}])(?=(?P<value>(?P<name>[가-힣]{3}(?=[_.-])(?:(?<=[_-]...)|(?=[_-]))
      |{WORD}(?=[_-](?i:{OWN_PAPERS}))))[\w{SCRIPTS}-]{0,80}+{DOCUMENT})
    reach: [110, 2]
    examples: |
      /uploads/⟦brennick⟧_passport.pdf and 이력서_⟦박도윤⟧.pdf
      scanned_passport.pdf and 회의록_초안.pdf
