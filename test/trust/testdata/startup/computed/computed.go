package computed

import (
	"regexp"
	"strings"
)

var languages = []string{"go", "c++", "(other"}

var known = regexp.MustCompile(strings.Join(languages, "|")) // want bug
