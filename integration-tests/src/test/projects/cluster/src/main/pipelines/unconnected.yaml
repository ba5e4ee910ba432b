millrace: 1
description: Gives a secret to a database and a broker, at a port where there is neither.
checkpoint: none
params:
  port: {type: INT, example: 1}
  database: {default: shop}
  password: {secret: true}
sources:
  numbers:
    connector: datagen
    options: {rows-per-second: 1}
    columns: {n: INT}
sinks:
  database:
    from: numbers
    connector: jdbc
    options:
      url: jdbc:postgresql://127.0.0.1:${port}/${database}?sslpassword=${password}
      table-name: numbers
      username: shop
      password: ${password}
  broker:
    from: numbers
    connector: kafka
    format: json
    options:
      topic: numbers
      properties.bootstrap.servers: 127.0.0.1:${port}
      properties.security.protocol: SASL_PLAINTEXT
      properties.sasl.mechanism: PLAIN
      properties.sasl.jaas.config: >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="shop" password=${password|jaas};
