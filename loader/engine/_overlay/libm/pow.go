package libm

import (
	"math"
	"sync"
)

// Pow is exp(y ln x), with the logarithm in twice the precision.
func Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case !isPositiveFinite(size) || !isPositiveFinite(math.Abs(y)) || size == 1:
		return math.Pow(x, y)
	case x < 0:
		return Pow(size, y) * math.Pow(-1, y)
	}
	logarithm := wideLog(x)
	if estimate := logarithm.high * y; math.Abs(estimate) > 746 {
		return math.Exp(estimate)
	}
	return wideExp(logarithm.times(wide{high: y}))
}

// wide is a number of twice the precision, as a sum.
type wide struct{ high, low float64 }

var wideLn2 = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// exactProduct is Dekker's, as math.FMA is slow under wasm.
func exactProduct(a, b float64) wide {
	split := func(x float64) (high, low float64) {
		spread := float64(x * (1<<27 + 1))
		high = spread - (spread - x)
		return high, x - high
	}
	a1, a2 := split(a)
	b1, b2 := split(b)
	product := float64(a * b)
	return wide{product, a1*b1 - product + a1*b2 + a2*b1 + a2*b2}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := exactProduct(a.high, b.high)
	return wide{product.high, product.low + a.high*b.low + a.low*b.high}
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return wide{quotient, a.plus(b.times(wide{high: -quotient})).high / b.high}
}

// series sums terms[n] * x**n. Only the first few terms need the extra precision.
func series(x wide, terms []wide) wide {
	const wideTerms = 5
	var sum wide
	for n := len(terms) - 1; n >= wideTerms; n-- {
		sum.high = terms[n].high + x.high*sum.high
	}
	for n := wideTerms - 1; n >= 0; n-- {
		sum = terms[n].plus(x.times(sum))
	}
	return sum
}

var atanhTerms, expTerms = func() (atanh, exp [20]wide) {
	one, factorial := wide{high: 1}, 1.0
	for n := range atanh {
		factorial *= float64(max(n, 1))
		atanh[n], exp[n] = one.over(wide{high: float64(2*n + 1)}), one.over(wide{high: factorial})
	}
	return atanh, exp
}()

func wideLog(x float64) wide {
	k, f, _, _ := logParts(x)
	s := wide{high: f}.over(exactSum(2, f))
	twice := wide{2 * s.high, 2 * s.low}
	return wideLn2.times(wide{high: k}).plus(twice.times(series(s.times(s), atanhTerms[:])))
}

const expSteps = 128

// rootsOfTwo holds 2**(i/expSteps).
var rootsOfTwo = sync.OnceValue(func() (roots *[expSteps]wide) {
	roots = new([expSteps]wide)
	for i := range roots {
		roots[i] = series(wideLn2.times(wide{high: float64(i) / expSteps}), expTerms[:])
	}
	return roots
})

// wideExp rounds where glibc does. Node calls its pow, which is off by a hair, so that 10 ** 23 is not 1e23.
func wideExp(x wide) float64 {
	const stepHigh, stepLow = 0x1.62e42fefap-8, 0x1.cf79abc9e3b39p-47 // ln 2 / expSteps
	steps := math.Round(x.high * (expSteps * math.Log2E))
	r := math.FMA(-steps, stepLow, x.high-steps*stepHigh) + x.low
	root, square := rootsOfTwo()[int(steps)&(expSteps-1)], r*r
	growth := math.FMA(square, poly(r, 0x1.ffffffffffdbdp-2, 0x1.555555555543cp-3), root.low/root.high+r)
	growth = math.FMA(square*square, poly(r, 0x1.55555cf172b91p-5, 0x1.1111167a4d017p-7), growth)
	return math.Ldexp(math.FMA(root.high, growth, root.high), int(math.Floor(steps/expSteps)))
}
