# What may stand between a label and its value, in any syntax. labels/link.py takes one step at a time, and the name of
# the group that matches says what the step means:
#   separator  makes the label a field's name      verb   states the value
#   cell       a separator, at the start of a cell  space  a separator, after a flag or a key that starts its line
#   item       the comma of a pair                  line, tag, bracket  the value must fill what comes next
patterns:
  END_OF_LABEL: |-
    (?:(?<=[Nn][Oo])\.|[ _.-]?(?i:{key_fillers})(?![a-z])\.?| ?#(?=[ :]|\d{5})|[_.-]?\d\d?(?={Q}?\]? ?[:=>])
    |\[\d{0,3}\]){0,4}+(?:{Q}(?!s )\)?|\*{1,2}|_{1,2}(?!\w)|[\]}】」]){0,4}+
  ATTRIBUTES: '(?:\s{1,8}(?!value=|content=)[\w:-]{1,32}(?:=(?:{Q}[^{QUOTES}<>]{0,200}{Q}|\w{1,32}))?){0,12}'
  # A tag that starts a new row, heading or control ends the search.
  OPENING_TAG: |-
    <(?!(?i:tr|th|dt|li|h\d|key|name|label|input|button|option|a|form|table)\b)[\w:.-]{1,32}{ATTRIBUTES} ?/?>
  CLOSING_TAG: '</(?!(?i:tr|dd|li|value|string|table|form)\b)[\w:.-]{1,32}>'
  TYPE_NAME: |-
    [&*]?(?:'static )?[A-Za-z][\w.:]{0,40}(?:<[^=\n]{0,40}>|\[[^=\n]{0,40}\]|\(\d+\))?[?!]?(?: \| \w+){0,2}
  NEW_LINE: |-
    [ \t]{0,16}\\?(?:\r?\n(?:[-=]{3,80}+(?=\r?\n)|```\w{0,12}(?=\r?\n))?){1,4}(?: {0,8}\d{1,6}(?:\t|→|: (?=\s)
    | ?\|))?(?:[+>-](?= ))?[ \t]{0,64}(?:- )?
  STEP_BEFORE_SEPARATOR: |-
    (?P<separator>(?: ?: ?{TYPE_NAME} |(?: ?: ?| (?:As )?)(?i:{type_names})(?:\(\d+\))? ?)(?::?=(?!=)|DEFAULT\b)
    |[ \t]{0,64}(?:(?:[:?+|!=]|\?\?|\|\|)?={1,2}[>~]?|::(?= )|(?:\. ){3,40}+|<-(?= )|->(?=[ {QUOTES}])|[»›•←-⇿➔-➾]
    |:-(?=\w)|:(?!:|//)|\.{3,80}+|_{3,80}+)
    | [-–—]{1,2}(?= )| &(?= )| (?:LIKE|IN)\b|(?:\.(?i:{setters}|send_keys))?[({](?=[bfru]?{Q}|\d)
    |[?？]\s{1,4}(?i:{repliers}):)
    |(?P<item>, ?(?=b?{Q})|(?<={Q}), ?(?=\d))
    |(?P<cell> {0,64}(?:\|\|?|[│┃║])|\t|[,;](?=\S)| {2}(?= {0,64}\S))
    |(?:{CLOSING_TAG}(?= ?[:=]| {links} )|\*(?= ?:)| \*(?=[ :]))
    |(?P<tag>{ATTRIBUTES}>| ?{CLOSING_TAG})
    |(?: ?(?:\([a-z ]{1,24}\)(?= [\w_])|\((?![^\s()]{0,24}[\d!#-&@])[^()\n]{0,32}\)|\(\d{1,3}\)
    |\[[^\[\]\n]{0,24}\])(?=\*{0,2} ?(?:[:=|\[]|___|{links} )|{particles}| ?\r?\n[^\n])\*{0,2})
    |(?P<bracket>(?: |(?<=[^\x00-\x7f]))[(\[](?!\+?\d{1,5}\)[ -]?\d))
    |(?:(?:,[^,.\n]{1,48},| {whose}(?: [^\s,:]{1,40}){1,6}?)(?= ?: |:\*\*|(?<=\*\*)\r?\n| {links}(?![\w{ACCENTED}]))
    | ?{aside}|,(?= {links} ))
    |(?P<verb> (?:{links}|IS|WAS)(?![\w{ACCENTED}-])|['’]s(?= )|{particles}| to(?= [^\s]+?[.!]?(?:\n|\Z)))
    |(?:,? {adverbs},?(?= )|,(?= {adverbs}))
    |(?P<line>{NEW_LINE})
    |(?P<space> \*{0,2})
  STEP_AFTER_SEPARATOR: |-
    (?P<line>(?: ?[|>][+-]?| ?[(\[])?{NEW_LINE})
    |[ \t]{1,64}|\*\*|[*_](?= )|(?<![\w=])(?<!= )_{1,16}+(?=[^\n]{1,80}_(?!\w))|%[qQ]?[({]|(?<=[ *>])[:|](?= )|\}(?= )
    |\\[a-z]{2,12}\{|!!\w+|<!\[CDATA\[|{OPENING_TAG}|{CLOSING_TAG}
    |(?:new )?(?:[A-Z]\w{0,24}(?:(?:\.|::)(?:from|new|of|parse))?|c|useState|str|date|\[\]byte)?[(\[{] ?(?=[bfru]?{Q})
    |(?:datetime\.)?date(?:time)?\((?=\d)|[(\[](?=\d{4}[\d -]*+[)\]])
  # In `input("Password: ")` the quote closes a string.
  OPENING_QUOTE: |-
    (?:[bfruNEL@$]|u8|r#)?(?:""(?=")|''(?='))?(?P<quote>[{QUOTES}「『])(?!(?:json|yaml|xml|db):|[),;\]](?:\s|[:;)]|\Z)
    | [+%.] |\s*\n)
  ENDS_LINE: '{Q}?[*_]*[.,;]?(?:[ \t]{0,64}(?:[\r\n<)\]|#]|\Z))'
  ENDS_VALUE: '{ENDS_LINE}|[,;&]'
  FLAG: '(?<![\w-])--?[\w.-]*\Z'
  STARTS_LINE: '(?:\A|\n)[ \t(]*(?:(?:[A-Z]{2,}|#define|set|setenv) (?:\S+ )?)?:?(?![A-Z][a-z]+\Z)[\w.-]*\Z'
  STARTS_CELL: '(?:\A|\n|[|│┃║\t]|  )[ *`"]*(?:\w+[_.]|[A-Z]\w* ){0,2}\Z'
  STARTS_HEADING: '(?:\A|\n|>)[\s#*>\d.{QUOTES}\[-]*(?:\w+[_.]|[A-Z]\w* |[{SCRIPTS}]+ ?)?\Z'
  # Looked at first, since most labels in prose are followed by none of this.
  MAY_BE_A_FIELD: |-
    (?:[ _.-]?(?:(?i:{key_fillers})(?![a-z])\.?|\d\d?)){0,3}+(?: ?[^\w\s.{SCRIPTS}]|[\t\r\n]|  |\.\.\.|\.\w+\(| (?:LIKE
    |IN|\w+ =)|(?P<spaced> \S+(?: \S+)? ?(?:[\r\n]|\Z)| \S+ --?\w))
  # A closing tag is no label, nor are hexadecimal digits that happen to spell one.
  NO_LABEL_AFTER: '</[\w:.-]*|-pass '
  IN_HEX: '(?i)(?:(?<=[a-f\d]\d)|(?<=[a-f\d]{4}-))[a-f](?:-?[a-f]){1,3}(?-i:(?![g-z]))'
  OWNER: |-
    (?i:(?:\b{owners}|['’]s) (?:\w+ )?|의 ?)\Z

  # What a value without quotes cannot be. These are matched where it starts.
  OBJECTS: |-
    (?:self|this|cls|user|request|req|args|opts|config|cfg|settings|options|os|process|env|var|data|params|props|input
    |form|ctx)
  CODE: |-
    [&*!]?(?:(?![^\s,{QUOTES}]{0,24}?[!#%^@]|\w+\([\w+*]{3,}\d[\w+*]*(?!\S))[A-Za-z_][\w.]*+(?:[(\[{]|<\w|::|->|\?\.)
    |{OBJECTS}\.[A-Za-z_]|[A-Za-z_]+(?:\.[A-Za-z_]+){2}|[A-Za-z_]+\.[A-Z]|[A-Z]\w*(?:\.(?:[A-Z][a-z]+)+){2}\b
    |[a-z]\w*\.(?:\w*(?i:{variables})|[a-z]+[A-Z_]\w*)\b|[A-Z][a-z]+(?:To)?-[A-Z][a-z]+(?:[A-Z][a-z]+)* [-"$]|(?:await
    |new|func|function|lambda|async)\b)
    |[&*]?(?:[A-Za-z_]*_|[a-z]+(?=[A-Z])[A-Za-z]*?)(?i:{variables})(?:_?(?i:id|hash))?s?(?![\w!#-&*@^-])
    |(?:(?<== )|(?=\w+(?:[,);]| [|&?}+=]| if | or )))[A-Za-z]*?(?i:{variables})[A-Za-z]*(?![\w!#-&*@^-])
    |[a-z]+(?:[A-Z][a-z]+)+(?=[,);]|\s*\})|[A-Z][a-z]+(?:Key|Token|Secret|Password|Str|String|Field)\b
    |[:@?%]\w{0,32}(?=[,)]| [A-Z]{2})
    |[a-z]\w*\.\w+ (?:\|\||&&|=)|u?int\d+\b
    |\[\][a-z]|(?:json|yaml|xml|db|pass|env|file):|(?<= )--?[A-Za-z][a-z-]*(?!\w)|\((?!\+?\d)|[\w-]+:\s|https?://
    |~?/[a-z_.][\w.-]*(?:/|\s|\Z)
  NOT_A_VALUE: |-
    (?:(?i:{everyday}|{states}|{fillers})|[A-Za-z]?[a-z-]+ed(?=,? [a-z])
    |[a-z]+[/'][a-z]+)[!?]*(?![\w{ACCENTED}!#-&*@^+=/-]|[.'’]\w)
  # A whole value that stands in for the real one.
  STAND_IN: |-
    \$\{[^{}]*\}?|\$[A-Z_][A-Z_\d]*|\$[a-z_]+|\$\d|\$\(.*|\$\{\{.*|%[A-Z_]+%|\{\{[^{}]*\}{0,2}|\{[\w .\[\]'!:-]*\}?
    |__\w+__|<[^<>\d]*>|\[[A-Za-z _]*\]?|%[svd]
    |%\(\w+\)s|[\x00-/:-@\[-`{-~xX•●○…]*|(?:[A-Z]+_)+(?:KEY|TOKEN|PASSWORD|SECRET)|.{0,12}(?:\.\.\.|…)
    |\D{0,12}\*{4}|{stand_in}

  # A label that is itself a value, as in `name="password"`, gives its kind to the value key of its record.
  ENDS_NAME: |-
    (?>{END_OF_LABEL})(?:(?<={Q})(?= \w+=)
    |(?![\w{ACCENTED}]|[ -](?!(?:value|with|field|input|{type_names})\b)[A-Za-z]|\.[a-z]\w*+(?!\((?:{Q}|\)\.))))
  NAMING_KEY: '(?<![\w-])(?P<key>{Q}?\w{1,16}{Q}? ?[:=]) ?[\[({QUOTES}\s]{0,16}(?:[\w.]+[{QUOTES}, ]+){0,3}[\w.#-]*\Z'
  VALUE_KEY: |-
    (?:(?<![A-Za-z])(?i:{value_keys})|Value)(?:{Q}? ?(?:=>|[:=])|(?: is)?(?: [\[(]| (?={Q}))|>)|(?<=\w{Q})\r?\n\r?\n
  END_OF_RECORD: '\}|/>|</(?:tr|li|entry|field|item)>|\n[ \t]*- |\n\n\n'
  # Matched on reversed text: the key of the enclosing object, or the name of the enclosing call.
  REVERSED_PARENT: '[^{}()]*+(?:\{\[? ?[:=]{Q}?|\()([\w{ACCENTED}{SCRIPTS}.-]{1,40}+)'

  # From a value to a label that comes after it.
  BACK_LINK: |-
    (?P<quote>{Q})?(?:(?P<verb>(?: \(type \w+\))? (?:is|was|as|for|at|into|in|TO)
    (?P<mine>(?P<own> (?i:my|your|his|her|our|their))| the| not a valid| an invalid)?
    (?: {before_label}){0,3} (?:-{1,2}|{Q})?(?:\w+[._-])*|{verb_after_value}
    | (?:is|does) [^\n]{1,120}\s{1,4}Failed validating [^\n]{1,200}\[{Q})
    |(?P<points>(?: |(?<=\d))[(\[]| {1,4}(?:<-{1,3}|←|#|//) ?|\r?\n[-―—_=─]{3,40}\r?\n)
    |[.)]? ?[(\[-]?|{particle_after_value})
  # What ends the search for a value that is only near its label.
  NEW_SENTENCE: '(?:[a-z]{4}|[다요오\d])[.!]\s|。|(?<![?？:])\n\s*\n'
  NEW_FIELD: '[,;\n&]\s*{Q}?(?!(?i:{repliers})\b)[\w{SCRIPTS}]+{Q}?[:=]|[{}]'
  LITERAL: |-
    (?<![A-Za-z\d]{2})(?P<quote>["'″′“])(?P<text>[^\n"'″′”]{1,120})(?:(?P=quote)|”)(?![A-Za-z])
  # A literal that is a key, a name in capitals, a format or a prompt.
  NO_DATA: |-
    [^\n{QUOTES}]*+(?:{Q} ?[:=\]]|(?<=[:? >]){Q})|(?:[A-Z_]+|\w{1,3}|(?i:utf-?\d+|ascii|latin-?1|base64|hex)
    |[a-z]+(?:[./:][\w-]+)+){Q}|[^\n{QUOTES}]*?[%{$]|[-/#.,)]|(?:[a-z]+ ){2}

  # Tables
  HEADING: |-
    (?:{LETTER}|[{SCRIPTS}])[\w{ACCENTED}{SCRIPTS}.()/#'-]{0,40}(?: [\w{ACCENTED}{SCRIPTS}.()/#'-]{1,24}){0,3}(?<!\d\d)
    |#
  HEADING_CELL: |-
    ["'*`]{0,2}(?:{HEADING})["'*`]{0,2}
  HEADING_LINE: |-
    (?! *SELECT )(?:[^\n:|,;\t]{1,40}: )?(?P<cells>[ |│┃║,\t]{0,80}+{HEADING_CELL}
    (?P<gap> {0,64}[|│┃║]{1,2} {0,64}|[,;] ?|\t| {2,80}+){HEADING_CELL}(?:(?: {0,64}[|│┃║,;\t]{1,2} {0,64}
    | {2,80}+){HEADING_CELL}){0,60}+
    [ |│┃║]{0,80}+)(?<!\.)\r?\n
  RULER: '(?=.*[-=─━═]{2})[-|:+= \r─━═┼┌┐└┘├┤┬┴╔╗╚╝╠╣╦╩╬]+'
  DELIMITER: '{Q}?(?:(?P<gap> {0,64}[|│,;\t]| {2})|[)\]\r\n]|\Z)'
  # A date in brackets after a name is a date of birth.
  BESIDE_A_PERSON: '(?:님| ?씨)? ?\((?:[A-Z/ ,]{0,6}|b\. )(?P<cell>(?!20[2-9]\d|.{2,14}20[2-9]\d){DATE})(?=\)| [-–])'
  # Between a list of column names and its rows. After `=`, as in a database's error, the cells have no quotes.
  BEFORE_ROWS: |-
    (?P<bare>=)(?=\()|\s{0,16}(?i:values)\s{0,16}(?=\()|,?\s{0,16}{Q}?(?:rows|data|values|records
    |results?){Q}? ?[:=] ?(?=[\[(])|(?P<listed>,)\s{0,16}(?=[\[(])

words:
  type_names: >-
    str string text char varchar nvarchar int integer long bytes secretstr
  setters: >-
    fill type sendkeys set setvalue settext val value equals presssequentially
  value_keys: >-
    value val input received rejectedvalue attemptedvalue new old answer default content text fill
  # The last words of the names of variables that hold such values.
  variables: >-
    password passwd pwd pw secret token key user username name email auth credential credentials creds value
  completed_by_parent: name id number year
  nothing: >-
    none null nil nan undefined true false string str int integer number float bool boolean object array list dict any
    bytes text date secretstr emailstr include omit same-origin varchar optional
  # Logins that machines have, not people.
  shared_accounts: >-
    root admin administrator user users username guest system assistant agent bot app api service postgres mysql redis
    ubuntu ftp ci deploy jenkins ec2-user runner node nobody www-data shared public me you self test dev jovyan vscode appuser site
