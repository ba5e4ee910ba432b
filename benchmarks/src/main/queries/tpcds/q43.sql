-- What each store in one time zone sold in 2000, by day of the week.
SELECT s_store_name, s_store_id,
       SUM(CASE WHEN d_day_name = 'Sunday' THEN ss_sales_price END) AS sunday_sales,
       SUM(CASE WHEN d_day_name = 'Monday' THEN ss_sales_price END) AS monday_sales,
       SUM(CASE WHEN d_day_name = 'Tuesday' THEN ss_sales_price END) AS tuesday_sales,
       SUM(CASE WHEN d_day_name = 'Wednesday' THEN ss_sales_price END) AS wednesday_sales,
       SUM(CASE WHEN d_day_name = 'Thursday' THEN ss_sales_price END) AS thursday_sales,
       SUM(CASE WHEN d_day_name = 'Friday' THEN ss_sales_price END) AS friday_sales,
       SUM(CASE WHEN d_day_name = 'Saturday' THEN ss_sales_price END) AS saturday_sales
FROM store_sales
JOIN date_dim ON d_date_sk = ss_sold_date_sk
JOIN store ON s_store_sk = ss_store_sk
WHERE d_year = 2000 AND s_gmt_offset = -5
GROUP BY s_store_name, s_store_id
ORDER BY s_store_name, s_store_id
LIMIT 100;
