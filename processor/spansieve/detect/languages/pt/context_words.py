from spansieve.detect.context_words import ContextWords, written_dates

MONTHS = "janeiro fevereiro março marco abril maio junho julho agosto setembro outubro novembro dezembro"

CONTEXT_WORDS = ContextWords(
    phone="telefones? telemóvel tlm fone meu_zap",
    phone_verbs="ligue ligar me_liga liga_para meu_número novo_número contato contacto",
    card="cartão",
    account="conta agência chave_pix nib",
    passport="passaporte",
    licence="cnh carta_de_condução carteira_de_motorista habilitação",
    id_number="""cpf (?-i:RG) meu_rg (?-i:PIS) niss identidade contribuinte cartão_d[eo]_cidadão cartão_(?:do_)?sus
        título_de_eleitor segurança_social de_utente""",
    birth="nascimento nasci nasceu nascid[oa] nasc aniversário",
    units="reais contos",
    version="versão",
    other_dates="festa presente encomenda",
    speakers="utilizador",
    dates=written_dates(
        "[º°]?(?:_de_|[_/-])", MONTHS, "jan fev mar abr mai jun jul ago set out nov dez", "(?:_de_|,?_|[/-])"
    ),
    dot="ponto",
)
