package golangci_test

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis/analysistest"

	_ "cosym/analyzer/golangci"
)

func TestThePluginTakesItsSettings(t *testing.T) {
	t.Setenv("COSYM_CACHE", t.TempDir())
	newPlugin, err := register.GetPlugin("cosym")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := newPlugin(map[string]bool{"strct": true}); err == nil {
		t.Error("a misspelt setting was accepted")
	}
	plugin, err := newPlugin(map[string]bool{"strict": true})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := plugin.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, analysistest.TestData(), analyzers[0], ".")
}
