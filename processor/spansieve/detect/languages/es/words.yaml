# Spanish is identified by the everyday words in words.txt.
writing: {}

labels:
  person: >-
    nombre_{,de_,del_,de_la_}{paciente,titular,destinatario,beneficiario,pasajero,huesped,asegurado,solicitante,medico}
    nombre_{,de_,del_,de_la_}{conyuge,tutor,empleado,alumno,conductor,inquilino,cliente,remitente,comprador,propietario}
    nombre_{,de_,del_,de_la_}{responsable,autor,contacto,padre,madre,pila}
    nombre_completo {primer,segundo}_nombre apellido apellido_{paterno,materno} a_nombre_de
  role: >-
    paciente titular destinatario beneficiario pasajero huesped asegurado solicitante medico conyuge tutor empleado
    alumno conductor inquilino
  party: cliente remitente comprador propietario responsable autor contacto
  name: nombre
  user_id: "{nombre,nombre_de,id,id_de,id_del,mi}_usuario usuario_id apodo"
  user: usuario
  email: correo correo_electronico
  about_a_person: edad sexo genero nacionalidad
  birth: nacimiento fecha_nac f_nac cumpleaños nací nació nacido nacida
  birth_year: año_de_nacimiento año_nacimiento anio_nacimiento
  phone: teléfono móvil celular cel tfno tlf tlfno telf teléfono_fijo {numero,num,nro,no}_{,de_}contacto
  card: tarjeta tarjeta_{de_credito,de_debito,credito}
  account: "{numero,num,nro,no}_{,de_,de_la_}cuenta cuenta_{bancaria,corriente} cbu cvu"
  account_or_other: cuenta
  passport: pasaporte
  driver_licence: "{carnet,carné,permiso,licencia}_{de_conducir,de_conducción,conducir} licencia_de_manejo"
  id_number: >-
    {numero,num,nro,no}_{,de_}{documento,identificacion,afiliacion,afiliado,historia,colegiado}
    dni d_n_i mi_nie nif curp mi_rfc rut cuil cuit cédula cédula_de_ciudadanía identidad nss nass nuss nhc cipa
    seguridad_social seguro_social historia_clínica tarjeta_sanitaria clave_de_elector mi_documento
  id_or_other: nie
  vehicle_id: matrícula placa
  address: dirección_{,de_}{envio,entrega,facturacion,postal,fiscal} dirección domicilio
  street: calle calle_y_numero
  postcode: código_postal cod_postal cp
  password: contraseña contrasenia clave_{de_acceso,secreta} {mi,nueva}_clave clave_del_wifi
  passphrase: respuesta_{de_seguridad,secreta}
  key: clave_{api,de_api,privada}
  token: clave
  pin: nip código_de_{seguridad,verificación,acceso} código_sms
  health_condition: diagnóstico alergias
  medication: medicación medicamento
  ethnicity: etnia
  criminal_record: antecedentes_penales
  thing: producto articulo modelo empresa tienda marca banco ciudad pais provincia servicio herramienta
  choice: localidad municipio origen destino estado tipo categoria idioma moneda especialidad
  business_word: >-
    pedido orden factura seguimiento guia reserva referencia folio serie lote transaccion incidencia episodio
  quantity: importe monto precio saldo

hints:
  phone: teléfono móvil celular cel
  phone_verb: llámame llámeme llámenme llamarme llamar_al llame_al contactarme escríbeme mi_número nuevo_número
  card: tarjeta
  account_or_other: cuenta
  birth: cumpleaños
  vehicle_id: placa

patterns:
  written_date: |-
    [0-3]?\d[º°]?(?: de |[ /-])(?:(?i:{MONTHS})(?:(?: del? |,? |[/-]){YEAR}|(?![a-z]))|(?i:ene|feb|mar|abr|may|jun|jul
    |ago|sept?|oct|nov|dic)\.?(?: del? |,? |[/-]){YEAR})
  stand_in: '(?i:(?:tu|su|mi)[_ -]?(?:clave|contraseña|contrasena))'
