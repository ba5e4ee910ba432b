# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: Order lines typed into a socket, with a running total per buyer and product.
max-delay: 0s

params:
  port: {type: INT, default: 9898}

sources:
  order_lines:
    connector: socket
    format: csv
    options:
      hostname: 127.0.0.1
      port: ${port}
      csv.field-delimiter: whitespace
    columns:
      user: STRING
      product: STRING
      price: DOUBLE
      quantity: DOUBLE

views:
  orders:
    from: order_lines
    select:
      - user
      - product
      - amount: price * quantity
  totals:
    from: orders
    group-by: [user, product]
    aggregate:
      amount: sum(amount)

sinks:
  every_order: {from: orders, connector: print}
  running_totals: {from: totals, connector: print}
