package blame

import (
	"regexp"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
)

// These rules go by a site and the way to it alone, so they need no run.

var (
	// signed matches a message that starts with the name of its package or function.
	signed = regexp.MustCompile(`^[\w./]+(\(\))?: \S+ \S`)
	// reproach matches the messages that tell a caller what it has done wrong, and confession those that own a fault.
	reproach = regexp.MustCompile(signed.String() + `|(?i)\b(must|invalid|illegal|cannot|can't|unable to|attempting to|redefined|already|` +
		`duplicate|more than|required|requires|not (allowed|supported|implemented)|unsupported|are (accepted|allowed))\b`)
	confession = regexp.MustCompile(`(?i)unreachable|impossible|internal|\bbug\b|happen|invariant|assert|unexpected|\bstate\b`)
)

// Refuses gives the precondition of an entry point whose caller is to blame whenever it comes to a panic of its own unit, or "".
// Some calls of it must return.
func Refuses(entry *check.Entry, site *ir.Site, afterLoop bool) (precondition string) {
	if site.Failure == ir.Explicit && (entry.Documents(ir.Explicit) || !entry.Rejects && speaksOfMisuse(entry.Func, site.Message, afterLoop)) {
		return unsaid
	}
	return ""
}

// speaksOfMisuse reports whether a function's panic tells the caller what it has done wrong. After the head of a loop,
// only that of a function which just registers or makes something does, or one that it signs with its own name.
func speaksOfMisuse(fn *ir.Func, message string, afterLoop bool) bool {
	reproaches := reproach.MatchString(message)
	registers := len(strings.Fields(message)) > 3 && !slices.ContainsFunc(fn.Results, isData)
	signer, _, _ := strings.Cut(message, ":")
	ownName := signed.MatchString(message) && strings.HasSuffix(fn.Name, "."+strings.TrimSuffix(signer, "()"))
	return (reproaches || registers) && !confession.MatchString(message) && (!afterLoop || ownName || registers && reproaches)
}

func isData(r *ir.Region) bool { return r.Role <= ir.Length }
