package shop

import (
	"os"
	"strings"
)

type Item struct {
	Name  string
	Price float64
}

// Total reads one item too many.
func Total(items []Item) (sum float64, err error) {
	if len(items) != 2 || items[0].Price != 1.5 {
		return 0, nil
	}
	for i := 0; i <= len(items); i++ {
		sum += price(items, i)
	}
	return sum, nil
}

func price(items []Item, i int) float64 {
	return items[i].Price
}

// Markup has </script><img src=x onerror="document.title='run'"> in its comment.
func Markup(text string) error {
	if text == "</script><b id=injected>" {
		panic("<!--<script>" + text)
	}
	return nil
}

func Wide(価格 []int, i int) int { return /* 😀 */ 価格[i] }

func Pid() int { return os.Getpid() }

func Rule(short bool) (string, error) {
	width := 3
	if short {
		width = -1
	}
	return strings.Repeat("-", width), nil
}

func Count(text string) (spaces int) {
	for i := 0; i < len(text); i++ {
		if text[i] == ' ' {
			spaces++
		} else if text[i] == 0 {
			break
		}
	}
	return spaces
}

func Late() (err error) {
	left := 500
	for left > 0 {
		left--
	}
	_ = 1 / left
	return nil
}
