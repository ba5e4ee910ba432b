-- The table of _scores.yaml, on Flink's own connector and format.
CREATE TABLE scores (
  id BIGINT,
  name STRING,
  score BIGINT,
  game STRING,
  `session` STRING
) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${data}/scores.json');
