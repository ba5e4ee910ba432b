-- The TPC-DS tables that the queries read, as the generator writes them. A query's script is this file and
-- then its own, with the folder of the data filled into each path.
SET 'execution.runtime-mode' = 'batch';

CREATE TABLE store_sales (
  ss_sold_date_sk BIGINT, ss_sold_time_sk BIGINT, ss_item_sk BIGINT, ss_customer_sk BIGINT,
  ss_cdemo_sk BIGINT, ss_hdemo_sk BIGINT, ss_addr_sk BIGINT, ss_store_sk BIGINT, ss_promo_sk BIGINT,
  ss_ticket_number BIGINT, ss_quantity INT, ss_wholesale_cost DECIMAL(7, 2), ss_list_price DECIMAL(7, 2),
  ss_sales_price DECIMAL(7, 2), ss_ext_discount_amt DECIMAL(7, 2), ss_ext_sales_price DECIMAL(7, 2),
  ss_ext_wholesale_cost DECIMAL(7, 2), ss_ext_list_price DECIMAL(7, 2), ss_ext_tax DECIMAL(7, 2),
  ss_coupon_amt DECIMAL(7, 2), ss_net_paid DECIMAL(7, 2), ss_net_paid_inc_tax DECIMAL(7, 2),
  ss_net_profit DECIMAL(7, 2)
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/store_sales.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE store_returns (
  sr_returned_date_sk BIGINT, sr_return_time_sk BIGINT, sr_item_sk BIGINT, sr_customer_sk BIGINT,
  sr_cdemo_sk BIGINT, sr_hdemo_sk BIGINT, sr_addr_sk BIGINT, sr_store_sk BIGINT, sr_reason_sk BIGINT,
  sr_ticket_number BIGINT, sr_return_quantity INT, sr_return_amt DECIMAL(7, 2), sr_return_tax DECIMAL(7, 2),
  sr_return_amt_inc_tax DECIMAL(7, 2), sr_fee DECIMAL(7, 2), sr_return_ship_cost DECIMAL(7, 2),
  sr_refunded_cash DECIMAL(7, 2), sr_reversed_charge DECIMAL(7, 2), sr_store_credit DECIMAL(7, 2),
  sr_net_loss DECIMAL(7, 2)
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/store_returns.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE catalog_sales (
  cs_sold_date_sk BIGINT, cs_sold_time_sk BIGINT, cs_ship_date_sk BIGINT, cs_bill_customer_sk BIGINT,
  cs_bill_cdemo_sk BIGINT, cs_bill_hdemo_sk BIGINT, cs_bill_addr_sk BIGINT, cs_ship_customer_sk BIGINT,
  cs_ship_cdemo_sk BIGINT, cs_ship_hdemo_sk BIGINT, cs_ship_addr_sk BIGINT, cs_call_center_sk BIGINT,
  cs_catalog_page_sk BIGINT, cs_ship_mode_sk BIGINT, cs_warehouse_sk BIGINT, cs_item_sk BIGINT,
  cs_promo_sk BIGINT, cs_order_number BIGINT, cs_quantity INT, cs_wholesale_cost DECIMAL(7, 2),
  cs_list_price DECIMAL(7, 2), cs_sales_price DECIMAL(7, 2), cs_ext_discount_amt DECIMAL(7, 2),
  cs_ext_sales_price DECIMAL(7, 2), cs_ext_wholesale_cost DECIMAL(7, 2), cs_ext_list_price DECIMAL(7, 2),
  cs_ext_tax DECIMAL(7, 2), cs_coupon_amt DECIMAL(7, 2), cs_ext_ship_cost DECIMAL(7, 2),
  cs_net_paid DECIMAL(7, 2), cs_net_paid_inc_tax DECIMAL(7, 2), cs_net_paid_inc_ship DECIMAL(7, 2),
  cs_net_paid_inc_ship_tax DECIMAL(7, 2), cs_net_profit DECIMAL(7, 2)
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/catalog_sales.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE web_sales (
  ws_sold_date_sk BIGINT, ws_sold_time_sk BIGINT, ws_ship_date_sk BIGINT, ws_item_sk BIGINT,
  ws_bill_customer_sk BIGINT, ws_bill_cdemo_sk BIGINT, ws_bill_hdemo_sk BIGINT, ws_bill_addr_sk BIGINT,
  ws_ship_customer_sk BIGINT, ws_ship_cdemo_sk BIGINT, ws_ship_hdemo_sk BIGINT, ws_ship_addr_sk BIGINT,
  ws_web_page_sk BIGINT, ws_web_site_sk BIGINT, ws_ship_mode_sk BIGINT, ws_warehouse_sk BIGINT,
  ws_promo_sk BIGINT, ws_order_number BIGINT, ws_quantity INT, ws_wholesale_cost DECIMAL(7, 2),
  ws_list_price DECIMAL(7, 2), ws_sales_price DECIMAL(7, 2), ws_ext_discount_amt DECIMAL(7, 2),
  ws_ext_sales_price DECIMAL(7, 2), ws_ext_wholesale_cost DECIMAL(7, 2), ws_ext_list_price DECIMAL(7, 2),
  ws_ext_tax DECIMAL(7, 2), ws_coupon_amt DECIMAL(7, 2), ws_ext_ship_cost DECIMAL(7, 2),
  ws_net_paid DECIMAL(7, 2), ws_net_paid_inc_tax DECIMAL(7, 2), ws_net_paid_inc_ship DECIMAL(7, 2),
  ws_net_paid_inc_ship_tax DECIMAL(7, 2), ws_net_profit DECIMAL(7, 2)
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/web_sales.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE customer (
  c_customer_sk BIGINT, c_customer_id STRING, c_current_cdemo_sk BIGINT, c_current_hdemo_sk BIGINT,
  c_current_addr_sk BIGINT, c_first_shipto_date_sk BIGINT, c_first_sales_date_sk BIGINT, c_salutation STRING,
  c_first_name STRING, c_last_name STRING, c_preferred_cust_flag STRING, c_birth_day INT, c_birth_month INT,
  c_birth_year INT, c_birth_country STRING, c_login STRING, c_email_address STRING,
  c_last_review_date_sk BIGINT
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/customer.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE customer_address (
  ca_address_sk BIGINT, ca_address_id STRING, ca_street_number STRING, ca_street_name STRING,
  ca_street_type STRING, ca_suite_number STRING, ca_city STRING, ca_county STRING, ca_state STRING,
  ca_zip STRING, ca_country STRING, ca_gmt_offset DECIMAL(5, 2), ca_location_type STRING
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/customer_address.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE customer_demographics (
  cd_demo_sk BIGINT, cd_gender STRING, cd_marital_status STRING, cd_education_status STRING,
  cd_purchase_estimate INT, cd_credit_rating STRING, cd_dep_count INT, cd_dep_employed_count INT,
  cd_dep_college_count INT
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/customer_demographics.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE date_dim (
  d_date_sk BIGINT, d_date_id STRING, d_date DATE, d_month_seq INT, d_week_seq INT, d_quarter_seq INT,
  d_year INT, d_dow INT, d_moy INT, d_dom INT, d_qoy INT, d_fy_year INT, d_fy_quarter_seq INT,
  d_fy_week_seq INT, d_day_name STRING, d_quarter_name STRING, d_holiday STRING, d_weekend STRING,
  d_following_holiday STRING, d_first_dom INT, d_last_dom INT, d_same_day_ly INT, d_same_day_lq INT,
  d_current_day STRING, d_current_week STRING, d_current_month STRING, d_current_quarter STRING,
  d_current_year STRING
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/date_dim.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE item (
  i_item_sk BIGINT, i_item_id STRING, i_rec_start_date DATE, i_rec_end_date DATE, i_item_desc STRING,
  i_current_price DECIMAL(7, 2), i_wholesale_cost DECIMAL(7, 2), i_brand_id INT, i_brand STRING,
  i_class_id INT, i_class STRING, i_category_id INT, i_category STRING, i_manufact_id INT, i_manufact STRING,
  i_size STRING, i_formulation STRING, i_color STRING, i_units STRING, i_container STRING, i_manager_id INT,
  i_product_name STRING
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/item.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE promotion (
  p_promo_sk BIGINT, p_promo_id STRING, p_start_date_sk BIGINT, p_end_date_sk BIGINT, p_item_sk BIGINT,
  p_cost DECIMAL(15, 2), p_response_targe INT, p_promo_name STRING, p_channel_dmail STRING,
  p_channel_email STRING, p_channel_catalog STRING, p_channel_tv STRING, p_channel_radio STRING,
  p_channel_press STRING, p_channel_event STRING, p_channel_demo STRING, p_channel_details STRING,
  p_purpose STRING, p_discount_active STRING
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/promotion.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE reason (
  r_reason_sk BIGINT, r_reason_id STRING, r_reason_desc STRING
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/reason.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);

CREATE TABLE store (
  s_store_sk BIGINT, s_store_id STRING, s_rec_start_date DATE, s_rec_end_date DATE, s_closed_date_sk BIGINT,
  s_store_name STRING, s_number_employees INT, s_floor_space INT, s_hours STRING, s_manager STRING,
  s_market_id INT, s_geography_class STRING, s_market_desc STRING, s_market_manager STRING, s_division_id INT,
  s_division_name STRING, s_company_id INT, s_company_name STRING, s_street_number STRING,
  s_street_name STRING, s_street_type STRING, s_suite_number STRING, s_city STRING, s_county STRING,
  s_state STRING, s_zip STRING, s_country STRING, s_gmt_offset DECIMAL(5, 2), s_tax_precentage DECIMAL(5, 2)
) WITH (
  'connector' = 'filesystem', 'path' = '${data}/store.dat',
  'format' = 'csv', 'csv.field-delimiter' = '|', 'csv.null-literal' = ''
);
