from spansieve.detect.context_words import ContextWords, written_dates

MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre"

CONTEXT_WORDS = ContextWords(
    phone="teléfonos? tfno tlfno tlf telf móvil movil celular cel",
    phone_verbs="llámame llámeme llámenme llamarme llamar_al llame_al contactarme escríbeme mi_número nuevo_número",
    card="tarjeta",
    account="cuenta clabe cbu cvu",
    passport="pasaporte",
    licence="(?:carnet|carné|permiso|licencia)_de_conduc(?:ir|ción) licencia_de_manejo",
    id_number=r"""dni d\.n\.i (?-i:NIE) nif curp mi_rfc rut cuil cuit nss nass nuss nhc cédula de_identidad
        seguridad_social seguro_social historia_clínica tarjeta_sanitaria clave_de_elector mi_documento""",
    birth=r"nacimiento nací naci nació nacid[oa] cumpleaños f\._?nac",
    units="euros pesos soles dólares unidades habitantes metros minutos",
    version="versión",
    other_dates="fiesta regalo pedido entrega ingreso",
    number_words="numero",
    links="es",
    speakers="cliente usuario",
    dates=written_dates(
        "[º°]?(?:_de_|[_/-])", MONTHS, "ene feb mar abr may jun jul ago sept? oct nov dic", "(?:_del?_|,?_|[/-])"
    ),
    at="arroba",
    dot="punto",
)
