millrace: 1
mode: streaming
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
