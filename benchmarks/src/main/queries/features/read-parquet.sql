-- Every bid, read from Parquet.
SET 'execution.runtime-mode' = 'batch';

CREATE TABLE archive (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, placed_at TIMESTAMP(3), extra STRING
) WITH ('connector' = 'filesystem', 'format' = 'parquet', 'path' = '${archive}', 'parquet.utc-timezone' = 'true');

SELECT * FROM archive;
