-- Bids with a label that is looked up in a database.
CREATE TABLE labels (
  code BIGINT,
  label STRING,
  PRIMARY KEY (code) NOT ENFORCED
) WITH ('connector' = 'jdbc', 'url' = '${database}', 'table-name' = 'labels');

WITH arrivals AS (
  SELECT *, PROCTIME() AS arrived_at
  FROM bids
)
SELECT auction, bidder, price, placed_at, label
FROM arrivals
JOIN labels FOR SYSTEM_TIME AS OF arrived_at ON auction % 1000 = code;
