// Package faults breaks what cosym relies on, and gives it code that would do harm. It must neither lie, nor hang, nor leave anything behind.
package faults
