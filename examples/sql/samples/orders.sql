-- Keywords in any case, and as names.
select first, last from people order by last desc nulls last; -- expect: Query.columns = `["first", "last"]`
SELECT left.end FROM order left LEFT JOIN group ON on = 1;    -- expect: Query.columns = `["end"]`
Select distinct From limit Limit 1;                           -- expect: Query.columns = `["distinct"]`

SELECT c.name, Count(*) "the ""orders""", sum(price) / 100    -- expect: heading of "c.name" = name
FROM customers AS c JOIN orders USING (id)
WHERE price BETWEEN 1 AND (SELECT avg(price) FROM offers) /* it's allowed there */
GROUP BY c.name HAVING count(*) > 1;

-- expect: result columns = `["name", "the \"orders\"", "sum(price) / 100"]`
-- expect: result tables = `["people", "order", "group", "limit", "customers", "orders", "offers"]`
