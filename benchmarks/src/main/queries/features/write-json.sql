-- Every bid, written as JSON.
SET 'execution.runtime-mode' = 'batch';

CREATE TABLE archive (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, placed_at TIMESTAMP(3), extra STRING
) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${archive}');

INSERT INTO archive SELECT * FROM bids;
