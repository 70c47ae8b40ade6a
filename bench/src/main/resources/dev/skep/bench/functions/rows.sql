-- DuckDB's SQL. Every value comes from a hash of the row's number, so that each run has the same rows.
WITH vocabulary AS (
  SELECT string_split('harbour pier anchor cargo tide vessel crane dock ferry beacon north south quick late heavy '
    || 'empty order parcel invoice return Oslo Lisbon Gdansk Tromsø café storm signal rope keel mast sail', ' ') AS w
), seeds AS (
  SELECT range AS id, w, (hash(range) >> 1)::BIGINT AS a, (hash(hash(range)) >> 1)::BIGINT AS b
  FROM range($rows), vocabulary
), plain AS (
  SELECT id, a, b,
    (a % 1000)::INT AS grp,
    (b % 20)::INT AS small,
    CASE WHEN b % 50 > 0 THEN (a % 2000000 - 1000000)::INT END AS n,
    b % 1000000000000 AS big,
    (a % 100000000) / 997.0 + 0.5 AS x,
    (b % 2000001) / 1000000.0 - 1 AS unit,
    ((a % 10000000) * 0.01)::DECIMAL(15, 2) AS price,
    ((b % 100000 + 1) * 0.0001)::DECIMAL(9, 4) AS rate,
    ((b % 1000000000000)::DECIMAL(30, 0) * 1234567.000891)::DECIMAL(38, 6) AS wide,
    CASE WHEN a % 20 > 0 THEN b % 3 = 0 END AS flag,
    DATE '1995-01-01' + (a % 11000)::INT AS d,
    make_timestamp((800000000 + b % 950000000) * 1000000) AS ts,
    800000000 + a % 950000000 AS epoch,
    w[1 + a % 31] || ' ' || w[1 + b % 31] || (a // 31 % 1000) AS name,
    CASE WHEN a % 100 > 0 THEN concat_ws(' ', w[1 + a // 7 % 31], w[1 + b // 7 % 31], w[1 + a // 999 % 31],
      b % 10000, w[1 + b // 999 % 31], CASE WHEN b % 2 = 0 THEN w[1 + a // 99999 % 31] || ' by the quay' END)
    END AS line,
    w[1 + a % 20] || '.' || w[1 + b % 20] || (a % 997) || '@' || w[1 + b // 20 % 20] || '.example' AS email,
    [w[1 + a % 31], w[1 + b % 31], w[1 + a // 31 % 31]] AS tags,
    [a % 100, b % 100, a // 100 % 100, b // 100 % 100, a % 7, b % 7][:2 + a % 5]::INT[] AS nums
  FROM seeds
)
SELECT * EXCLUDE (a, b),
  '  ' || name || ' ' AS padded,
  big::VARCHAR AS digits,
  price::VARCHAR AS amount,
  d::VARCHAR AS d_text,
  ts::VARCHAR AS ts_text,
  strftime(ts, '%d/%b/%Y:%H:%M:%S') AS log_time,
  hex(name) AS hexed,
  base64(encode(name)) AS based,
  encode(name) AS bytes,
  'https://' || split_part(email, '@', 2) || '/items/' || big || '?page=' || small || '&ref=' || grp AS url,
  'id:' || id || ',page:' || small || ',ref:' || grp AS pairs,
  '{"id":' || id || ',"user":{"name":"' || name || '","email":"' || email || '"},"tags":["'
    || array_to_string(tags, '","') || '"],"price":' || price || ',"paid":' || (a % 2 = 0) || '}' AS doc,
  '<order><id>' || id || '</id><item>' || name || '</item><item>sail</item></order>' AS xml,
  MAP {'page': small, 'ref': grp} AS attributes,
  [{'k': small, 'v': name}, {'k': grp % 20, 'v': email}] AS items
FROM plain
