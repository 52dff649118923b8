{ One declaration of every kind. }
program Shapes;
const
  rows = 3;
  cells = rows * 4;
  half = 1 / 2;
type
  colour = (red, green, blue);
  grid = array[1..rows, 'a'..'d'] of real;
  list = ^node;
  node = record tint: colour; next: list end;
var
  board: grid;
  head: list;

function count(from: list; tint: colour): integer;
var total: 0..cells;

  procedure step(var at: list);
  begin
    if at^.tint = tint then total := total + 1;
    at := at^.next
  end step;

begin
  total := 0;
  while from <> nil do step(from);
  count := total
end count;

begin
  new(head);
  head^.tint := green;
  head^.next := nil;
  board[1, 'a'] := count(head, green) * half
end Shapes.
