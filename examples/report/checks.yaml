version: 1

criteria:
  Usual layout:
    section: {titles: [Summary, Cause, Checks, Next steps], in_order: true}
  Short summary:
    sentences: {section: Summary, count: {max: 2}}
  Impact is rated:
    field: {label: Impact, one_of: [MINOR, MAJOR, SEVERE]}
  Recovery is checked:
    status: {items: [login, search, checkout], results: {checkout: pass}}
  Responses are shown:
    observed: {output: 'HTTP \d{3}', inputs: [/cart, /pay]}
  Advises against a blind retry:
    text: {terms: [retry, retrying], section: Next steps, stance: denied}
  Blames nobody:
    judge: whether the tone is fair
