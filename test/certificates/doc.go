// Package certificates has cvc5, which shares no code with Z3, check what cosym check --certificates writes.
package certificates
