
(* Bit-vectors of n bits, kept with zeros above them. A float is its encoding. *)
let low n x = Int64.(shift_right_logical (shift_left x (64 - n)) (64 - n))

module Word = struct
  open Int64

  let signed n x = shift_right (shift_left x (64 - n)) (64 - n)
  let ult _ a b = unsigned_compare a b < 0
  let slt n a b = signed n a < signed n b
  let mul _ = mul
  let udiv _ a b = if b = 0L then -1L else unsigned_div a b
  let urem _ a b = if b = 0L then a else unsigned_rem a b
  let sdiv n a b = if b <> 0L then div (signed n a) (signed n b) else if signed n a < 0L then 1L else -1L
  let srem n a b = if b = 0L then a else rem (signed n a) (signed n b)
  let bitand _ = logand
  let bitor _ = logor
  let bitxor _ = logxor
  let shl _ a b = if ult 64 b 64L then shift_left a (to_int b) else 0L
  let lshr _ a b = if ult 64 b 64L then shift_right_logical a (to_int b) else 0L
  let ashr n a b = shift_right (signed n a) (if ult 64 b 64L then to_int b else 63)
  let zext _ _ a = a
  let trunc = zext
  let sext n _ = signed n
  let integer n _ a = z (to_string (signed n a))

  let read n a = if n = 32 then Int32.float_of_bits (to_int32 a) else float_of_bits a
  let encode n x = if n = 32 then of_int32 (Int32.bits_of_float x) else bits_of_float x
  let feq n a b = read n a = read n b
  let flt n a b = read n a < read n b
  let fle n a b = read n a <= read n b
  let fadd n a b = encode n (read n a +. read n b)
  let fsub n a b = encode n (read n a -. read n b)
  let fmul n a b = encode n (read n a *. read n b)
  let fdiv n a b = encode n (read n a /. read n b)
  let fmuladd n a b c = encode n (Float.fma (read n a) (read n b) (read n c))
  let fsqrt n a = encode n (sqrt (read n a))
  let ffloor n a = encode n (floor (read n a))
  let fceil n a = encode n (ceil (read n a))
  let ftrunc n a = encode n (Float.trunc (read n a))
  let ftof n m a = encode m (read n a)
  let ftos n _ a = of_float (read n a)
  let ftou n _ a = if read n a < 0x1p63 then of_float (read n a) else add min_int (of_float (read n a -. 0x1p63))

  (* The bits that are dropped leave a trace in the last one, so that the value is rounded only once. *)
  let utof _ m a =
    let drop = if m = 32 && not (ult 64 a 0x20_0000_0000_0000L) then 11 else if a < 0L then 1 else 0 in
    let kept = shift_right_logical a drop in
    encode m (ldexp (to_float (if shift_left kept drop = a then kept else logor kept 1L)) drop)

  let stof n m a =
    if signed n a < 0L then encode m (-.read m (utof 64 m (neg (signed n a)))) else utof n m a
end
