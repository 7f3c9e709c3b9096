package load

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestUntestedSettings(t *testing.T) {
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "go.mod")
		if err := os.WriteFile(path, []byte("go 1.26\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	crypto, all := []string{"crypto/md5"}, []string{"crypto/md5", "encoding/json", "fmt"}
	for _, c := range []struct {
		env  goEnv
		want []string
	}{
		{goEnv{toolchain: toolchain{GOFIPS140: "off", GODEBUG: "fips140=on", GOEXPERIMENT: "nodwarf5"}}, nil},
		{goEnv{GOMOD: file("// godebug fips140=only\n")}, nil},
		{goEnv{GOMOD: file("godebug fips140=only\n")}, crypto},
		{goEnv{GOWORK: file("godebug (\n\tfips140=only\n)\n")}, crypto},
		{goEnv{toolchain: toolchain{GODEBUG: "gctrace=1,fips140=only"}}, crypto},
		{goEnv{toolchain: toolchain{GOFIPS140: "latest"}}, crypto},
		{goEnv{toolchain: toolchain{GOEXPERIMENT: "jsonv2,boringcrypto"}}, all[:2]},
		{goEnv{toolchain: toolchain{GOEXPERIMENT: "arenas"}}, all},
		{goEnv{toolchain: toolchain{GOEXPERIMENT: "loopvar"}}, append(slices.Clip(all), "m")},
	} {
		p := &Program{settings: untestedSettings(c.env, nil), byPath: map[string]*Package{}}
		var got []string
		for _, path := range append(slices.Clip(all), "m") {
			p.byPath[path] = &Package{Standard: path != "m"}
			if p.Untested(path) != "" {
				got = append(got, path)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q, want %q", c.env, got, c.want)
		}
	}
}
