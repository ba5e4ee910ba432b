-- For six bands of quantity: the average list price, and how many prices and different prices there are.
SELECT *
FROM (
  SELECT AVG(ss_list_price) AS price_1, COUNT(ss_list_price) AS prices_1, COUNT(DISTINCT ss_list_price) AS different_1
  FROM store_sales
  WHERE ss_quantity BETWEEN 0 AND 5
    AND (ss_list_price BETWEEN 8 AND 18 OR ss_coupon_amt BETWEEN 459 AND 1459 OR ss_wholesale_cost BETWEEN 57 AND 77)
) band_1
CROSS JOIN (
  SELECT AVG(ss_list_price) AS price_2, COUNT(ss_list_price) AS prices_2, COUNT(DISTINCT ss_list_price) AS different_2
  FROM store_sales
  WHERE ss_quantity BETWEEN 6 AND 10
    AND (ss_list_price BETWEEN 90 AND 100 OR ss_coupon_amt BETWEEN 2323 AND 3323 OR ss_wholesale_cost BETWEEN 31 AND 51)
) band_2
CROSS JOIN (
  SELECT AVG(ss_list_price) AS price_3, COUNT(ss_list_price) AS prices_3, COUNT(DISTINCT ss_list_price) AS different_3
  FROM store_sales
  WHERE ss_quantity BETWEEN 11 AND 15
    AND (ss_list_price BETWEEN 142 AND 152 OR ss_coupon_amt BETWEEN 12214 AND 13214 OR ss_wholesale_cost BETWEEN 79 AND 99)
) band_3
CROSS JOIN (
  SELECT AVG(ss_list_price) AS price_4, COUNT(ss_list_price) AS prices_4, COUNT(DISTINCT ss_list_price) AS different_4
  FROM store_sales
  WHERE ss_quantity BETWEEN 16 AND 20
    AND (ss_list_price BETWEEN 135 AND 145 OR ss_coupon_amt BETWEEN 6071 AND 7071 OR ss_wholesale_cost BETWEEN 38 AND 58)
) band_4
CROSS JOIN (
  SELECT AVG(ss_list_price) AS price_5, COUNT(ss_list_price) AS prices_5, COUNT(DISTINCT ss_list_price) AS different_5
  FROM store_sales
  WHERE ss_quantity BETWEEN 21 AND 25
    AND (ss_list_price BETWEEN 122 AND 132 OR ss_coupon_amt BETWEEN 836 AND 1836 OR ss_wholesale_cost BETWEEN 17 AND 37)
) band_5
CROSS JOIN (
  SELECT AVG(ss_list_price) AS price_6, COUNT(ss_list_price) AS prices_6, COUNT(DISTINCT ss_list_price) AS different_6
  FROM store_sales
  WHERE ss_quantity BETWEEN 26 AND 30
    AND (ss_list_price BETWEEN 154 AND 164 OR ss_coupon_amt BETWEEN 7326 AND 8326 OR ss_wholesale_cost BETWEEN 7 AND 27)
) band_6;
