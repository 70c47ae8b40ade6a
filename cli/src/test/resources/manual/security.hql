CREATE DATABASE sales;
CREATE TABLE sales.orders (id INT);
CREATE TABLE payroll (login STRING, month INT, amount INT);
