-- Customers who returned over a fifth more in 2000 than the average at their store in Tennessee.
WITH returned AS (
  SELECT sr_customer_sk AS customer_key, sr_store_sk AS store_key, SUM(sr_return_amt) AS total
  FROM store_returns
  JOIN date_dim ON sr_returned_date_sk = d_date_sk
  WHERE d_year = 2000
  GROUP BY sr_customer_sk, sr_store_sk
)
SELECT c_customer_id
FROM returned mine
JOIN store ON s_store_sk = mine.store_key
JOIN customer ON c_customer_sk = mine.customer_key
WHERE s_state = 'TN'
  AND mine.total > (SELECT AVG(total) * 1.2 FROM returned others WHERE others.store_key = mine.store_key)
ORDER BY c_customer_id
LIMIT 100;
