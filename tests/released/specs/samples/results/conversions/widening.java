5 expectations
Output { table: {"b": byte, "c": char, "i": int, "l": long, "f": float, "d": double}, assignments: Assignments([(= id:b (int_to_byte num:100)), (= id:c char:'a'), (= id:i (+ (byte_to_int id:b) (char_to_int id:c))), (= id:l (* (int_to_long id:i) num:2L)), (= id:f (long_to_float id:l)), (= id:d (+ (float_to_double (/ id:f (int_to_float num:2))) num:0.5))]) }
