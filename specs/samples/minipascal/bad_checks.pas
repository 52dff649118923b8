{ The four kinds of static check. Each marked line has one error. }
program Checks;
type
  point = record x, y: real; x: char end;   { error: field `x` is declared twice }
var
  a: array[1..10] of integer;
  r: real;
  i: integer;
  twin: char;
  twin: boolean;                            { error: `twin` is declared twice }

procedure show(n: integer);
begin
  break                                     { error: not inside a loop }
end shown;                                  { error: this ends `show`, not `shown` }

begin
  a[r] := 1;                                { error: index must be integer, not real }
  show('x');                                { error: argument must be integer, not char }
  case i of
    1, 2: show(i);
    2: show(0)                              { error: label is used twice }
  end;
  i := (lost + 1) * a[lost];                { error: `lost` is not declared }
  twin := 'x'
end Checks.
