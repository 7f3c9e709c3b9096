package other

import "strings"

func Value(line string) (string, error) { return strings.SplitN(line, "=", 2)[1], nil }

func Key(line string) string {
	key, _, _ := strings.Cut(line, "=")
	return key
}
