// Package report prints results, for people and for programs.
//
// A check is written as it goes by a Writer, as Text or JSON, and once it is over as SARIF or by package page.
// A View is what cosym explain shows, as text, Dot or HTML.
package report
