"""Portuguese field names, for Brazil and Portugal. Names that are spelled as in Spanish are in the Spanish folder."""

from spansieve.detect.fields.language import FieldWords, pairs

_ROLES = "passageiro hospede segurado favorecido utente funcionario aluno motorista conjuge"
_PARTIES = "remetente responsavel proprietario contato"
_NUMBER = "numero numerode numeroda numerodo num nr no"

FIELDS = FieldWords(
    names={
        "THING": "produto loja cidade servico ferramenta",
        "CHOICE": "bairro origem situacao moeda concelho",
        "NAME": "nome",
        "PERSON": pairs(
            "nome nomedo nomeda nomede", f"{_ROLES} {_PARTIES} cliente paciente titular destinatario mae pai"
        )
        + "nomecompleto primeironome ultimonome nomeproprio nomesocial nomenocartao sobrenome apelido",
        "ROLE": _ROLES,
        "PARTY": _PARTIES,
        "PHONE": "telefone telemovel fone tlm telefonefixo",
        "CARD": "cartao cartaodecredito cartaocredito",
        "ACCOUNT": pairs(_NUMBER, "conta") + "contacorrente contabancaria contapoupanca nib chavepix",
        "LOOSE_ACCOUNT": "conta",
        "PASSPORT": "passaporte",
        "LICENCE": "cnh cartadeconducao carteirademotorista",
        "ID_NUMBER": pairs(_NUMBER, "utente")
        + "cpf cpfcnpj rg pis niss identidade contribuinte cartaodecidadao cartaosus titulodeeleitor prontuario",
        "ADDRESS": pairs("endereco enderecode morada moradade", "entrega cobranca faturacao residencial")
        + "endereco morada",
        "STREET": "rua logradouro",
        "POSTCODE": "cep",
        "BIRTH": "nascimento datanasc dtnasc aniversario",
        "BIRTH_YEAR": "anodenascimento anonascimento",
        "USER_ID": pairs("nome nomede iddo", "usuario utilizador"),
        "LOOSE_USER_ID": "utilizador",
        "PASSWORD": "senha palavrapasse senhaatual senhadeacesso",
        "KEY": "chaveapi chavedeapi chavesecreta chaveprivada",
        "PIN": "codigodeseguranca codigodeverificacao",
    },
    excluded_keywords="encomenda fatura rastreio rastreamento protocolo boleto valor preco cnpj transacao",
    fillers="do da contato responsavel",
    personal="idade nacionalidade cpf rg",
    impersonal="preco descricao quantidade",
    nothing="nenhum nenhuma desconhecido obrigatório obrigatória incorreta",
    not_in_names="serviço equipe equipa usuário nome olá obrigado obrigada não ltda",
    name_particles="do das",
    in_messages="deve senha incorreta",
    stand_in="(?i:(?:sua|minha)[_ -]?(?:senha|chave))",
)
