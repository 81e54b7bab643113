# Credentials that their format or their position gives away, and tokens that merely look random.
patterns:
  # The formats are those of the rule set of Gitleaks 8.30.1, and of some model hosts that it lacks. Only the prefix and
  # the least length are kept, so that a key that is cut short or gains a character is still found.
  VENDOR: |-
    (?:sk-|pk-lf-|xai-|pplx-|nvapi-|tvly-|csk-|pa-|fc-|hf_|api_org_|gsk_|r8_|fw_|pcsk_|lsv2_(?:pt|sk)_|ls__|jina_|sk_
    |gh[pousr]_|github_pat_|gl(?:pat|rt|dt|cbt|ffct|ft|imt|agent|oas|ptt|soat)-|GR1348941|glsa_|glc_|npm_|pypi-
    |rubygems_
    |dckr_pat_|CLOJARS_|AIza|GOCSPX-|ya29\.|1//0|ABSK|bedrock-api-key-|LTAI|ops_eyJ|p8e-|AKCp|cmVmd|duffel_(?:test
    |live)_
    |dt0c01\.|EZ[AT]K|EAA[AMC]|fo1_|fm[12][ar]?_|fio-u-|HRKU-|ico-|s-s4t2(?:ud|af)-|API-|sha256~|pscale_(?:tkn|oauth
    |pw)_
    |pnu_|pul-|rdme_|tk-us-|shippo_(?:live|test)_|sgp_|shp(?:at|ca|pa|ss)_|sq0(?:atp|csp)-|do[opr]_v1_|hv[sb]\.|lin_api_
    |ntn_|sbp_|ATATT|PMAK-|NRAK-|sntry[su]_|dp\.(?:st|pt)\.|AGE-SECRET-KEY-|xkeysib-|sb_secret_|tskey-|SG\.|sl\.|A3-)
  SHORT_VENDOR: '(?:[sr]k_(?:live|test|prod)_|whsec_|xox[abeoprs][-.]|xapp-|sm_[aps]at_|FLWSECK(?:_TEST)?-)'
  EXACT_VENDOR: '(?:(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b|(?:dapi|SK|key-)[0-9a-f]{32}\b)'
  PEM: 'PRIVATE KEY(?: BLOCK)?-----'
  # Line breaks may have become spaces, and a viewer may have numbered the lines.
  PEM_LINE: '\s*+(?:\d{1,6}[\t→|: ]\s*+|[>#+-] )?(?:[A-Za-z0-9+/=]{16,}+|[A-Z][\w-]{3,12}: [^\n]{1,80})'
  SCHEME: '(?i:bearer|basic|token|apikey)'
  CREDENTIAL: '(?=[\w+/~|:.=-]{4})(?P<value>[\w+/~|:.-]*[\w+/~-]=*)'
  COOKIE: |-
    (?:(?i:path|domain|expires|max-age|samesite)=[^;\n]{0,64}; ?|(?:Secure|HttpOnly); ?)*+(?!(?i:path|domain|expires
    |max-age|samesite)=)[\w.-]{1,64}=(?P<value>[^\s;{QUOTES}]+)
  ARGUMENT: '(?P<value>(?!-)[^\s{QUOTES}{FILLER}]{1,256}+)'
  # The gap between two arguments, on a command line or in a list.
  GAP: '(?:{Q}?,? (?:\\\n\s{0,8})?{Q}?|{Q},{Q})'
  THEN: '(?![\w/-])[^\n|;&]{0,160}?{GAP}'
  OTHER_ARGUMENT: '[^\s{QUOTES}-][^\s{QUOTES}]{0,63}{GAP}'
  REDIS_GAP: '(?:\r?\n\$\d{1,3}\r?\n|{Q}?, args: \[ ?{Q}?|{GAP})'
  IS_MIXED: '(?=[^\s{QUOTES}]{0,64}?[\d!#-&@^])(?=[^\s{QUOTES}]{6})'
  LOGIN_CALL: '(?:[Aa]uth|[Ll]ogin|authenticate|sign_?[Ii]n|[Cc]redentials?|[Cc]onnect(?:ion)?)(?: ?= ?)?\('
  PURPOSE: |-
    (?i:reset|forgot|recover|recovery|invites?|invitations?|join|magic|magiclink|verify|verification|confirm
    |confirmation|activate|activation|unlock|unsubscribe|login|sign[_-]?in|passwordless|otp|sso|token|resetpassword
    |passwordreset|set-password)
  PURPOSE_SEGMENT: '/(?:[A-Za-z]{1,16}[_-]){0,2}{PURPOSE}(?:[_-]?[A-Za-z]{1,16}){0,2}'
  # Not words and numbers, such as `how-to-reset-in-2026`, `ConfirmDialog` or a booking code.
  NO_WORDS: |-
    (?!(?:(?>[A-Z\d]{1,16}+(?![a-z])|\d++(?![A-Za-z])|[a-z]{0,19}+(?:[A-Z][a-z]{2,}+)*+\d{0,4}+)(?:[/_.=-]
    |(?![\w~]))){1,24}+(?![\w~]))
  # Read outwards from a part of a password, in either direction. `&page=` belongs to a query.
  REST_OF_A_PASSWORD: '(?:[A-Za-z\d{ACCENTED}]++|(?:[!#$%&@^]++|\.(?=\w+[!#$%&@^]))[A-Za-z\d{ACCENTED}]++(?![=(/]|[_-]\w*=|\.[a-z]))+'
  RANDOM_START: |-
    [A-Za-z]\d+[A-Za-z]+\d|\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]\d+[A-Z]+[a-z]|[a-z][A-Z]+[a-z]{0,2}[A-Z\d]
    |[a-z]\d+[a-z]{1,2}[A-Z]|[b-df-hj-np-tv-z]{7}|[a-z]{24}|[A-Za-z\d]{6}=(?:=|\W|$)

