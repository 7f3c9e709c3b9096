module invariants

go 1.26
