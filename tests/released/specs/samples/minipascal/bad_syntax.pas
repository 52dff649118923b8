{ Checking goes on after a syntax error. }
program Recover;
var
  a: array[1..] of char;   { expect: error `"]"` }
  i: integer;
begin
  i := := 1;               { expect: error `":="` }
  a[1] := 'x';
  while i < 10 begin       { expect: error `"begin"` }
    i := true;             { expect: error "must be integer, not boolean" }
    break
  end;
  i := 2.5                 { expect: error "must be integer, not real" }
end.
