package library

import "sync"

type page struct{ used int }

var pages = sync.Pool{New: func() any { return new(page) }}

func Borrow() { // want dependency
	p := pages.Get().(*page)
	p.used++
	pages.Put(p)
}

var mixed = sync.Pool{New: func() any { return new(page) }}

func BorrowMixed() { // want open
	mixed.Get().(*page).used++
	mixed.Put(new(int))
}

type sheet struct{ used int }

var withNil = sync.Pool{New: func() any { return new(sheet) }}

func BorrowNil() { // want open
	withNil.Get().(*sheet).used++
	withNil.Put((*sheet)(nil))
}

var empty sync.Pool

func BorrowFromEmpty() { // want open
	empty.Get().(*page).used++
	empty.Put(new(page))
}
