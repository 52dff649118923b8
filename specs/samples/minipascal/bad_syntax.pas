{ Checking goes on after a syntax error. }
program Recover;
var
  a: array[1..] of char;   { error: "]" }
  i: integer;
begin
  i := := 1;               { error: ":=" }
  a[1] := 'x';
  while i < 10 begin       { error: "begin" }
    i := true;             { error: must be integer, not boolean }
    break
  end;
  i := 2.5                 { error: must be integer, not real }
end.
