module devious

go 1.26
