millrace: 1

params:
  input: {type: STRING, example: payments.csv}

sources:
  payments:
    connector: filesystem
    format: csv
    options:
      path: ${input}
    columns:
      payer: STRING
      cents: BIGINT
