millrace: 1
description: A shop's revenue by category, for each minute and in total.

params:
  brokers: {default: "localhost:9092"}
  kafka-protocol: {default: SASL_SSL}
  kafka-password: {secret: true}
  orders-topic: {default: orders}
  rejects-topic: {default: rejects}
  database: {default: "jdbc:postgresql://localhost/shop"}
  database-password: {secret: true}
  lake: {example: "file:///data/lake", description: The folder for Parquet files.}

sources:
  orders:
    connector: kafka
    format: json
    options:
      <<: &kafka
        properties.bootstrap.servers: ${brokers}
        properties.security.protocol: ${kafka-protocol}
        properties.sasl.mechanism: PLAIN
        properties.sasl.jaas.config: >-
          org.apache.kafka.common.security.plain.PlainLoginModule required
          username="shop" password=${kafka-password|jaas};
      topic: ${orders-topic}
    columns: {id: BIGINT, product: INT, quantity: INT, at: TIMESTAMP(3)}
    watermark: {on: at, delay: 5s, idle: 10 min}
    checks:
      positive: quantity > 0
    on-error: reject

  products:
    connector: jdbc
    options:
      <<: &database
        url: ${database}
        username: shop
        password: ${database-password}
      table-name: products
      lookup.cache: PARTIAL
      lookup.partial-cache.expire-after-write: 10s
    columns: {id: INT, category: STRING, price: "DECIMAL(10, 2)"}
    primary-key: [id]

views:
  sales:
    from: orders
    join: {with: products, type: left, as-of: now, on: product = products.id}
    select: [orders.id, product, at, category, amount: price * quantity]
    checks:
      known_product: category IS NOT NULL
    on-error: reject

  minutes:
    from: sales
    window: {size: 1 min}
    group-by: [category]
    aggregate: {orders: count(*), revenue: sum(amount)}
    late: reject

  totals:
    from: sales
    group-by: [category]
    aggregate: {orders: count(*), revenue: sum(amount)}

sinks:
  minutes:
    from: minutes
    connector: filesystem
    format: parquet
    options: {path: "${lake}/minutes"}

  totals:
    from: totals
    connector: jdbc
    options: {<<: *database, table-name: totals}

  rejects:
    from: rejects
    connector: kafka
    format: json
    options: {<<: *kafka, topic: "${rejects-topic}"}
