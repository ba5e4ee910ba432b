millrace: 1
mode: streaming
params:
  database: {default: "jdbc:postgresql://127.0.0.1/shop"}
sources:
  numbers:
    connector: datagen
    options: {number-of-rows: 1}
    columns: {n: INT}
sinks:
  out: {from: numbers, connector: print}
environments:
  production:
    sinks:
      out:
        connector: kafka
        format: json
        options: {topic: numbers, properties.bootstrap.servers: "127.0.0.1:9092"}
  archive:
    sinks:
      out:
        connector: jdbc
        options: {url: "${database}", table-name: numbers}
