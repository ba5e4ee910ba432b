-- What the brands of one manufacturer sold in each year's November.
SELECT d.d_year, i.i_brand_id AS brand_id, i.i_brand AS brand, SUM(s.ss_ext_sales_price) AS sales
FROM store_sales s
JOIN item i ON s.ss_item_sk = i.i_item_sk
JOIN date_dim d ON s.ss_sold_date_sk = d.d_date_sk
WHERE i.i_manufact_id = 128 AND d.d_moy = 11
GROUP BY d.d_year, i.i_brand_id, i.i_brand
ORDER BY d.d_year, sales DESC, brand_id, brand
LIMIT 100;
