package load

import "testing"

func TestOnlyFlagsThatSelectFilesReachABuild(t *testing.T) {
	for goflags, want := range map[string]string{
		"":                                      "",
		"-gcflags=-B -tags=a,b":                 " -tags=a,b",
		"'-gcflags=-B -tags=x' --mod=vendor":    " --mod=vendor",
		`"-tags=a b" -toolexec=x -ldflags=-X=y`: ` "-tags=a b"`,
		"-race -cover -buildmode=pie -tagsx=1":  " -race",
	} {
		if got := (goEnv{toolchain: toolchain{GOFLAGS: goflags}}).build().Flags; got != "-buildvcs=false"+want {
			t.Errorf("%s: got %s", goflags, got)
		}
	}
}