words:
  MYSQL: mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlpump mysqlsh mariadb 7z 7za unrar rar
  MONGO: sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell
  WITH_CAPITAL_P: sqlcmd bcp zip unzip ipmitool
  LDAP: ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami
  OTHER_PROGRAMS: >-
    docker podman az oc helm cf redis-cli valkey-cli keytool jarsigner ssh-keygen openssl curl smbclient rpcclient sqlplus
    htpasswd rabbitmqctl gh

rules:
  private_key: &known
    type: SECRET
    rank: 10
    evidence: strong
    prefilter: '{PEM}'
    pattern: '-----BEGIN [A-Z ]{0,16}{PEM}(?:{PEM_LINE})++(?:[\sA-Za-z0-9+/=→|:]{0,56}-----END [A-Z ]{0,32}-----)?'
    reach: [56, 96]
    examples: |
      ⟦-----BEGIN ‹1 R›SA PRIVATE ‹1 K›EY-----⏎‹64›⏎‹63›⏎AB==⏎-----END RSA PRIVATE ‹1 K›EY-----⟧ was read
      cut off: ⟦-----BEGIN PRIVATE ‹1 K›EY----- ‹64› ‹40›⟧
      -----BEGIN PRIVATE ‹1 K›EY-----⏎...⏎
  vendor_key:
    <<: *known
    prefilter: '\b(?:{VENDOR}|{SHORT_VENDOR}|AKIA|ASIA|ABIA|ACCA|A3T|dapi|SK|key-)[\w-]{6}|\d{8}:AA'
    # `sk-learn-compatible-estimator` and `hf_hub_download_with_retries` are words.
    pattern: |-
      (?:\b(?:{VENDOR}(?=[\w-]{20})|{SHORT_VENDOR}(?=[\w-]{10}))(?=[\w.-]{0,128}?(?:[A-Za-z\d]{8}
      |-[A-Z\d]{5}-[A-Z\d]{5}-))(?![a-z_-]++(?![\w-])|[A-Z_-]++(?![\w-]))|\b(?={EXACT_VENDOR})
      |(?<!\d)\d{8,10}:(?=AA[\w-]{32}))[\w-]++(?:\.[\w-]{16,}+)*+={0,2}
    reach: [36, 56]
    examples: |
      it failed with ⟦sk-proj-‹40›⟧, sadly
      ⟦ghp_‹36›⟧ and ⟦AKIA‹16 A-Z2-7›⟧
      ⟦SG.‹22›.‹43›⟧
      bot ⟦‹10 0-9›:AA‹33›⟧
      sk-learn-compatible-estimator-api and hf_hub_download_with_retries
  jwt:
    <<: *known
    prefilter: '\beyJ[\w-]{8}'
    pattern: '(?<![\w-])(?=eyJ[\w-]{8})eyJ(?:hbGci|0eXAi|raWQi|[\w-]{8,}+\.|[\w-]{200})[\w.-]*[\w-]'
    reach: [12, 256]
    examples: |
      got ⟦eyJ‹30›.eyJ‹60›.‹43›⟧.
      cut off: ⟦eyJhbGci‹12›⟧
      cursor eyJ‹24›
  authorization:
    <<: *known
    prefilter: '\b{SCHEME} [\w+/~|:.=-]{4}'
    pattern: |-
      (?:(?i:authorization){Q}?[:=,] ?b?{Q}?{SCHEME} (?!{CODE})|\b(?i:bearer) (?=[\w+/~|:.-]{8})(?=\S{0,128}?\d
      |[A-Za-z]{20})|\b(?i:basic) (?=[A-Za-z\d+/]{7,}=|\S{0,64}?\d\S{0,64}?[A-Z])){CREDENTIAL}
    reach: [48, 48]
    examples: |
      Authorization: Basic ⟦‹11›=⟧
      authorization: bearer ⟦marmalade⟧
      sent Bearer ⟦17|‹40›⟧ twice
      Authorization: Bearer <token> or Bearer $TOKEN
      Basic authentication and bearer tokens are described under Token Management
  cookie:
    <<: *known
    prefilter: |-
      (?i:cookies?)(?:["']|\xe2\x80\xb3)?[:=]|--cookie[ ]
    pattern: '(?i:cookies?{Q}?[:=] ?|--cookie )b?{Q}?{COOKIE}'
    then: ['; ?{COOKIE}']
    repeat: true
    reach: [14, 160]
    examples: |
      Cookie: sid=⟦tulip42⟧; theme=⟦dark⟧
      {'set-cookie': 'sid=⟦tulip42⟧; Path=/; HttpOnly'}
      curl --cookie "sid=⟦tulip42⟧"
      cookies: flour, sugar and butter
  url_password:
    <<: *known
    prefilter: '://[^\s/:]*:\S+@'
    pattern: |-
      ://[^\s/:{QUOTES}]{0,64}:(?!\d{1,5}[/?])(?P<value>[^\s{QUOTES}{FILLER}]{1,128}?)@(?=[\w\[][^\s@/]{0,255}+(?!@
      |/\w{0,16}@))
    reach: [200, 2]
    examples: |
      redis://:⟦tulip42⟧@cache:6379/0
      amqp://app:⟦tu@lip/42⟧@mq.example.com/jobs
      postgres://app:⟦/tulip42⟧@db/shop
      postgres://app:${DB_PASSWORD}@db:5432/shop and https://example.com:8443/a@b
  user_info:  # a URL that lacks its scheme or its host, as in a proxy setting
    <<: *known
    prefilter: '(?:(?:^|[^\w:]):?//|(?i:proxy)=)[\w.-]{1,64}:'
    pattern: '(?:(?<![\w:]):?//|(?i:proxy)=)[\w.-]{1,64}:(?!\d{1,5}[/?])(?P<value>[^\s/@{QUOTES}{FILLER}]{1,128}+)@'
    reach: [72, 130]
    examples: |
      proxy //ci:⟦fern8otter⟧@proxy.internal:3128
      see //example.com:8080/a@b
  url_token:
    <<: *known
    prefilter: '://[\w-]{16,}:?@'
    pattern: '://(?P<value>[\w-]{16,128}):?@'
    reach: [136, 0]
    examples: |
      git clone https://⟦‹24›⟧@git/a.git
      ssh://git@host/a.git
  url_key:
    <<: *known
    prefilter: '[?&](?:key|code|signature)='
    pattern: '[?&](?:key|code|signature)=(?P<value>(?=[\w/+-]*?\d)[\w/+=-]{20,})'
    reach: [12, 64]
    examples: |
      /callback?code=⟦7‹30›⟧&state=ok
      /errors?code=resource_was_not_found_here&page=2
  dsn_password:
    <<: *known
    prefilter: '@tcp\('
    pattern: '\b\w{1,32}:(?P<value>[^\s:]{1,64})@tcp\('
    reach: [104, 0]
    examples: |
      app:⟦otter42⟧@tcp(db:3306)/shop
      app:%s@tcp(db:3306)/shop
  password_file:  # a line of `user:password`, as in .pgpass or the input of chpasswd
    type: SECRET
    rank: 20
    prefilter: '(?m)[a-z\d]:[A-Za-z\d!#-&*@^_-]{8,64}\r?$'
    pattern: |-
      (?m)(?:^|(?<=[ \t]))(?:[\w.*-]{1,64}:(?:\d{2,5}|\*):[\w*-]{1,64}:[\w.-]{1,32}:
      |[a-z][\w.@-]{1,40}:(?={STRONG_PASSWORD}))(?P<value>[^\s:]{8,64})\r?$
    reach: [240, 1]
    examples: |
      db.example.com:5432:orders:reporter:⟦gravelswan⟧⏎    ubuntu:⟦Saffron3pier⟧
      image: postgres:16-bookworm⏎node:Node18-alpine.1
  call_password:
    <<: *known
    prefilter: '{LOGIN_CALL}[^)]'
    pattern: |-
      (?:(?:[Aa]uth|[Ll]ogin|authenticate|sign_?[Ii]n|[Cc]redentials?)(?: ?= ?)?\(
      |[Cc]onnect(?:ion)?\((?:{Q}[^\s{QUOTES}]{1,200}{Q}|\w+), ?)(?:{Q}[^\s{QUOTES}]{1,64}{Q}
      |[\w.]{1,32}), ?{Q}(?P<value>[^\n{QUOTES}{FILLER}]{1,128}){Q}[,)]
    reach: [24, 328]
    examples: |
      HTTPBasicAuth('bob', '⟦Otter42!⟧') and auth=("bob", "⟦fernotter⟧")
      login(user, password) and login("bob", "<password>")
  login_in_prose:
    <<: *known
    rank: 44
    prefilter: '(?i:{logins})'
    pattern: '(?i:{logins})(?: ?:| {links}|{particles}) [\w.@+-]{2,64}(?: / |[:/])(?!/){IS_MIXED}(?P<value>{TOKEN})'
    reach: [32, 96]
    examples: |
      the login is admin / ⟦Tulip42harbour⟧ for now
      id/pw는 admin/⟦Tulip42harbour⟧
      the login is https://example.com/login2
  netrc_password:
    <<: *known
    prefilter: '\blogin \S+\s+password '
    pattern: '\blogin \S{1,64}\s{1,8}password (?!{NOT_A_VALUE}){ARGUMENT}'
    reach: [96, 48]
    examples: |
      machine api.example.com login deploy password ⟦fernotter⟧
      machine api.example.com login deploy password $PASSWORD
  sql_password:
    <<: *known
    prefilter: '(?i)identified (?:with \w+ )?by |set password for '
    pattern: |-
      (?i)(?:identified (?:with \w{1,32} )?by |set password for \S{1,64} = ?)['′]{ARGUMENT}
    reach: [64, 96]
    examples: |
      CREATE USER app IDENTIFIED BY '⟦marmalade⟧';
      a row is identified by its key
  command_password:
    <<: *known
    prefilter: '\b(?:{MYSQL}|{MONGO}|{WITH_CAPITAL_P}|{LDAP}|{OTHER_PROGRAMS}|mosquitto_[ps]ub)[^\w/-]'
    pattern: |-
      \b(?:{MYSQL}{THEN}-p|{MONGO}{THEN}-p{GAP}?|(?:docker|podman|az|oc|helm|cf){THEN}login.{0,120}?{GAP}-p{GAP}?
      |(?:redis|valkey)-cli{THEN}-a{GAP}|(?:{WITH_CAPITAL_P}|mosquitto_[ps]ub){THEN}-P{GAP}|{LDAP}{THEN}-w{GAP}
      |(?:keytool|jarsigner){THEN}-(?:src|dest)?(?:store|key)pass{GAP}|ssh-keygen{THEN}-[NP]{GAP}|openssl{THEN}pass:
      |curl{THEN}(?:-[uU]|--user|--proxy-user){GAP}?[^\s:]{1,64}:|(?:smb|rpc)client{THEN}-U{GAP}?[^\s%]{1,64}%
      |sqlplus{THEN}\w{1,32}/|htpasswd{THEN}-(?=\w{0,3}b)(?:\w{0,3}n\w{0,3}{GAP}
      |[A-Za-mo-z]{1,4}{GAP}{OTHER_ARGUMENT}){OTHER_ARGUMENT}
      |rabbitmqctl{THEN}(?:add_user|change_password){GAP}{OTHER_ARGUMENT}|gh{THEN}secret{GAP}set{GAP}\w{1,64}{GAP}(?:-b
      |--body){GAP})
      {Q}?{ARGUMENT}
    reach: [24, 320]
    examples: |
      mysqldump -u app -p⟦tulip42⟧ shop
      curl -u app:⟦tulip42⟧ https://example.com
      sshpass -p '⟦tulip42⟧' ssh db
      redis-cli -h cache -a ⟦tulip42⟧ ping
      sqlcmd -U sa -P ⟦tulip42⟧
      openssl enc -pass pass:⟦otter42⟧
      mysql -u app -p shop; mkdir -pv out
      curl -u app:$PASSWORD https://example.com
  piped_password:
    <<: *known
    prefilter: '--password-stdin|sudo -S|chpasswd'
    pattern: |-
      \becho (?:-n )?{Q}?(?:\w{1,32}:(?=.{1,270}chpasswd))?{ARGUMENT}{Q}? ?\|(?= ?sudo -S|[^\n
      |;&]{0,160}?(?:--password-stdin|chpasswd))
    reach: [480, 0]
    examples: |
      echo ⟦otter42lake⟧ | docker login -u bob --password-stdin
      echo "⟦otter42⟧" | sudo -S reboot
      echo $TOKEN | docker login --password-stdin
  password_option:  # `-p` after any command, if the value looks like a password and not like a path for `mkdir -p`
    <<: *known
    evidence: weak
    prefilter: ' -[pP] [A-Za-z!#-&@^]+\d'
    pattern: ' -[pP] (?=[A-Za-z!#-&@^]+\d)(?P<value>{STRONG_PASSWORD})'
    reach: [48, 48]
    examples: |
      python sync.py -p ⟦Walnut7Ferry!⟧ -u bob
      mkdir -p Reports_2026 && docker run -p 8080:80 app
  redis_password:  # `auth` is a word too, so it must stand where a command does, or be in capitals
    <<: *known
    prefilter: '(?i)\b(?:auth2?|requirepass|masterauth|setuser)\b[^\w:=.(/]'
    pattern: |-
      (?:(?:\bAUTH2?|(?:\A|(?<=\n)|(?<=[>\]] )|(?<=[:=\[(])|(?<=\d )|(?<={Q}))auth2?){REDIS_GAP}
      (?:[a-z][a-z_-]{0,31}{REDIS_GAP}(?!(?i:setname|keys)))?(?![A-Z\d_]++(?![a-z])|{CODE}){NO_PROPERTY}
      (?:{IS_MIXED}|(?<=AUTH )(?!{NOT_A_VALUE})(?=\w+(?:\n|\Z)))
      |\b(?i:requirepass|masterauth){REDIS_GAP}(?:{IS_MIXED}|(?=\w+(?:{Q}|\r?\n|\Z)))|\b(?i:setuser)\b[^\n
      |;&]{0,160}? >){ARGUMENT}
    reach: [16, 200]
    examples: |
      AUTH ⟦tulip42⟧
      sent AUTH ⟦Walnut!7Ferry⟧ twice
      hello 3 auth worker ⟦Fern8Otter⟧ setname jobs
      CONFIG SET requirepass ⟦fernotter⟧
      ACL SETUSER reports on >⟦Fern8Otter⟧ ~cache:*
      auth failed⏎AUTH LOGIN⏎the auth module v2 is requirepass aware here
  webhook:
    <<: *known
    prefilter: 'hooks\.slack\.com/[a-z]+/|/api/webhooks/\d+/|webhook\.office\.com/webhookb2/'
    pattern: '(?:hooks\.slack\.com/[a-z]+/|/api/webhooks/\d+/|webhook\.office\.com/webhookb2/)(?P<value>[\w/@-]{20,})'
    reach: [48, 48]
    examples: |
      https://hooks.slack.com/services/⟦T‹8 A-Z0-9›/B‹8 A-Z0-9›/‹24›⟧
      https://discord.com/api/webhooks/‹18 0-9›/⟦‹60›⟧
      https://hooks.slack.com/services/...
  link_token:  # a link that grants access. A short segment may stand before the token: `/accept`, or a user's id.
    <<: *known
    prefilter: '[/_-]{PURPOSE}'
    pattern: |-
      {PURPOSE_SEGMENT}(?:(?:/[a-z]{1,12})?/(?=(?:[A-Za-z0-9]{1,8}/)?[\w=~-]{12})|/?(?:#|\?(?:[^\s#]{1,200}&)?(?i:t|k|c
      |h|key|code|hash|ticket|nonce|invite)=|\?)(?=[\w~.-]{12,}+(?!=+\w))){NO_WORDS}(?P<value>
      (?:[A-Za-z0-9]{1,8}/)?[\w=~-]++(?:\.[\w=~-]{6,}+){0,3})
    reach: [56, 280]
    examples: |
      https://example.com/reset-password/⟦‹24›⟧?lang=en
      /invitations/⟦7c0e5a52-91b4-4d0e-a3f1-58c2b7e6d904⟧/accept
      /docs/reset/how-to-reset-in-2026 src/login/ConfirmDialog.test /orders/‹24›
      https://example.com/signin?lang=en&t=⟦‹24›⟧
      https://example.com/reset#⟦‹24›⟧
      /login?next=‹24› /reset#forgotten-password
  invitation_link:
    <<: *known
    prefilter: 'discord\.gg/|chat\.whatsapp\.com/|t\.me/\+|/shared_invite/|open\.kakao\.com/o/'
    pattern: '(?:discord\.gg/|chat\.whatsapp\.com/|t\.me/\+|/shared_invite/|open\.kakao\.com/o/)(?P<value>[\w~-]{6,})'
    reach: [24, 8]
    examples: |
      https://discord.gg/⟦‹8›⟧
      https://discord.gg/
  password_shape:  # letters, digits and a symbol in one word, as sites demand
    type: SECRET
    rank: 87
    guess: true
    prefilter: '[A-Za-z\d][!#$%&*@^]+\d|[A-Za-z]\d+[!#$%&*@^]|[A-Za-z][!#$@][A-Za-z]+\d'
    pattern: |-
      (?<![!#-&*-9;?-Z\\^_a-z|~])(?![A-Z][a-z]+#\d\b)(?=[A-Za-z]\w*?[a-z]|[a-z])(?=[\w!#-&*@^]{8,32}+(?![=(/\[{+-]
      |[.:,]\w))(?=\S*?[a-z]{2})(?=\S*?\d)(?=\w*+[!#-&*@^])(?![a-z_-]+[@#$%&*^]v?\d{1,2}(?![\w!#-&*@^])
      |\w+[*^%&]+\w+(?![\w!#-&*@^])(?<!\d{3})|[a-z_]+\*\d+0\b|[a-z-]+@\^|\w+@(?:sha256|\d+x\b))[\w!#-&*@^]++(?<!\*\*)
    reach: [34, 34]
    suppressions: [business_id]
    examples: |
      I have always used ⟦Biscuit2019!⟧ or ⟦Adm1n@2021⟧
      react@18, width*2, value&0xff, Report#2 and logo@2x
  encoded:  # base64 that holds a finding
    <<: *known
    rank: 88
    prefilter: '{RANDOM_START}'
    pattern: '(?<![A-Za-z\d+])(?P<encoded>[A-Za-z\d+/]{8,}+(?:[_-][A-Za-z\d_-]++)?={0,2})(?![\w=])'
    reach: [64, 16]
    examples: |
      body=⟦Y2FyZCBwaW46IDQ4MjE=⟧
      body=b3JkZXIgbnVtYmVyOiBMQi0yMDQxNw==
  random_token: &random
    type: SECRET
    rank: 90
    prefilter: '{RANDOM_START}'
    pattern: '(?<![A-Za-z\d])(?=[\w+~-]{8})[\w+~-]++(?:\.(?=[\w-]{12})[\w+~-]++){0,4}+(?:={1,2}+(?![\w{QUOTES}]\w))?'
    check: random
    guess: true
    reach: [64, 16]
    suppressions: [machine_id, digest, short_link, booking_code, model_or_part, encoded_prose]
    examples: |
      Use ⟦zq_‹32›⟧ or ⟦‹28 a-z0-9›⟧ for the staging site.
      getUserAccountById2 on x86_64 with Llama-3.1-70B-Instruct and utf8mb4_general_ci
  hex_key:  # without a word for a key in its sentence, it is a digest
    type: SECRET
    rank: 89
    evidence: none
    prefilter: '[0-9a-f]{32}'
    pattern: '(?<![\w/:@=-])(?<![iI][dD]: )(?<!commit )(?:[0-9a-f]{8}){4,8}(?![\w/-]|\.\w)'
    reach: [72, 40]
    confirmed_by: [key, key_or_other, token, password]
    examples: |
      I rotated my key last night, and the old one was ⟦‹40 0-9a-f›⟧
      The build was at ‹40 0-9a-f›
  random_base64:  # with slashes, which otherwise part the segments of a path
    <<: *random
    pattern: '(?<![\w+/.:~-])(?!/?[a-z]{2,}/)(?=[A-Za-z\d+]{0,200}/)[A-Za-z\d+/]{28,}+={0,2}(?![\w-]|\.\w)'
    examples: |
      ⟦wJ4lrXUt7FE/K7MD3NG/bPx9fiCYzq8Lm2Kd0aQe⟧
      src/main/java/com/example/App2Main
