-- The kinds of customer in three states who bought in a store in spring 2001, but not online or from the catalog.
CREATE TEMPORARY VIEW spring AS
SELECT d_date_sk FROM date_dim WHERE d_year = 2001 AND d_moy BETWEEN 4 AND 6;

SELECT cd_gender, cd_marital_status, cd_education_status, cd_purchase_estimate, cd_credit_rating,
       COUNT(*) AS customers
FROM customer c
JOIN customer_address ON ca_address_sk = c.c_current_addr_sk
JOIN customer_demographics ON cd_demo_sk = c.c_current_cdemo_sk
WHERE ca_state IN ('KY', 'GA', 'NM')
  AND EXISTS (
    SELECT 1 FROM store_sales JOIN spring ON d_date_sk = ss_sold_date_sk WHERE ss_customer_sk = c.c_customer_sk)
  AND NOT EXISTS (
    SELECT 1 FROM web_sales JOIN spring ON d_date_sk = ws_sold_date_sk WHERE ws_bill_customer_sk = c.c_customer_sk)
  AND NOT EXISTS (
    SELECT 1 FROM catalog_sales JOIN spring ON d_date_sk = cs_sold_date_sk WHERE cs_ship_customer_sk = c.c_customer_sk)
GROUP BY cd_gender, cd_marital_status, cd_education_status, cd_purchase_estimate, cd_credit_rating
ORDER BY 1, 2, 3, 4, 5
LIMIT 100;
