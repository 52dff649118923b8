0 expectations
Output { table: {"d": double, "i": int, "b": byte, "s": short}, assignments: Assignments([(= id:d num:3.99), (= id:i (double_to_int id:d)), (= id:b (int_to_byte (+ id:i num:200))), (= id:s (int_to_short (+ (char_to_int char:'a') num:1))), (= id:b (double_to_byte (+ (byte_to_double id:b) id:d)))]) }
