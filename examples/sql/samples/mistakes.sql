SELECT name FROM people WHERE COUNT(*) > 1;  -- expect: error "`COUNT` is an aggregate"
SELECT name, age FROM people
UNION SELECT name FROM pets;                 -- expect: error "has 2 columns, and this has 1"