questions:
  NAME: >-
    nombre_del_titular nombre_del_paciente nombre_del_pasajero nombre_del_cliente nombre_del_destinatario su_nombre
    tu_nombre nombre_completo nombre_y apellido apellidos cómo_se_llama cómo_te_llamas a_nombre_de_quién qué_nombre
    con_quién_hablo con_quién_tengo
  BIRTH: fecha_de_nacimiento año_de_nacimiento cuándo_nació cuándo_naciste cumpleaños
  PHONE: teléfono telefono móvil celular número_de_contacto
  ACCOUNT: número_de_cuenta numero_de_cuenta cuenta_bancaria clabe cbu
  CARD: >-
    número_de_tarjeta número_de_la_tarjeta número_de_su_tarjeta número_de_tu_tarjeta dígitos_de_tarjeta
    dígitos_de_la_tarjeta dígitos_de_su_tarjeta dígitos_de_tu_tarjeta
  PIN: >-
    código_de_verificación código_de_seguridad código_de_acceso codigo_de_verificación codigo_de_seguridad
    codigo_de_acceso código_que su_nip tu_nip
  PASSWORD: contraseña su_clave tu_clave clave_de_acceso
  SECURITY_ANSWER: pregunta_de_seguridad pregunta_secreta primera_mascota
  PASSPORT: pasaporte
  LICENCE: carnet_de_conducir carné_de_conducir permiso_de_conducir licencia_de_conducir
  ID_NUMBER: >-
    dni nif su_nie tu_nie curp su_rfc tu_rfc su_rut tu_rut cuil cuit cédula documento_de_identidad número_de_documento
    número_de_identificación seguridad_social seguro_social historia_clínica
  ADDRESS: dirección direccion domicilio dónde_vive dónde_vives
  POSTCODE: código_postal codigo_postal
  USER_ID: nombre_de_usuario su_usuario tu_usuario
  OTHER: >-
    pedido factura seguimiento número_de_reserva número_de_orden referencia folio importe monto cuánto cuántos cuántas
    qué_hora qué_día dirección_de_correo dirección_ip

words:
  MONTHS: enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre
  # The owner comes last, as in "teléfono del cliente".
  key_fillers: de del cliente paciente titular usuario destinatario contacto numero
  links: es era sería será fue
  adverbs: a por ahora nueva actual temporal
  whose: de del para
  owners: mi su
  states: >-
    incorrecta correcta segura insegura nueva antigua vieja corta larga esta esa otra secreta privada temporal
    obligatoria necesaria diferente distinta igual buena mala simple
  nothing: ninguno ninguna desconocido desconocida obligatorio opcional pendiente incorrecta mínimo dr dra sr sra
  in_messages: debe incorrecta contraseña para que
  impersonal: precio descripcion cantidad
  organisations: servicio equipo departamento empresa cliente usuario paciente nombre hola gracias que para por
  name_particles: las los y
  units: euros pesos soles dólares unidades habitantes metros minutos
  version: versión
  other_dates: fiesta regalo pedido entrega ingreso
  at: arroba
  dot: punto
  # Questions and replies
  requests: por_favor indique indíqueme indica dígame dime facilite proporcione confirme confirma necesito ingrese
  again: de_nuevo otra_vez repetir repita no_coincide incorrecto incorrecta
  mine: mi
  fillers: sí claro vale bueno pues hola gracias por favor es soy mi llamo nombre apellido sería señor señora
  introductions: es soy llamo sería señor señora
  everyday: >-
    sé recuerdo acuerdo quiero puedo tengo necesito prefiero qué que porque para cómo cuál dónde espera espere momento
    nada ninguno olvidé pedido cancelar ayuda hablar agente después luego ahora pero está gusta
  said_numbers: cero uno dos tres cuatro cinco seis siete ocho nueve diez veinte treinta cuarenta cincuenta sesenta
  said_dates: enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre
  in_dates: de del
  reply_units: pesos años días horas minutos veces personas dígitos
  askers: agente asistente operador operadora
  repliers: cliente usuario usuaria paciente
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: administrador anónimo asistente cliente desconocido invitado nombre paciente prueba usuario
  titles: doña dra las lic los señor señora sra srta
  ordinary_names: >-
    abril alba blanca blanco bravo calle campo campos casas castillo cruz dolores domingo esperanza flores franco
    fuentes guerra julio luna luz mar mayo mesa moreno paredes paz pilar prado reyes rico rosa rubio salas santos sierra
    sol torres valle vega victoria
  abbreviations: Sr Sra Dra
