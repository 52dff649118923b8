{ The four kinds of static check. Each marked line has one error. }
program Checks;
type
  point = record x, y: real; x: char end;   { expect: error "field `x` is declared twice" }
var
  a: array[1..10] of integer;
  r: real;
  i: integer;
  twin: char;
  twin: boolean;                            { expect: error "`twin` is declared twice" }

procedure show(n: integer);
begin
  break                                     { expect: error "not inside a loop" }
end shown;                                  { expect: error "this ends `show`, not `shown`" }

begin
  a[r] := 1;                                { expect: error "index must be integer, not real" }
  show('x');                                { expect: error "argument must be integer, not char" }
  case i of
    1, 2: show(i);
    2: show(0)                              { expect: error "label is used twice" }
  end;
  i := (lost + 1) * a[lost];                { expect: error "`lost` is not declared" }
  twin := 'x'
end Checks.
