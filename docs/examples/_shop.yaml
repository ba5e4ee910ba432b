millrace: 1
description: The tables that the manual's examples share.

params:
  data: {default: docs/examples, description: The folder that holds the data files.}

sources:
  orders:
    connector: filesystem
    format: csv
    options: {path: "${data}/orders.csv"}
    columns: {id: INT, customer: INT, product: STRING, quantity: INT, at: TIMESTAMP(3)}
    watermark: {on: at}

  customers:
    connector: filesystem
    format: csv
    options: {path: "${data}/customers.csv"}
    columns: {id: INT, name: STRING, city: STRING}

  prices:
    connector: filesystem
    format: csv
    options: {path: "${data}/prices.csv"}
    columns: {product: STRING, price: "DECIMAL(6, 2)", since: TIMESTAMP(3)}
    primary-key: [product]
    watermark: {on: since}

  shipments:
    connector: filesystem
    format: csv
    options: {path: "${data}/shipments.csv"}
    columns: {order_id: INT, at: TIMESTAMP(3)}
    watermark: {on: at}

  baskets:
    connector: filesystem
    format: json
    options: {path: "${data}/baskets.json"}
    columns:
      id: INT
      items: ARRAY<ROW<product STRING, quantity INT>>
      tags: MAP<STRING, STRING>
