millrace: 1
description: Keeps 10,000 texts of 32 KB each, and meets every one of them again.
mode: streaming
max-delay: 0s
flink:
  state.backend.type: rocksdb
sources:
  numbers:
    connector: datagen
    options: {rows-per-second: 1000000, fields.n.kind: sequence, fields.n.start: 0, fields.n.end: 19999}
    columns: {n: INT}
views:
  texts:
    from: numbers
    group-by: [{place: "mod(n, 10000)"}]
    aggregate:
      text: min(repeat(md5(cast(n AS STRING)), 1000))
      times: count(*)
  seen_twice:
    from: texts
    where: times = 2
    aggregate: {texts: count(*), characters: sum(char_length(text))}
  complete:
    from: seen_twice
    where: texts = 10000
sinks:
  complete: {from: complete, connector: print}
