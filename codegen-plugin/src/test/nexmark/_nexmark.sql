-- The tables of _nexmark.yaml, on Flink's own connector and format.
CREATE TABLE persons (
  id BIGINT,
  name STRING,
  email STRING,
  credit_card STRING,
  city STRING,
  state STRING,
  joined_at TIMESTAMP(3),
  extra STRING,
  WATERMARK FOR joined_at AS joined_at - INTERVAL '4' SECOND
) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${data}/persons.json');

CREATE TABLE auctions (
  id BIGINT,
  item STRING,
  description STRING,
  initial_bid BIGINT,
  reserve BIGINT,
  opened_at TIMESTAMP(3),
  closes_at TIMESTAMP(3),
  seller BIGINT,
  category BIGINT,
  extra STRING,
  WATERMARK FOR opened_at AS opened_at - INTERVAL '4' SECOND
) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${data}/auctions.json');

CREATE TABLE bids (
  auction BIGINT,
  bidder BIGINT,
  price BIGINT,
  channel STRING,
  url STRING,
  placed_at TIMESTAMP(3),
  extra STRING,
  WATERMARK FOR placed_at AS placed_at - INTERVAL '4' SECOND
) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${data}/bids.json');
