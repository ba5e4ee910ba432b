-- What customers paid for the goods that they kept, out of purchases with a return for one reason.
SELECT ss_customer_sk, SUM(kept) AS paid
FROM (
  SELECT ss_customer_sk, (ss_quantity - COALESCE(sr_return_quantity, 0)) * ss_sales_price AS kept
  FROM store_sales
  LEFT JOIN store_returns ON sr_item_sk = ss_item_sk AND sr_ticket_number = ss_ticket_number
  JOIN reason ON r_reason_sk = sr_reason_sk
  WHERE r_reason_desc = 'reason 28'
) purchases
GROUP BY ss_customer_sk
ORDER BY paid, ss_customer_sk
LIMIT 100;
