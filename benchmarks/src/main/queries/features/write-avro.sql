-- Every bid, written as Avro.
SET 'execution.runtime-mode' = 'batch';

CREATE TABLE archive (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, placed_at TIMESTAMP(3), extra STRING
) WITH ('connector' = 'filesystem', 'format' = 'avro', 'path' = '${archive}');

INSERT INTO archive SELECT * FROM bids;
