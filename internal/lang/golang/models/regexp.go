package models

import (
	"regexp"
	"regexp/syntax"
)

// compileValid is MustCompile of a constant that the lowering has tried.
func compileValid(pattern string) *regexp.Regexp { return regexp.MustCompile(pattern) }

//cosym:contract cosym/models.compileValid
func compileValidContract(string) *regexp.Regexp {
	compiled := anyApart[*regexp.Regexp]()
	assume(compiled != nil)
	return fromPattern(compiled)
}

// isCompiled turns away a zero value that the program has made.
//
//cosym:promise (*regexp.Regexp): MatchString Match Find FindString FindSubmatch FindStringSubmatch FindSubmatchIndex FindStringSubmatchIndex
//cosym:promise (*regexp.Regexp): FindAll FindAllString FindAllIndex FindAllStringIndex FindAllSubmatch FindAllStringSubmatch
//cosym:promise (*regexp.Regexp): FindAllSubmatchIndex FindAllStringSubmatchIndex Split
//cosym:promise (*regexp.Regexp): ReplaceAll ReplaceAllString ReplaceAllLiteral ReplaceAllLiteralString
func isCompiled(re *regexp.Regexp) bool {
	program := programOf(re)
	return !known(program) && !mayBeZero(re) || program != nil
}

func programOf(re *regexp.Regexp) *syntax.Prog { return *inner[*syntax.Prog](re, "prog") }

// fromPattern says that a Regexp is no zero value, where the lowering knows its pattern.
func fromPattern(re *regexp.Regexp) *regexp.Regexp {
	if mayBeZero(re) && re != nil {
		assume(programOf(re) != nil)
	}
	return re
}

func locates(length int, at []int) {
	assume(at == nil && len(at) == 0 || len(at) == 2 && 0 <= at[0] && at[0] <= at[1] && at[1] <= length)
}

//cosym:promise (*regexp.Regexp).FindStringIndex
func locatesInString(re *regexp.Regexp, s string, at []int) bool {
	locates(len(s), at)
	return isCompiled(re)
}

//cosym:promise (*regexp.Regexp).FindIndex
func locatesInBytes(re *regexp.Regexp, b []byte, at []int) bool {
	locates(len(b), at)
	return isCompiled(re)
}

// findStringGroups is FindStringSubmatch where the lowering knows how many groups the pattern has.
func findStringGroups(re *regexp.Regexp, s string, groups int) []string {
	found := fromPattern(re).FindStringSubmatch(s)
	assume(found == nil && len(found) == 0 || found != nil && len(found) == groups+1)
	return found
}

func findGroups(re *regexp.Regexp, b []byte, groups int) [][]byte {
	found := fromPattern(re).FindSubmatch(b)
	assume(found == nil && len(found) == 0 || found != nil && len(found) == groups+1)
	return found
}
