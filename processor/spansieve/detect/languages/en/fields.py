"""English field names, and the words that rule a value out."""

from spansieve.detect.fields.language import FieldWords, pairs

_NUMBER = "number num no nr"
_ROLES = """cardholder holder accountholder recipient receiver passenger traveler traveller patient guest beneficiary
    payee applicant attendee spouse guardian emergencycontact nextofkin consignee addressee signer insured policyholder
    employee student candidate tenant doctor physician person pax"""
_PARTIES = """client sender author owner buyer assignee reporter reviewer manager requester caller payer organizer
    participant subscriber lead createdby approvedby assignedto signedby"""
# Files, events, tasks and devices are left out, because their names often contain a person's name.
_THINGS = """tool function model product item class method service app application schema table column field index
    queue topic package module library team company organization org brand store shop merchant vendor provider hotel
    restaurant airline airport station stadium venue city country state region province plan operation node metric
    browser os bank carrier category dataset deployment"""

FIELDS = FieldWords(
    names={
        "EXCLUDED_NUMBER": "at",
        "THING": pairs(_THINGS, "name")
        + "tool function model product brand company organization city country state region airline",
        "CHOICE": """origin destination location departure arrival place town county district area timezone tz zone
            locale language lang currency status kind type category mode level tier plan effort priority severity color
            colour theme font voice style os platform arch framework runtime engine vendor namespace environment env""",
        "NAME": "name displayname",
        "PERSON": pairs("full first last middle given family sur fore maiden legal real preferred f l", "name")
        + pairs(f"{_ROLES} driver customer cust contact member father mother child", "name")
        + pairs("name", "first last middle given family oncard")
        + pairs("cust user mbr emp", "nm"),
        "ROLE": f"{_ROLES} attn" + pairs(f"{_PARTIES} billing shipping profile", "name"),
        "PARTY": f"{_PARTIES} customer contact member people",
        "EMAIL": "email mail emailaddress",
        "PHONE": "phone telephone tel mobile cell cellphone fax msisdn whatsapp callerid e164 hp hpno mblno mobno"
        + pairs("phone telephone tel mobile cell fax contact callback caller home work", _NUMBER)
        + "tonumber fromnumber callback",
        "LOOSE_PHONE": "to from",
        "CARD": pairs("card cc", _NUMBER) + "card creditcard cc ccn pan",
        "IBAN": "iban ibannumber ibancode",
        "ACCOUNT": pairs("account acct acc routing", _NUMBER) + "bankaccount sortcode",
        "LOOSE_ACCOUNT": "account acct",
        "SSN": "ssn socialsecurity socialsecuritynumber ssnlast",
        "RRN": "rrn residentnumber residentregistrationnumber residentid",
        "FRN": "frn alienregistrationnumber",
        "PASSPORT": pairs("passport", f"id {_NUMBER}") + "passport",
        "LICENCE": pairs("driver drivers driving", "license licence") + pairs("license licence dl", _NUMBER),
        "ID_NUMBER": pairs("national tax taxpayer government citizen", "id idnumber")
        + "idnumber itin nino mrn aadhaar nhsnumber medicarenumber insurancenumber medicalrecordnumber",
        "ADDRESS": "address addr shipto billto deliverto residence",
        "STREET": """street streetaddress streetname addressline addrline streetline housenumber apartment apt address1
            address2 addr1 addr2 addressdetail addressunit detailaddress shippingline billingline deliveryline""",
        "POSTCODE": "zip zipcode postcode postalcode",
        "BIRTH": "dob dateofbirth birth brth born bday bdate brdt" + pairs("birth brth bth", "date day dt dy de ymd"),
        "BIRTH_YEAR": pairs("dob birth birthdate birthday", "year") + "yearofbirth",
        "USER_ID": "userid enduserid loginid kakaoid username loginname screenname nickname"
        + pairs("user", "uuid accountid accountuuid")
        + pairs("twitter instagram telegram slack discord github kakao", "handle user"),
        "LOOSE_USER_ID": "user login",
        "IP": "ip ipaddress ipaddr ipv4 remoteaddr clientaddress peeraddress forwardedfor",
        "PASSWORD": "password passwd pwd pw pgpassword passcode passwordhash passwordconfirm passwordconfirmation"
        + pairs("db smtp mail user admin redis mysql ftp auth", "pass"),
        "PASSPHRASE": "passphrase mnemonic seedphrase recoveryphrase securityanswer",
        "KEY": pairs("api secret private access signing encryption master account subscription license", "key")
        + pairs("access refresh auth api bearer session security bot id csrf xsrf reset private", "token")
        + "secret secretkeybase accesskeyid honeycombteam",
        "LOOSE_KEY": "token tokenhash pass credential jwt sig amzsignature jsessionid phpsessid",
        "RANDOM_KEY": "key",
        "CREDENTIALS": "authorization auth",
        "COOKIE": "cookie",
        "PIN": "pin pinnumber cvv cvc otp otpcode securitycode verificationcode",
    },
    other_names=pairs("page next continuation pagination cursor sync eos bos pad stop first last idempotency", "token")
    + pairs("cache idempotency partition primary foreign sort row object public routing dedup lookup", "key")
    + pairs("mac contract wallet memory server web url base", "address")
    + "repofullname repositoryfullname branchfullname imagefullname gpiopin oldpwd",
    excluded_keywords="""order invoice tracking ticket case sku serial part item product model batch lot shipment parcel
        booking reservation confirmation receipt transaction txn reference ref request trace span job run build version
        commit isbn ean upc gtin barcode coupon promo po rma flight error timestamp epoch time ts ms ns us nano nanos
        millis seconds seed nonce amount total subtotal balance price cost fee limit revenue count size bytes tokens
        offset checksum hash created updated expires duration latency release firmware imei snowflake""",
    excluded_with_id="""event message call session thread conversation tweet post record row object file document task
        device correlation""",
    number_words=f"id code {_NUMBER}",
    fillers="value values val text str string raw plain input field textbox list en",
    personal="age gender sex nationality occupation relationship",
    impersonal="""parameters arguments args input inputschema description price sku rating stars hours cuisine website
        categories version quantity industry latitude lat""",
    nothing="""unknown n/a na tbd todo yes no empty missing default required optional redacted hidden masked filtered
        removed anonymous unset invalid incorrect wrong expired ok enabled disabled""",
    not_in_names="""the of is are was be not for to and or in on at with this that your my our must should please
        required field name first last user customer client guest member patient assistant agent system admin bot model
        team support service services sales billing department dept desk staff all everyone self me you test tool
        unknown provided hello hi thanks thank inc ltd llc llp plc gmbh corp co company corporation group bank store
        shop market cafe restaurant hotel airlines university school hospital clinic center centre labs systems
        solutions technologies software foundation office warehouse coffee bakery grill pizza kitchen motors traders
        trading supply supplies partners holdings industries media pharmacy dental engineering marketing finance
        account error data api new sdk cli app desktop server browser""",
    name_particles="de da del der van von la le di bin al el dos ibn",
    in_messages="the for not too and was has must should does cannot your user password key required invalid value",
    stand_in=r"(?i:(?:your|the|insert|enter)[_ -][a-z_ -]*(?:key|token|password|secret|here))",
    phrase=r"(?i:\b(?:for|with|from|by|to|on|mrs?|ms|dr)\b)",
    property="[a-z-]+(?:ed|ing|ly|ble|ive|less|ful|ent|ant|ory|ary)",
    sentence_start="(?:The|Enter|This) ",
)
