module lib

go 1.26
