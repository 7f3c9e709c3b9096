package options

type Late struct{ headers map[string]string }

func LateHeader(key, value string) func(*Late) { return func(c *Late) { c.headers[key] = value } }

func NewLate(option func(*Late)) *Late { // want !proved
	c := &Late{}
	if option != nil {
		option(c)
	}
	c.headers = map[string]string{}
	return c
}

type Early struct{ headers map[string]string }

func EarlyHeader(key, value string) func(*Early) { return func(c *Early) { c.headers[key] = value } }

func NewEarly(option func(*Early)) *Early { // want proved
	c := &Early{headers: map[string]string{}}
	if option != nil {
		option(c)
	}
	return c
}

type config struct{ headers map[string]string }

type Option interface{ apply(*config) }

type optionFunc func(*config)

func (f optionFunc) apply(c *config) { f(c) }

func WithHeader(key, value string) Option {
	return optionFunc(func(c *config) { c.headers[key] = value })
}

func Dial(option Option) int { // want !proved
	c := &config{}
	option.apply(c)
	return len(c.headers)
}
