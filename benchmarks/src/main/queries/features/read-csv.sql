-- Every bid, read from CSV.
SET 'execution.runtime-mode' = 'batch';

CREATE TABLE archive (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, placed_at TIMESTAMP(3), extra STRING
) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${archive}');

SELECT * FROM archive;
