# English is identified by the everyday words in words.txt.
writing: {}

labels:
  person: >-
    {full,first,last,middle,given,family,sur,fore,maiden,legal,real,preferred}_name fname lname
    {card_holder,holder,account_holder,recipient,receiver,passenger,traveler,traveller,patient,guest,beneficiary}_name
    {payee,applicant,attendee,spouse,guardian,emergency_contact,next_of_kin,consignee,addressee,signer,insured}_name
    {policy_holder,employee,student,candidate,tenant,doctor,physician,person,pax,driver,customer,cust,contact}_name
    {member,father,mother,child}_name name_{first,last,middle,given,family,on_card} {cust,user,mbr,emp}_nm
  role: >-
    card_holder holder account_holder recipient receiver passenger traveler traveller patient guest beneficiary payee
    applicant attendee spouse guardian emergency_contact next_of_kin consignee addressee signer insured policy_holder
    employee student candidate tenant doctor physician person pax attn
    {client,sender,author,owner,buyer,assignee,reporter,reviewer,manager,requester,caller,payer,organizer}_name
    {donor,borrower,claimant,witness,parent,teacher,nurse,signatory,trustee,nominee,volunteer,representative}_name
    {participant,subscriber,lead,billing,shipping,profile}_name {created_by,approved_by,assigned_to,signed_by}_name
  party: >-
    client sender author owner buyer assignee reporter reviewer manager requester caller payer organizer participant
    subscriber lead created_by approved_by assigned_to signed_by customer contact member people
  name: name display_name
  name_part: first last given family middle
  user_id: >-
    {user,end_user,login,portal,kakao}_id {user,login,screen,nick}_name user_{uuid,account_id,account_uuid,hash}
    {twitter,instagram,telegram,slack,discord,git_hub,kakao}_{handle,user} my_{handle,login} gamer_tag {logged,signed}_in_as
    process_owner {file,vcs}_owner_name feature_flag_context_id
  user: user login user_login uid
  email: email e_mail mail {email,e_mail}_address
  about_a_person: age gender sex nationality occupation relationship
  birth: >-
    dob d_o_b date_of_birth birth brth born bday bdate brdt {birth,brth,bth}_{date,day,dt,dy,de,ymd} born_on
  birth_year: >-
    {dob,birth,birth_date,birthday}_year year_of_birth
  phone: >-
    phone telephone tel mobile cell cell_phone fax msisdn whats_app caller_id e164 hp hp_no mob mbl_no mob_no wa_id callback
    {phone,telephone,tel,mobile,cell,fax,contact,callback,caller,home,work,to,from,whats_app}_{number,num,no,nr} landline
  phone_or_other: to from
  card: >-
    {card,cc}_{number,num,no,nr} card {credit,debit}_card cc ccn pan
  iban: iban iban_code
  account: >-
    {account,acct,acc,a_c,routing,transit,aba,bsb}_{number,num,no,nr} bank_account sort_code bban clabe
    {checking,savings}_account
  account_or_other: account acct a_c routing bank_number
  ssn: ssn social_security ssn_last ssn_last_4 my_social
  rrn: rrn resident_{number,registration,id}
  frn: frn {alien,foreigner}_registration
  passport: passport passport_{id,number,no} travel_document
  driver_licence: >-
    {driver,drivers,driver's,driving}_{license,licence} cdl {license,licence,lic,dl}_{number,num,no,nr}
  id_number: >-
    {national,tax,taxpayer,government,citizen,personal,voter,employee,staff,student,badge,state}_{id,identification}
    {id,identity,identification,tax,employee,staff,student,badge,visa,alien,pan,sin,tax_file,green_card}_{number,no}
    {identity,id,pan,aadhaar}_card {national,social}_insurance ni_number itin nino aadhaar aadhar nric tfn pesel tckn
    cnic uan emirates_id voter_card green_card ss_card kimlik_no bvn nin utr pps_number codice_fiscale personnummer
  medical_record: >-
    mrn medical_record {patient,chart,hospital,prescription,rx}_{id,number,no} {nhs,medical,health,mr}_{id,number,no} uhid
  health_plan: >-
    health_plan {beneficiary,member,mbr,enrollee,subscriber,insurance,policy,medicare,medicaid,health_card}_{id,number,no} medicare
    medicaid mbi hicn health_insurance insurance_policy ohip
  professional_licence: >-
    {medical,nursing,professional,certificate,pilot}_{license,licence} state_{lic,license} {npi,dea,gmc,nmc,bar,certificate,certification}_{number,no} npi
  biometric_id: >-
    biometric {biometric,fingerprint,face,iris,retina,voice_print}_{id,identifier,template,template_id,scan}
  device_id: >-
    {device,advertising,installation,hardware}_{id,identifier,uuid} imei imsi iccid udid idfa idfv gaid android_id
    device_with_{id,identifier} device_with_the_{id,identifier}
    sim_{number,serial} {phone,laptop,modem,tablet,router,pacemaker,pump,implant,sensor}_serial device_{serial,fingerprint} host_mac mac_address
  vehicle_id: >-
    vin vehicle_{id,identifier,identification,registration,number} {license,licence,number,registration}_plate
    plate_{number,no} chassis_{number,no} rego plate with_registration registration_mark
  ip: ip ip_address ip_addr ipv4 remote_addr client_address peer_address forwarded_for
  address: address addr ship_to bill_to deliver_to residence
  street: >-
    street street_{address,name,line} {address,addr,shipping,billing,delivery}_line house_number apartment apt
    {address,addr}_{1,2} address_{detail,unit} detail_address
  postcode: zip zip_code post_code postal_code pst_cd
  coordinates: lat lon lng latitude longitude coordinate coords lat_{lon,lng,long} gps geolocation
  password: >-
    pass_word passwd pwd pw pgpassword pass_code password_{hash,confirm,confirmation} my_pass wifi_{code,key}
    {db,smtp,mail,user,admin,redis,mysql,ftp,auth}_pass wi_fi_{code,key} password_by psk community_string server_community
  passphrase: pass_phrase mnemonic {seed,recovery,secret}_{phrase,words} security_answer
  key: >-
    {api,secret,private,access,signing,encryption,master,account,subscription,license,licence,app,auth,product}_key
    {access,refresh,auth,api,bearer,session,security,bot,id,csrf,xsrf,reset,private}_token secret secret_key_base
    access_key_id honeycomb_team code_verifier oob_code {reset,invite,invitation,activation,login,magic}_{code,key}
  token: >-
    token token_hash credential jwt sig {amz,goog}_signature jsessionid phpsessid sessionid sid
    {authorization,auth}_code
  password_or_other: pass
  key_or_other: key
  credentials: authorization auth
  cookie: cookie
  pin: >-
    pin {card,atm,my,your,account,sim,transfer}_pin pin_{number,code} cvv cvv_2 cvc {cvv,cvc}_code card_verification_{code,value} otp totp mpin
    {otp,totp,mfa,2fa,sms,security,verification,one_time,access,door,gate,authentication}_code
  code_or_other: your_code the_code
  recovery_code: >-
    {backup,recovery,scratch}_code
  health_condition: >-
    {health,medical,chronic,pre_existing,preexisting}_condition diagnosis diagnoses medical_history allergy allergies
    disability disabilities illness blood_{type,group} hiv_status icd icd_{9,10,11,code} {icd_10,diagnosis}_code
  medication: medication medicine meds prescription drug_name medication_name
  religion: religion religious_{belief,affiliation}
  ethnicity: ethnicity race ethnic_{group,origin,background} racial_origin
  sexual_orientation: sexual_orientation sexuality
  politics: political_{view,opinion,affiliation,party,leaning,belief} party_affiliation politics
  union_membership: union_{member,membership} {trade,labor,labour}_union
  criminal_record: criminal_{record,history} conviction
  other: >-
    {eos,bos,pad,stop,first,last}_token {partition,primary,foreign,sort,row,object,routing,dedup,lookup}_key
    {memory,server,web,url,base}_address {repo,repository,branch,image}_full_name gpio_pin old_pwd for_reference in_case
    birth_{rate,control,certificate} data_race
  # Files, events, tasks and devices are left out, because their names often contain a person's name.
  thing: >-
    {tool,function,model,product,item,class,method,service,app,application,schema,table,column,field,index,queue}_name
    {topic,package,module,library,team,company,organization,org,brand,store,shop,merchant,vendor,provider,hotel}_name
    {restaurant,airline,airport,station,stadium,venue,city,country,state,region,province,plan,operation,node}_name
    {metric,browser,os,bank,carrier,category,dataset,deployment}_name
    tool function model product brand company organization city country state region airline
  choice: >-
    origin destination location departure arrival place town county district area time_zone tz zone locale language lang
    currency status kind type category mode level tier plan effort priority severity color colour theme font voice style
    os platform arch framework runtime engine vendor namespace environment env
  business_word: &business >-
    order invoice tracking ticket case sku serial part item batch lot shipment parcel booking reservation confirmation
    receipt transaction txn reference ref request job run isbn ean upc gtin barcode coupon promo po rma flight
    snowflake
  business_id: >-
    {order,invoice,tracking,ticket,case,sku,serial,part,item,product,model,batch,lot,shipment,parcel}_{id,code,number,num,no,nr}
    {booking,reservation,confirmation,receipt,transaction,txn,reference,ref,request,trace,span}_{id,code,number,num,no,nr}
    {job,run,build,coupon,promo,po,rma,flight,error}_{id,code,number,num,no,nr}
    {event,message,call,session,thread,conversation,tweet,post,record,row,object,file,document,task,correlation}_id
    aws_account aws_account_id cloud_account_id
  quantity: >-
    timestamp epoch time ts ms ns nano millis second seed amount total subtotal balance price cost fee limit revenue
    count size bytes tokens offset duration latency created updated expires version build release firmware
    {created,updated,expires,started,ended}_at
  machine_id: >-
    id uuid guid hash sha sha_{1,256,512} md5 digest checksum etag commit revision cursor nonce integrity trace_parent
    trace span image pod container {page,next,continuation,pagination,cursor,sync,idempotency}_token starting_after
    {cache,idempotency,public}_key {contract,wallet}_address fingerprint

# These count only near a value, and as weak evidence. A label that is listed here too is an everyday word.
hints:
  phone: phone mobile cell hp callback hotline ph
  phone_verb: >-
    call called calling ring dial dialled dialed text texted sms message voicemail reach reached reachable contacted
    answering desk office {my,his,her,their,new,this}_number {me,us}_{at,on} contact_{me,us,him,her,them}
  card: card cc pan visa master_card amex discover maestro jcb diners debit credit
  account_or_other: account acct acc a_c routing aba bank checking savings bsb deposit_{to,into}
  ssn_or_other: ss social tin
  driver_licence: dl license licence
  id_number: taxpayer badge student sin
  medical_record: chart
  health_plan: enrollee
  professional_licence: dea gmc nmc
  biometric_id: voice_print fingerprint_scan
  device_id: sim
  user_or_other: handle
  birth: birth birthday born bday
  vehicle_id: plate
  pin: pin keysafe lockbox keypad
  password: >-
    {log,logged,logging,sign,signed,signing}_in_{with,using} login_{with,using}
  token: token sig sid
  password_or_other: pass
  key_or_other: key
  key: secret
  address: address

patterns:
  MONTH: |-
    (?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?
    |nov(?:ember)?|dec(?:ember)?)\.?
  DAY: '[0-3]?\d(?:st|nd|rd|th)?'
  written_date: |-
    {MONTH} (?:the )?{DAY}(?:,? {YEAR})?|{DAY}(?: of |[ -])?{MONTH}(?:,?[ -]?{YEAR}|[ -]\d\d(?![\d:])|(?![a-z]))
  stand_in: '(?i:(?:your|the|insert|enter)[_ -][a-z_ -]*(?:key|token|password|secret|here))'
  in_a_phrase: '(?i:\b(?:for|with|from|by|to|on|mrs?|ms|dr)\b)'
  # The text before a month in a date, which tells the month from a name.
  before_a_month: '\d(?:st|nd|rd|th)|\b(?i:in|of|on|by|since|until|next|last|early|late)'
  ASSISTANTS_NAME: |-
    \W{0,2}(?P<name>[A-Z][A-Za-z]{1,19})\b(?!['’]s| [A-Z]|-)

# How a system prompt names the assistant.
introductions:
  you_are: |-
    \b(?i:you are|you['’]re|your name is|introduce yourself as) {ASSISTANTS_NAME}
  assistant_named: |-
    \b(?i:you are an? (?:[\w-]+ ){0,4}(?:assistant|agent|bot|chatbot),? (?:named|called)) {ASSISTANTS_NAME}

digits: {0: zero oh, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine}

repeats: {2: double, 3: triple}

questions:
  NAME: >-
    your_name your_names full_name full_names first_name first_names last_name last_names middle_name middle_names
    given_name given_names family_name family_names legal_name legal_names maiden_name maiden_names his_name his_names
    her_name her_names their_name their_names whose_name whose_names host_name guest_name passenger_name traveler_name
    traveller_name patient_name recipient_name customer_name cardholder_name holder_name driver_name child_name son_name
    daughter_name spouse_name partner_name wife_name husband_name friend_name person_name contact_name beneficiary_name
    payee_name doctor_name attendee_name 's_name ’s_name name_of_the_host name_of_the_guest name_of_the_passenger
    name_of_the_traveler name_of_the_traveller name_of_the_patient name_of_the_recipient name_of_the_customer
    name_of_the_cardholder name_of_the_holder name_of_the_driver name_of_the_child name_of_the_son name_of_the_daughter
    name_of_the_spouse name_of_the_partner name_of_the_wife name_of_the_husband name_of_the_friend name_of_the_person
    name_of_the_contact name_of_the_beneficiary name_of_the_payee name_of_the_doctor name_of_the_attendee
    name_of_your_host name_of_your_guest name_of_your_passenger name_of_your_traveler name_of_your_traveller
    name_of_your_patient name_of_your_recipient name_of_your_customer name_of_your_cardholder name_of_your_holder
    name_of_your_driver name_of_your_child name_of_your_son name_of_your_daughter name_of_your_spouse
    name_of_your_partner name_of_your_wife name_of_your_husband name_of_your_friend name_of_your_person
    name_of_your_contact name_of_your_beneficiary name_of_your_payee name_of_your_doctor name_of_your_attendee
    names_of_the_host names_of_the_guest names_of_the_passenger names_of_the_traveler names_of_the_traveller
    names_of_the_patient names_of_the_recipient names_of_the_customer names_of_the_cardholder names_of_the_holder
    names_of_the_driver names_of_the_child names_of_the_son names_of_the_daughter names_of_the_spouse
    names_of_the_partner names_of_the_wife names_of_the_husband names_of_the_friend names_of_the_person
    names_of_the_contact names_of_the_beneficiary names_of_the_payee names_of_the_doctor names_of_the_attendee name_and
    name_please name_on_the name_on_your name_is_on name_is_it name_is_the name_should_i_put name_shall_i_put name,
    name: and_name a_name_for_the_booking surname forename who_am_i_speaking who_am_i_talking who_am_i_chatting
    who_is_calling who's_calling who_is_this whom_am_i who_i'm_speaking who_do_i_have call_you address_you
  BIRTH: date_of_birth dates_of_birth birth_date birthday dob d.o.b you_born year_of_birth birth_year
  PHONE: >-
    phone phone_number telephone mobile cell cellphone whatsapp contact_number callback_number best_number good_number
    your_number number_to_reach number_to_call reach_you call_you_back call_you_on call_you_at text_you number_can_we
    number_can_i number_should
  ACCOUNT: >-
    account_number account_numbers account_no account_# acct bank_account routing_number sort_code iban which_account
    bank_details checking_account savings_account
  CARD: card_number credit_card debit_card long_number digits_of_your_card digits_of_the_card card_details
  PIN: >-
    pin pin_number pin_code cvv cvc cvv2 otp 2fa digit_code digits_on_the_back code_we code_i code_you security_code
    verification_code one-time_code one_time_code access_code authentication_code sms_code login_code door_code
    gate_code
  PASSWORD: password passcode passphrase api_key access_token secret_key recovery_code backup_code
  SECURITY_ANSWER: >-
    security_question security_answer security_word secret_question secret_answer secret_word pet_name pet's_name
    pet’s_name memorable_word childhood_pet first_pet name_of_the_pet name_of_your_pet first_school first_car
  SSN: ssn social_security your_social
  PASSPORT: passport
  LICENCE: >-
    driver's_license driver's_licence driver’s_license driver’s_licence drivers_license drivers_licence driver_license
    driver_licence driving_license driving_licence license_number licence_number
  ID_NUMBER: >-
    national_id national_insurance tax_id taxpayer id_number identity_number identification_number nhs_number
    medicare_number social_insurance medical_record mrn itin aadhaar
  ADDRESS: >-
    address where_do_you_live where_should_we_ship where_should_we_send where_should_we_deliver where_should_we_mail
    where_should_we_post where_should_i_ship where_should_i_send where_should_i_deliver where_should_i_mail
    where_should_i_post where_shall_we_ship where_shall_we_send where_shall_we_deliver where_shall_we_mail
    where_shall_we_post where_can_we_ship where_can_we_send where_can_we_deliver where_can_we_mail where_can_we_post
  POSTCODE: postcode post_code postal_code zip zip_code
  USER_ID: username user_name user_id login_name login_id your_handle
  OTHER: >-
    company_name business_name bank_name hotel_name restaurant_name venue_name product_name project_name file_name
    folder_name branch_name function_name class_name table_name app_name team_name store_name shop_name event_name
    device_name network_name domain_name server_name model_name plan_name street_name city_name company's_name
    business's_name bank's_name hotel's_name restaurant's_name venue's_name product's_name project's_name file's_name
    folder's_name branch's_name function's_name class's_name table's_name app's_name team's_name store's_name
    shop's_name event's_name device's_name network's_name domain's_name server's_name model's_name plan's_name
    street's_name city's_name name_of_the_company name_of_the_business name_of_the_bank name_of_the_hotel
    name_of_the_restaurant name_of_the_venue name_of_the_product name_of_the_project name_of_the_file name_of_the_folder
    name_of_the_branch name_of_the_function name_of_the_class name_of_the_table name_of_the_app name_of_the_team
    name_of_the_store name_of_the_shop name_of_the_event name_of_the_device name_of_the_network name_of_the_domain
    name_of_the_server name_of_the_model name_of_the_plan name_of_the_street name_of_the_city name_of_your_company
    name_of_your_business name_of_your_bank name_of_your_hotel name_of_your_restaurant name_of_your_venue
    name_of_your_product name_of_your_project name_of_your_file name_of_your_folder name_of_your_branch
    name_of_your_function name_of_your_class name_of_your_table name_of_your_app name_of_your_team name_of_your_store
    name_of_your_shop name_of_your_event name_of_your_device name_of_your_network name_of_your_domain
    name_of_your_server name_of_your_model name_of_your_plan name_of_your_street name_of_your_city ip_address
    mac_address web_address wallet_address server_address email_address e-mail_address order_id_number booking_id_number
    ticket_id_number case_id_number tracking_id_number transaction_id_number ride_id_number promo_code discount_code
    coupon_code error_code confirmation_code pin_the pin_a pin_this pin_down order invoice tracking ticket case_number
    reference booking_number reservation_number confirmation_number serial sku model_number flight_number room_number
    policy_number claim_number version port amount quantity how_much how_many how_long how_old what_time what_date
    which_date what_day which_day expiry expiration zip_file phone_model which_phone

words:
  spaced_digits: zero oh one two three four five six seven eight nine
  repeated_digits: double triple
  # Between a label and its value
  key_fillers: value values val text str string raw plain input field textbox list en number numbers num no nr
  links: is was are were be been reads equals {set,reset,changed,updated}_to {given,listed,recorded,entered}_as became
  adverbs: >-
    um uh like maybe probably definitely will should would has had now still just also actually currently provided used
    then here
  whose: for of on to at in I we you that which
  before_label: new old temporary current admin wifi wi-fi key column field path flag argument parameter property option
  owners: my your his her their our
  # Words that describe a value instead of giving it. The list `everyday` counts too.
  states: >-
    weak strong secure safe correct right valid long short blank simple good bad fine old new same lost gone secret
    private case set reset stolen forgotten known unique easy hard complex below above login continue proceed work sent
    temporary broken insecure shown use update expired incorrect invalid locked disabled enabled required optional missing
    being getting showing coming saying failing going using case-sensitive sensitive different mandatory necessary
    important available unavailable present absent hidden visible wrong empty null encrypted hashed compromised accepted
    rejected changed leaked revoked blocked taken written read kept held built found given made put run usually always
    often sometimes currently probably definitely apparently really automatically successfully only likely simply
    policy option flag parameter argument field manager authentication protection hint recovery prompt return break
    either neither both each every most less least its via per under less whatever similar equal identical longer
    shorter email uid active inactive public permanent confidential sufficient true false hash length strength rules requirements
  nothing: >-
    unknown n/a na tbd todo empty missing default required redacted hidden masked filtered removed anonymous unset
    invalid incorrect wrong expired ok enabled disabled
  yes_or_no: "yes no"
  # Words that tell a message from a passphrase or a name.
  in_messages: >-
    the for not too and was is has must should does cannot your user password key required invalid value please
  headings: note notes comment comments description value date remarks details info result ok active role title
  # A `name` beside one of these fields is no person's.
  impersonal: >-
    parameters arguments args input input_schema inputschema description price sku rating stars hours cuisine website
    categories version quantity industry latitude lat
  organisations: >-
    the of is are was be not for to and or in on at with this that your my our must should please required field name
    first last user customer client member patient assistant agent system admin bot model team support service services
    sales billing department dept desk staff all everyone self me test tool unknown provided hello hi thanks thank inc
    ltd llc llp plc gmbh corp company corporation group bank store shop market cafe restaurant hotel airlines university
    school hospital clinic center centre labs systems solutions technologies software foundation office warehouse coffee
    bakery grill pizza motors traders trading supply supplies partners holdings industries media pharmacy dental
    engineering marketing finance account error data api sdk cli app desktop server browser
  name_particles: de da del der van von la le di bin al el dos ibn
  business_words: *business
  units: ms ns kb mb gb kib mib gib bytes tokens usd eur krw won dollars points miles rows times characters chars
  version: >-
    version ver v build release firmware driver upgrade upgraded downgrade downgraded sdk section clause chapter oid update
    updated bump bumped kernel cuda chrome edge windows office oracle
  ip_words: ip ipv4 addr address host client peer remote dns ping forwarded login ssh
  other_dates: >-
    party gift present cake dinner trip sale order deliver before until certificate updated changed rate coupon offer expir
  months: january february march april may june july august september october november december
  logins: login credentials creds id/pw user/pass username/password
  at: at
  dot: dot
  mail_hosts: gmail googlemail yahoo hotmail outlook icloud proton protonmail aol
  # Words before a name that are never names themselves, unlike "King" or "Dean".
  relations: >-
    son daughter kid child baby wife husband partner mum mom mother dad father brother sister aunt uncle cousin niece
    nephew grandson granddaughter grandma grandpa friend mate colleague coworker boss neighbour neighbor
  addressing: hey hello dear welcome thanks mr mrs miss doctor dr professor prof president senator aunt uncle
  # Questions and replies
  requests: >-
    please enter provide tell give type share confirm need needs require send state spell say verify read what what's
    may_i can_i could_i can_you could_you let_me_know
  again: >-
    again repeat retry once_more one_more_time didn't_catch didn't_get didn’t_catch didn’t_get not_catch match
    incorrect invalid wrong not_right re-enter double-check cannot_authenticate not_valid understand spell pardon
    go_ahead take_your_time ready expired resent sent_another sent_a_new
  mine: my our
  fillers: >-
    yes yeah yep yup sure ok okay oh ah um umm uh er erm hm hmm hmmm well so hi hello hey right alright of course
    certainly sorry please thanks thank you it it's its is was that that's thats this i i'm im am my the a name name's
    names full first last surname think guess believe maybe probably just here speaking mr mrs ms miss dr be should
    would under his her their he she he's she's actually try use password username again go me
  introductions: is was it's its i'm im am name's that's under called named mr mrs ms miss dr try
  everyday: >-
    about after all already also an another any anything are as ask at back because been before book but by bye call
    calling can can't cannot cancel cant change check come could did didn't do does doesn't don't done dont fine for
    forget forgot forgotten from get give going good goodbye got great had hang has have having help hold how human i'd
    i'll i've idea if in instead into isn't know later leave let let's like look looking lost make mind minute moment
    more much need needed never nevermind new next no none nope not nothing now number on one only or order other our
    out over pass pay prefer private question rather ready really refund remember reset same say sec second see send
    share skip some someone something stop still talk tell than them then there these they thing those time to told too
    trying unknown unsure up us very wait want wanted wants we were what what's when where which who why with without
    won't working wrong your account pin agent representative operator anonymous bad cool nice weird expired changed
    blank empty correct incorrect secret locked
  conjunctions: and or but &
  said_numbers: >-
    zero oh o nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand double triple
  said_dates: >-
    january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth st nd rd th
  in_dates: of the to on in and for at slash dash
  reply_units: >-
    % am pm dollars usd euros pounds bucks percent years months weeks days hours minutes times people digits
  askers: assistant agent ai bot chatbot support operator rep representative advisor interviewer q question
  repliers: user customer human caller client patient guest visitor me a answer
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: >-
    admin agent anonymous assistant customer default demo developer error example false function guest human local model
    name none null number object passenger password postgres root secret string system test text token tool true unknown
    user
  titles: and bin da de del den der di dr du el ii iii jr la le miss mr mrs ms mx of prof sir sr the von
  ordinary_names: >-
    amber an angel april art ash august autumn baker ball banks bar bell berry best bill bird bishop black blue bond
    book booth brand bridge brook brooks brown buck bush can card case cash chance chase cherry chip church clay cliff
    close cook crane cross crystal daisy dawn day days dean do dot drew due earl early east faith field fields fine
    fisher flowers ford forest foster fox frank free french frost gates gene glass go gold golden good grace grant gray
    green grey ground guy hall hand hardy harmony he head heath high hill holly honey hood hope house hunt hunter in
    iris ivy jack jade job joy june just key king knight lake lane law lily link little long love low ma major man march
    mark marsh mason max may me miles mills min moon more new no noble north on or page park parks pat pearl penny pool
    pope porter post power powers price prince rain ray read reed rice rich river rivers rob rock rose ruby rush sage
    sales sand sharp shore short silver sky small snow so song soon south spring star sterling still stone storm street
    strong summer sun sunny swift to ton user van violet wall ward waters watts way weeks wells west white will winter
    wise wolf wood woods yes you young
  months_as_names: april may june august
  abbreviations: Mr Ms Dr Mrs
