"""Spanish field names. The owner comes last, as in "teléfono del cliente", so the words for owners are fillers."""

from spansieve.detect.fields.language import FieldWords, pairs

_ROLES = """paciente titular destinatario beneficiario pasajero huesped asegurado solicitante medico conyuge tutor
    empleado alumno conductor inquilino"""
_PARTIES = "cliente remitente comprador propietario responsable autor contacto"
_THINGS = "producto articulo modelo empresa tienda marca banco ciudad pais provincia servicio herramienta"
_NUMBER = "numero numerode numerodela num numde nro nrode no node"

FIELDS = FieldWords(
    names={
        "THING": _THINGS,
        "CHOICE": "localidad municipio origen destino estado tipo categoria idioma moneda especialidad",
        "NAME": "nombre",
        "PERSON": pairs("nombre nombrede nombredel nombredela", f"{_ROLES} {_PARTIES} padre madre pila")
        + """nombrecompleto primernombre segundonombre apellido apellidos apellidopaterno apellidomaterno anombrede""",
        "ROLE": _ROLES,
        "PARTY": _PARTIES,
        "EMAIL": "correo correoelectronico",
        "PHONE": "telefono movil celular cel tfno tlf tlfno telf telefonofijo" + pairs(_NUMBER, "contacto"),
        "CARD": "tarjeta tarjetadecredito tarjetadedebito tarjetacredito",
        "ACCOUNT": pairs(_NUMBER, "cuenta") + "cuentabancaria cuentacorriente clabe cbu cvu",
        "LOOSE_ACCOUNT": "cuenta",
        "PASSPORT": "pasaporte",
        "LICENCE": pairs("carnet carne permiso licencia", "deconducir deconduccion conducir"),
        "ID_NUMBER": pairs(_NUMBER, "documento identificacion afiliacion afiliado historia colegiado")
        + """dni nie nif curp rut cuil cuit cedula ceduladeciudadania identidad nss nass nuss nhc cipa seguridadsocial
        segurosocial historiaclinica tarjetasanitaria clavedeelector""",
        "ADDRESS": pairs("direccion direccionde", "envio entrega facturacion postal fiscal") + "direccion domicilio",
        "STREET": "calle calleynumero",
        "POSTCODE": "codigopostal codpostal cp",
        "BIRTH": "nacimiento fechanac fnac cumpleanos",
        "BIRTH_YEAR": "anodenacimiento anonacimiento anionacimiento",
        "USER_ID": pairs("nombre nombrede id idde iddel", "usuario") + "usuarioid apodo",
        "LOOSE_USER_ID": "usuario",
        "PASSWORD": "contrasena contrasenia clavedeacceso clavesecreta",
        "PASSPHRASE": "respuestadeseguridad respuestasecreta",
        "KEY": "claveapi clavedeapi claveprivada",
        "LOOSE_KEY": "clave",
        "PIN": "nip codigodeseguridad codigodeverificacion",
    },
    excluded_keywords="""pedido orden factura seguimiento guia reserva referencia folio serie lote importe monto precio
        saldo transaccion incidencia episodio""",
    fillers="de del cliente paciente titular usuario destinatario contacto",
    personal="edad sexo genero nacionalidad dni nie curp cedula",
    impersonal="precio descripcion cantidad",
    nothing="ninguno ninguna desconocido desconocida obligatorio opcional pendiente incorrecta mínimo dr dra sr sra",
    not_in_names="servicio equipo departamento empresa cliente usuario paciente nombre hola gracias que para por",
    name_particles="las los y",
    in_messages="debe incorrecta contraseña para que",
    stand_in="(?i:(?:tu|su|mi)[_ -]?(?:clave|contraseña|contrasena))",
)
