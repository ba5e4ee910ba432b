millrace: 1
params:
  data: {type: STRING, description: The folder with scores.json., example: data}
sources:
  scores:
    connector: filesystem
    format: json
    options: {path: "${data}/scores.json"}
    columns: {id: BIGINT, name: STRING, score: BIGINT, game: STRING, session: STRING}
