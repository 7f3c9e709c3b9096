
(* The initial heap: what the command line gives, then the static objects, and zeros elsewhere. *)
module Locations = Map.Make (struct type t = location let compare = compare end)

let cut text at = (String.sub text 0 at, String.sub text (at + 1) (String.length text - at - 1))

let entry text =
  let left, right = cut text (String.rindex text '=') in
  (left, Whole (z (match right with "null" | "false" -> "0" | "true" -> "1" | number -> number)))

let location text =
  if List.mem text inputs then Var text
  else
    let place, region = cut text (String.index text '.') in
    if not (List.mem region regions) then prerr_endline ("nothing reads " ^ text);
    if String.contains place '[' then Scanf.sscanf place "%Ld[%Ld]%!" (fun column row -> Cell (region, column, row))
    else Cell (region, Int64.of_string place, 0L)

let initial arguments : heap =
  let add locate known text = let left, v = entry text in Locations.add (locate left) v known in
  let add_static known (region, column, rows) =
    List.fold_left (add (fun row -> Cell (region, column, Int64.of_string row))) known (String.split_on_char ' ' rows) in
  let add_argument known text = try add location known text with _ -> prerr_endline ("not an input: " ^ text); exit 125 in
  let known = List.fold_left add_argument (List.fold_left add_static Locations.empty statics) arguments in
  fun x -> Option.value (Locations.find_opt x known) ~default:(Word 0L)

let () =
  try ignore (main (initial (List.tl (Array.to_list Sys.argv))) Allocations) with
  | Stop -> ()
  | Unmodelled what -> prerr_endline ("cannot run: " ^ what); exit 125
