program Sort;
const size = 10;
type
  index = 1..size;
  vector = array[index] of integer;
var
  numbers: vector;
  i: index;

procedure quicksort(var a: vector; low, high: integer);
var pivot, i, last: integer;

  procedure swap(i, j: index);
  var held: integer;
  begin
    held := a[i]; a[i] := a[j]; a[j] := held
  end swap;

begin
  if low < high then
  begin
    pivot := a[high];
    last := low;
    for i := low to high - 1 do
    begin
      if a[i] >= pivot then continue;
      swap(i, last);
      last := last + 1
    end;
    swap(last, high);
    quicksort(a, low, last - 1);
    quicksort(a, last + 1, high)
  end
end quicksort;

begin
  for i := 1 to size do read(numbers[i]);
  quicksort(numbers, 1, size);
  for i := 1 to size do
    case i mod 5 of
      0: writeln(numbers[i]);
      1, 2, 3, 4: write(numbers[i], ', ')
    end
end Sort.
