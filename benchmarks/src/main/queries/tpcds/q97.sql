-- The pairs of customer and item in one year that occur only in stores, only in the catalog, and in both.
WITH in_stores AS (
  SELECT DISTINCT ss_customer_sk AS customer_key, ss_item_sk AS item_key
  FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk
  WHERE d_month_seq BETWEEN 1200 AND 1211
), by_catalog AS (
  SELECT DISTINCT cs_bill_customer_sk AS customer_key, cs_item_sk AS item_key
  FROM catalog_sales JOIN date_dim ON d_date_sk = cs_sold_date_sk
  WHERE d_month_seq BETWEEN 1200 AND 1211
)
SELECT COUNT(*) FILTER (WHERE s.customer_key IS NOT NULL AND c.customer_key IS NULL) AS store_only,
       COUNT(*) FILTER (WHERE s.customer_key IS NULL AND c.customer_key IS NOT NULL) AS catalog_only,
       COUNT(*) FILTER (WHERE s.customer_key IS NOT NULL AND c.customer_key IS NOT NULL) AS in_both
FROM in_stores s
FULL OUTER JOIN by_catalog c ON s.customer_key = c.customer_key AND s.item_key = c.item_key;
