// Package golangci makes cosym a module plugin of golangci-lint. Its settings are those of [analyzer.Settings].
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"cosym/analyzer"
)

func init() {
	register.Plugin("cosym", func(raw any) (register.LinterPlugin, error) {
		settings, err := register.DecodeSettings[analyzer.Settings](raw)
		return plugin{settings}, err
	})
}

type plugin struct{ settings analyzer.Settings }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzer.New(p.settings)}, nil
}

// GetLoadMode asks for little, since cosym loads the types itself.
func (plugin) GetLoadMode() string { return register.LoadModeSyntax }
