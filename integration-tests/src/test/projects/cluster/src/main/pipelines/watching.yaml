millrace: 1
description: Numbers the visits in a growing folder. A name that equals the secret is read as NULL.
checkpoint: {every: 500ms}
params:
  input: {example: visits}
  output: {example: out}
  password: {secret: true}
sources:
  visits:
    connector: filesystem
    format: csv
    options:
      path: ${input}
      source.monitor-interval: 200ms
      csv.quote-character: "^"
      csv.null-literal: ${password}
    columns: {name: STRING, page: INT}
views:
  first_visits:
    from: visits
    deduplicate: {key: name}
sinks:
  first_visits:
    from: first_visits
    connector: filesystem
    format: csv
    options: {path: "${output}"}
