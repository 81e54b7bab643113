"""The topics of Portuguese questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords, each
from spansieve.detect.languages.pt.context_words import MONTHS

QUESTIONS = QuestionWords(
    topics={
        "NAME": each("nome_do nome_da", "titular paciente passageiro cliente destinatário mãe")
        + "seu_nome teu_nome nome_completo nome_e sobrenome como_se_chama como_você_se_chama com_quem nome_de_quem",
        "BIRTH": "data_de_nascimento ano_de_nascimento você_nasceu quando_nasceu aniversário",
        "PHONE": "telefone telemóvel número_de_contato número_para_contato",
        "ACCOUNT": "número_da_conta número_da_sua_conta conta_bancária conta_corrente agência_e_conta chave_pix",
        "CARD": each("número_do dígitos_do", "cartão seu_cartão"),
        "PIN": each("código_de", "verificação segurança acesso"),
        "PASSWORD": "senha palavra-passe",
        "SECURITY_ANSWER": "pergunta_de_segurança pergunta_secreta",
        "PASSPORT": "passaporte",
        "LICENCE": "cnh carta_de_condução carteira_de_motorista",
        "ID_NUMBER": "cpf seu_rg identidade contribuinte cartão_de_cidadão número_de_utente número_do_documento",
        "ADDRESS": "endereço endereco morada onde_você_mora onde_mora",
        "POSTCODE": "cep",
        "USER_ID": "nome_de_usuário nome_de_utilizador seu_usuário seu_login",
        "OTHER": "encomenda fatura rastreio protocolo nota_fiscal quanto quantos quantas"
        " endereço_de_e-mail endereço_ip",
    },
    requests="informe informar digite diga envie preciso poderia",
    again="novamente de_novo outra_vez não_confere incorreto incorreta",
    mine="meu minha",
    fillers="é sou meu minha chamo chamo-me nome olá oi obrigado obrigada senhor senhora",
    introductions="é sou chamo chamo-me senhor senhora",
    everyday="não nao sei lembro quero posso tenho preciso prefiro esqueci qual onde ajuda falar atendente agora",
    digits="dois duas três quatro meia sete oito nove dez vinte trinta quarenta cinquenta",
    dates=MONTHS,
    units="reais anos dias vezes pessoas",
    askers="atendente assistente",
    repliers="usuário utilizador",
)
