package summary

import (
	"reflect"
	"testing"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// A field that the coder leaves out would be zero in a stored summary.
func TestCoderKnowsEveryField(t *testing.T) {
	for typ, fields := range map[reflect.Type]int{
		reflect.TypeFor[entry](): 8, reflect.TypeFor[exec.Summary](): 10, reflect.TypeFor[exec.Unknowns](): 6,
		reflect.TypeFor[exec.Return](): 4, reflect.TypeFor[exec.Ending](): 6, reflect.TypeFor[exec.Open](): 8,
		reflect.TypeFor[exec.Visit](): 2, reflect.TypeFor[exec.Frame](): 2, reflect.TypeFor[exec.Choice](): 2,
		reflect.TypeFor[heap.Step](): 8, reflect.TypeFor[heap.Source](): 4, reflect.TypeFor[heap.Havoc](): 8,
		reflect.TypeFor[heap.Meaning](): 3, reflect.TypeFor[heap.Names](): 2, reflect.TypeFor[heap.Name](): 2,
		reflect.TypeFor[smt.Link](): 3, reflect.TypeFor[term.Range](): 3, reflect.TypeFor[term.Symbol](): 5,
	} {
		if typ.NumField() != fields {
			t.Errorf("%s has %d fields, and stored.go codes it as if it had %d", typ, typ.NumField(), fields)
		}
	}
}
