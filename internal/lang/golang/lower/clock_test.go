package lower_test

import (
	"context"
	"testing"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/load/loadtest"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/models"
)

func TestAnInterruptedInitialiserRunsAgain(t *testing.T) {
	dir := loadtest.Write(t, "-- go.mod --\nmodule m\n-- a.go --\npackage m\nvar table = []int{1, 2}\n")
	source, err := load.Load(t.Context(), load.Options{Dir: dir, Models: models.Source})
	if err != nil {
		t.Fatal(err)
	}
	program := lower.New(source)
	ended, end := context.WithCancel(t.Context())
	end()
	release := program.StopWith(ended)
	if program.Starts(source.Targets[0]) {
		t.Error("it ran after the end")
	}
	release()
	if !program.Starts(source.Targets[0]) {
		t.Error("the interruption was remembered")
	}
}
