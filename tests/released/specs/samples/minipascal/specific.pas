program Mean;
{$specific}
var
  count, sum, next: integer;
  mean: real;
begin
  count := 0;
  sum := 0;
  repeat
    read(next);
    if next < 0 then break;
    count := count + 1;
    sum := sum + next
  until count = 100;
  if count > 0 then
  begin
    mean := real(sum) / real(count);
    writeln('about ', integer(mean + 0.5))
  end
end Mean.
