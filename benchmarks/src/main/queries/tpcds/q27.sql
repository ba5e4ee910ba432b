-- The average sale in 2002 to single men with a college education: by item and state, by item, and overall.
SELECT i_item_id, s_state, GROUPING(s_state) AS all_states,
       AVG(CAST(ss_quantity AS DOUBLE)) AS quantity,
       AVG(ss_list_price) AS list_price,
       AVG(ss_coupon_amt) AS coupon,
       AVG(ss_sales_price) AS sales_price
FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk
JOIN customer_demographics ON cd_demo_sk = ss_cdemo_sk
JOIN store ON s_store_sk = ss_store_sk
JOIN item ON i_item_sk = ss_item_sk
WHERE d_year = 2002
  AND s_state IN ('TN')
  AND cd_gender = 'M' AND cd_marital_status = 'S' AND cd_education_status = 'College'
GROUP BY ROLLUP (i_item_id, s_state)
ORDER BY i_item_id, s_state
LIMIT 100;
