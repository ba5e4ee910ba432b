# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: One generated source, read once, grouped two ways into two sinks by one job.
checkpoint: none

sources:
  scores:
    connector: datagen
    options:
      fields.name.length: 2
      fields.score.min: 0
      fields.score.max: 100
    columns:
      name: STRING
      score: BIGINT

views:
  total_scores:
    from: scores
    group-by:
      - name: upper(name)
    aggregate:
      score: sum(score)
  best_scores:
    from: scores
    group-by:
      - name: lower(name)
    aggregate:
      score: max(score)

sinks:
  totals: {from: total_scores, connector: blackhole}
  best: {from: best_scores, connector: blackhole}
