-- One manager's best brands in November 1998, among customers from outside the store's zip code.
SELECT i_brand_id AS brand_id, i_brand AS brand, i_manufact_id, i_manufact, SUM(ss_ext_sales_price) AS sales
FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk AND d_year = 1998 AND d_moy = 11
JOIN item ON i_item_sk = ss_item_sk AND i_manager_id = 8
JOIN customer ON c_customer_sk = ss_customer_sk
JOIN customer_address ON ca_address_sk = c_current_addr_sk
JOIN store ON s_store_sk = ss_store_sk
WHERE SUBSTRING(ca_zip FROM 1 FOR 5) <> SUBSTRING(s_zip FROM 1 FOR 5)
GROUP BY i_brand_id, i_brand, i_manufact_id, i_manufact
ORDER BY sales DESC, brand, brand_id, i_manufact_id, i_manufact
LIMIT 100;
