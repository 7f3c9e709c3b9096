package models

import (
	"bufio"
	"encoding/csv"
)

// readsRecord turns away a Reader that may hand out the same slice again.
//
//cosym:promise (*encoding/csv.Reader).Read
func readsRecord(r *csv.Reader, record []string) (bool, []string, error) {
	source := *inner[*bufio.Reader](r, "r")
	if assume(!isAsMade(r, source) || source != nil); r.ReuseRecord || source == nil || mayBeEmpty(r) {
		return false, nil, nil
	}
	refill(source)
	forgetPrivate(r)
	err := anyError()
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = anyLength()
		assume(err != nil || r.FieldsPerRecord == len(record))
	}
	assume(err != nil || len(record) > 0 && (r.FieldsPerRecord < 0 || len(record) == r.FieldsPerRecord))
	return true, record, err
}

//cosym:promise (*encoding/csv.Reader).ReadAll
func readsRecords(r *csv.Reader, records [][]string) (bool, [][]string, error) {
	covered, _, _ := readsRecord(r, anyApart[[]string]())
	return covered, records, anyError()
}

//cosym:promise (*encoding/csv.Writer): Write Error
func writesRecord(w *csv.Writer) (bool, error) {
	sink := *inner[*bufio.Writer](w, "w")
	if assume(!isAsMade(w, sink) || sink != nil); sink == nil || mayBeEmpty(w) {
		return false, nil
	}
	_, _, err := writesStringBuffered(sink, "", 0)
	return true, err
}
