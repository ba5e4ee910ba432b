-- Every bid, written to files in a folder for each day and minute.
CREATE TABLE archive (
  auction BIGINT,
  bidder BIGINT,
  price BIGINT,
  placed_at TIMESTAMP(3),
  extra STRING,
  bid_day STRING,
  bid_minute STRING
) PARTITIONED BY (bid_day, bid_minute)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${archive}');

INSERT INTO archive
SELECT auction, bidder, price, placed_at, extra,
  DATE_FORMAT(placed_at, 'yyyy-MM-dd'),
  DATE_FORMAT(placed_at, 'HH:mm')
FROM bids;
