{ Without the directive, this program is correct. }
program Mixed;
{$specific}
var i: integer; r: real;
procedure take(x: real); begin end;
begin
  r := r * i;            { error: `*` mixes real and integer }
  r := i;                { error: must be real, not integer }
  r := i / 2;            { error: `/` divides reals }
  take(1);               { error: argument must be real, not integer }
  if r < 0 then r := 0.0 { error: `<` mixes real and integer }
end.
