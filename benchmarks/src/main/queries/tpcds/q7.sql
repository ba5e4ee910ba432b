-- Each item's average sale in 2000 to single men with a college education, under promotions that did not
-- use both mail and events. Flink would round the average of whole numbers down.
SELECT i_item_id,
       AVG(CAST(ss_quantity AS DOUBLE)) AS quantity,
       AVG(ss_list_price) AS list_price,
       AVG(ss_coupon_amt) AS coupon,
       AVG(ss_sales_price) AS sales_price
FROM store_sales, date_dim, customer_demographics, promotion, item
WHERE ss_sold_date_sk = d_date_sk AND d_year = 2000
  AND ss_cdemo_sk = cd_demo_sk
  AND cd_gender = 'M' AND cd_marital_status = 'S' AND cd_education_status = 'College'
  AND ss_promo_sk = p_promo_sk AND (p_channel_email = 'N' OR p_channel_event = 'N')
  AND ss_item_sk = i_item_sk
GROUP BY i_item_id
ORDER BY i_item_id
LIMIT 100;
