[@@@warning "-a"]

(* Integers of any size, since int has 63 bits. A number has one form, so = compares. *)
module Whole = struct
  type t = { negative : bool; digits : int list } (* the least significant first *)

  let base = 1_000_000_000
  let cons d rest = if d = 0 && rest = [] then [] else d :: rest
  let split = function [] -> (0, []) | d :: rest -> (d, rest)

  (* a + k*b + carry, which must not be negative *)
  let rec combine a k b carry =
    if b = [] && carry = 0 then a
    else
      let (x, a), (y, b) = (split a, split b) in
      let sum = x + (k * y) + carry in
      let d = ((sum mod base) + base) mod base in
      cons d (combine a k b ((sum - d) / base))

  let smaller a b = (List.length a, List.rev a) < (List.length b, List.rev b)
  let make negative digits = { negative = negative && digits <> []; digits }
  let zero = make false []
  let one = make false [ 1 ]
  let neg a = make (not a.negative) a.digits

  let add a b =
    let a, b = if smaller a.digits b.digits then (b, a) else (a, b) in
    make a.negative (combine a.digits (if a.negative = b.negative then 1 else -1) b.digits 0)

  let sub a b = add a (neg b)
  let slt a b = (sub a b).negative

  let mul a b =
    make (a.negative <> b.negative) (List.fold_right (fun d high -> combine (cons 0 high) d b.digits 0) a.digits [])

  let rec divide a b =
    if b = zero then (zero, a)
    else if b.negative then let q, r = divide (neg a) (neg b) in (q, neg r)
    else if a.negative then let q, r = divide (sub (neg a) one) b in (sub (neg q) one, sub (sub b one) r)
    else if slt a b then (zero, a)
    else
      let q, r = divide a (add b b) in
      if slt r b then (add q q, r) else (add (add q q) one, sub r b)

  let floordiv a b = fst (divide a b)
  let floormod a b = snd (divide a b)

  let parse text =
    let negative = text <> "" && text.[0] = '-' in
    let digits = if negative then String.sub text 1 (String.length text - 1) else text in
    let push high c = if c < '0' || c > '9' then invalid_arg text else combine [] 10 high (Char.code c - 48) in
    if digits = "" then invalid_arg text else make negative (Seq.fold_left push [] (String.to_seq digits))

  let wrap a =
    let low = List.fold_right (fun d high -> Int64.(add (of_int d) (mul high (of_int base)))) a.digits 0L in
    if a.negative then Int64.neg low else low
end

let z = Whole.parse
let ( +! ), ( *! ), ( <! ) = Whole.(add, mul, slt)
let ( +% ), ( -% ), ( *% ) = Int64.(add, sub, mul)

(* A heap is a first-order function. A cell is a region, an address and a row. *)
type location = Var of string | Cell of string * int64 * int64 | Allocations
type value = Word of int64 | Whole of Whole.t
type heap = location -> value

let word = function Word w -> w | Whole n -> Whole.wrap n
let whole = function Whole n -> n | Word w -> z (Int64.to_string w)
let truth v = word v <> 0L
let of_truth b = Word (if b then 1L else 0L)
let write (tau : heap) x v : heap = fun y -> if y = x then v else tau y

(* The address of a column of the k-th object to be allocated after tau. Inputs lie below all these. *)
let fresh (tau : heap) k column = 0x4000_0001_0000_0000L +% Int64.shift_left (word (tau Allocations) +% k) 16 +% column

(* The program ends without failing. *)
exception Stop

(* It would call code that the input names. *)
exception Unmodelled of string
