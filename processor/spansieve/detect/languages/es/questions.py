"""The topics of Spanish questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords, each
from spansieve.detect.languages.es.context_words import MONTHS

QUESTIONS = QuestionWords(
    topics={
        "NAME": each("nombre_del", "titular paciente pasajero cliente destinatario")
        + """su_nombre tu_nombre nombre_completo nombre_y apellido apellidos cómo_se_llama cómo_te_llamas
        a_nombre_de_quién qué_nombre con_quién_hablo con_quién_tengo""",
        "BIRTH": "fecha_de_nacimiento año_de_nacimiento cuándo_nació cuándo_naciste cumpleaños",
        "PHONE": "teléfono telefono móvil celular número_de_contacto",
        "ACCOUNT": "número_de_cuenta numero_de_cuenta cuenta_bancaria clabe cbu",
        "CARD": each("número_de dígitos_de", "tarjeta la_tarjeta su_tarjeta tu_tarjeta"),
        "PIN": each("código_de codigo_de", "verificación seguridad acceso") + "código_que su_nip tu_nip",
        "PASSWORD": "contraseña su_clave tu_clave clave_de_acceso",
        "SECURITY_ANSWER": "pregunta_de_seguridad pregunta_secreta primera_mascota",
        "PASSPORT": "pasaporte",
        "LICENCE": each("carnet carné permiso licencia", "de_conducir"),
        "ID_NUMBER": """dni nif su_nie tu_nie curp su_rfc tu_rfc su_rut tu_rut cuil cuit cédula documento_de_identidad
            número_de_documento número_de_identificación seguridad_social seguro_social historia_clínica""",
        "ADDRESS": "dirección direccion domicilio dónde_vive dónde_vives",
        "POSTCODE": "código_postal codigo_postal",
        "USER_ID": "nombre_de_usuario su_usuario tu_usuario",
        "OTHER": """pedido factura seguimiento número_de_reserva número_de_orden referencia folio importe monto cuánto
            cuántos cuántas qué_hora qué_día dirección_de_correo dirección_ip""",
    },
    requests="por_favor indique indíqueme indica dígame dime facilite proporcione confirme confirma necesito ingrese",
    again="de_nuevo otra_vez repetir repita no_coincide incorrecto incorrecta",
    mine="mi",
    fillers="sí claro vale bueno pues hola gracias por favor es soy mi llamo nombre apellido sería señor señora",
    introductions="es soy llamo sería señor señora",
    everyday="""sé recuerdo acuerdo quiero puedo tengo necesito prefiero qué que porque para cómo cuál dónde espera
        espere momento nada ninguno olvidé pedido cancelar ayuda hablar agente después luego ahora pero está gusta""",
    digits="cero uno dos tres cuatro cinco seis siete ocho nueve diez veinte treinta cuarenta cincuenta sesenta",
    dates=MONTHS,
    in_dates="de del",
    units="pesos años días horas minutos veces personas dígitos",
    askers="agente asistente operador operadora",
    repliers="cliente usuario usuaria paciente",
)
