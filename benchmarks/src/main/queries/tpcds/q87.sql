-- How often in one year somebody bought in a store on a day without an order online or from the catalog.
WITH sale_days AS (SELECT d_date_sk, d_date FROM date_dim WHERE d_month_seq BETWEEN 1200 AND 1211)
SELECT COUNT(*) AS visits
FROM (
  SELECT c_last_name, c_first_name, d_date
  FROM store_sales
  JOIN sale_days ON d_date_sk = ss_sold_date_sk
  JOIN customer ON c_customer_sk = ss_customer_sk
  EXCEPT
  SELECT c_last_name, c_first_name, d_date
  FROM catalog_sales
  JOIN sale_days ON d_date_sk = cs_sold_date_sk
  JOIN customer ON c_customer_sk = cs_bill_customer_sk
  EXCEPT
  SELECT c_last_name, c_first_name, d_date
  FROM web_sales
  JOIN sale_days ON d_date_sk = ws_sold_date_sk
  JOIN customer ON c_customer_sk = ws_bill_customer_sk
) only_in_stores;
