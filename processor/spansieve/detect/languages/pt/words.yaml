# Portuguese is identified by the everyday words in words.txt. Labels that are spelled as in Spanish are in that folder.
writing: {}

labels:
  person: >-
    nome_{,do_,da_,de_}{passageiro,hospede,segurado,favorecido,utente,funcionario,aluno,motorista,conjuge,remetente}
    nome_{,do_,da_,de_}{responsavel,proprietario,contato,cliente,paciente,titular,destinatario,mae,pai}
    nome_{completo,proprio,social,no_cartao} {primeiro,ultimo}_nome sobrenome apelido
  role: passageiro hospede segurado favorecido utente funcionario aluno motorista conjuge
  party: remetente responsavel proprietario contato
  name: nome
  user_id: "{nome,nome_de,id_do}_{usuario,utilizador} meu_{usuário,login}"
  user: utilizador
  about_a_person: idade nacionalidade
  birth: nascimento data_nasc dt_nasc aniversário nasci nasceu nascido nascida nasc
  birth_year: ano_{de_nascimento,nascimento}
  phone: telefone telemóvel fone tlm telefone_fixo meu_zap
  card: cartão cartão_{de_credito,credito}
  account: "{numero,num,nr,no}_{,de_,da_}conta conta_{corrente,bancaria,poupanca} nib chave_pix"
  account_or_other: conta
  passport: passaporte
  driver_licence: cnh carta_de_condução carteira_de_motorista habilitação
  id_number: >-
    {numero,num,nr,no}_{,de_}utente cpf cpf_cnpj meu_rg niss identidade contribuinte cartão_{de,do}_cidadão
    cartão_{sus,do_sus} título_de_eleitor prontuário segurança_social
  id_or_other: rg pis
  address: "{endereço,morada}_{,de_}{entrega,cobranca,faturacao,residencial} endereço morada"
  street: rua logradouro
  postcode: cep
  password: senha palavra_passe senha_{atual,de_acesso}
  key: chave_{api,de_api,secreta,privada}
  pin: código_de_{segurança,verificação,acesso}
  religion: religião
  criminal_record: antecedentes_criminais
  thing: produto loja cidade servico ferramenta
  choice: bairro origem situacao moeda concelho
  business_word: encomenda fatura rastreio rastreamento protocolo boleto cnpj transacao
  quantity: valor preco

hints:
  phone: telefone
  phone_verb: ligue ligar me_liga liga_para meu_número novo_número para_contato
  card: cartão
  account_or_other: conta agência
  birth: aniversário

patterns:
  written_date: |-
    [0-3]?\d[º°]?(?: de |[ /-])(?:(?i:{MONTHS})(?:(?: de |,? |[/-]){YEAR}|(?![a-z]))|(?i:jan|fev|mar|abr|mai|jun|jul|ago
    |set|out|nov|dez)\.?(?: de |,? |[/-]){YEAR})
  stand_in: '(?i:(?:sua|minha)[_ -]?(?:senha|chave))'
questions:
  NAME: >-
    nome_do_titular nome_do_paciente nome_do_passageiro nome_do_cliente nome_do_destinatário nome_do_mãe nome_da_titular
    nome_da_paciente nome_da_passageiro nome_da_cliente nome_da_destinatário nome_da_mãe seu_nome teu_nome nome_completo
    nome_e sobrenome como_se_chama como_você_se_chama com_quem nome_de_quem
  BIRTH: data_de_nascimento ano_de_nascimento você_nasceu quando_nasceu aniversário
  PHONE: telefone telemóvel número_de_contato número_para_contato
  ACCOUNT: número_da_conta número_da_sua_conta conta_bancária conta_corrente agência_e_conta chave_pix
  CARD: número_do_cartão número_do_seu_cartão dígitos_do_cartão dígitos_do_seu_cartão
  PIN: código_de_verificação código_de_segurança código_de_acesso
  PASSWORD: senha palavra-passe
  SECURITY_ANSWER: pergunta_de_segurança pergunta_secreta
  PASSPORT: passaporte
  LICENCE: cnh carta_de_condução carteira_de_motorista
  ID_NUMBER: cpf seu_rg identidade contribuinte cartão_de_cidadão número_de_utente número_do_documento
  ADDRESS: endereço endereco morada onde_você_mora onde_mora
  POSTCODE: cep
  USER_ID: nome_de_usuário nome_de_utilizador seu_usuário seu_login
  OTHER: encomenda fatura rastreio protocolo nota_fiscal quanto quantos quantas endereço_de_e-mail endereço_ip

words:
  MONTHS: janeiro fevereiro março marco abril maio junho julho agosto setembro outubro novembro dezembro
  key_fillers: do da contato responsavel
  links: é eh foi
  adverbs: para agora nova atual
  whose: do da
  owners: meu minha seu sua
  states: >-
    incorreta correta errada certa segura fraca forte nova antiga curta longa esta essa outra secreta diferente igual
    simples
  nothing: nenhum nenhuma desconhecido obrigatório obrigatória incorreta
  in_messages: deve senha incorreta
  impersonal: preco descricao quantidade
  organisations: serviço equipe equipa usuário nome olá obrigado obrigada não ltda
  name_particles: do das
  units: reais contos
  version: versão
  other_dates: festa presente encomenda
  dot: ponto
  # Questions and replies
  requests: informe informar digite diga envie preciso poderia
  again: novamente de_novo outra_vez não_confere incorreto incorreta
  mine: meu minha
  fillers: é sou meu minha chamo chamo-me nome olá oi obrigado obrigada senhor senhora
  introductions: é sou chamo chamo-me senhor senhora
  everyday: não nao sei lembro quero posso tenho preciso prefiro esqueci qual onde ajuda falar atendente agora
  said_numbers: dois duas três quatro meia sete oito nove dez vinte trinta quarenta cinquenta
  said_dates: janeiro fevereiro março marco abril maio junho julho agosto setembro outubro novembro dezembro
  reply_units: reais anos dias vezes pessoas
  askers: atendente assistente
  repliers: usuário utilizador
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: anônimo anónimo assistente atendente convidado desconhecido nome teste usuário utilizador
  titles: das do dona dos filho neto senhor senhora
  ordinary_names: branco coelho costa dias graça leite lima machado mata nascimento neves pinto ramos rocha vitória
