# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: A small CSV of sales, totalled by region on the screen and by product in a file.

params:
  input: {type: STRING, default: data/sales.csv}
  output: {type: STRING, default: target/sales-by-product}

sources:
  sales:
    connector: filesystem
    format: csv
    options:
      path: ${input}
    columns:
      sold_on: DATE
      region: STRING
      product: STRING
      quantity: INT
      price: DECIMAL(8, 2)

views:
  region_totals:
    from: sales
    group-by: [region]
    aggregate:
      orders: count(*)
      revenue: sum(quantity * price)
    order-by: [revenue DESC]
  product_totals:
    from: sales
    group-by: [product]
    aggregate:
      units: sum(quantity)
      revenue: sum(quantity * price)

sinks:
  by_region: {from: region_totals, connector: print}
  by_product:
    from: product_totals
    connector: filesystem
    format: csv
    options:
      path: ${output}
    if-exists: replace
