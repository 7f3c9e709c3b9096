package inits

import (
	"regexp"

	"cosym/internal/lang/golang/load"
)

// leavesAssembly matches what may pass control to the system or to other code, raw bytes and other files of macros included.
var leavesAssembly = regexp.MustCompile(`(?m)\b(SYSCALL|SYSENTER|INT|SVC|ECALL|CALL|BL|BLR|BYTE|WORD|LONG|QUAD)\b|\b(JMP|B)\s+[^\s]*[(*]|#include\s+"(?:[^t]|t[^e])`)

// onlyComputes reports whether a package's assembly has a function in a file that calls nothing, as one that asks for the processor's features does.
func onlyComputes(pkg *load.Package, name string) bool {
	definition := regexp.MustCompile(`(?m)^TEXT\s+·` + regexp.QuoteMeta(name) + `\(SB\)`)
	// An old assembler needed XGETBV spelled as bytes.
	harmless := regexp.MustCompile(`(?i)//.*|BYTE \$0x0f; *BYTE \$0x01; *BYTE \$0xd0`)
	for _, path := range pkg.AsmFiles {
		source, err := pkg.ReadFile(path)
		source = harmless.ReplaceAll(source, nil)
		if err == nil && definition.Match(source) {
			return !leavesAssembly.Match(source)
		}
	}
	return false
}
