CREATE TABLE products (
  id       integer PRIMARY KEY,
  category text NOT NULL,
  price    numeric(10, 2) NOT NULL
);

CREATE TABLE totals (
  category text PRIMARY KEY,
  orders   bigint NOT NULL,
  revenue  numeric(38, 2)
);

INSERT INTO products VALUES
  (1, 'tea', 4.50), (2, 'tea', 12.00), (3, 'coffee', 8.90), (4, 'coffee', 15.25),
  (5, 'cups', 6.00), (6, 'pots', 34.99), (7, 'filters', 2.15), (8, 'biscuits', 3.40);
