millrace: 1
params:
  input: {example: orders.csv}
sources:
  orders:
    connector: filesystem
    format: csv
    options: {path: "${input}"}
    columns: {id: INT, product: STRING, quantity: INT, at: TIMESTAMP(3)}
    watermark: {on: at}
    checks: {positive: quantity > 0}
    on-error: reject
