{ Without the directive, this program is correct. }
program Mixed;
{$specific}
var i: integer; r: real;
procedure take(x: real); begin end;
begin
  r := r * i;            { expect: error "`*` mixes real and integer" }
  r := i;                { expect: error "must be real, not integer" }
  r := i / 2;            { expect: error "`/` divides reals" }
  take(1);               { expect: error "argument must be real, not integer" }
  if r < 0 then r := 0.0 { expect: error "`<` mixes real and integer" }
end.
