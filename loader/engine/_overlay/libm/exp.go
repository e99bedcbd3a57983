// Package libm computes Math's functions to the same last digit as Node.js.
//
// V8 follows the methods of Sun's fdlibm, which are not always correctly rounded. To agree with it
// takes the same published coefficients, evaluated in the same order. A product is wrapped in
// float64 where a compiler could otherwise fuse it with an addition.
package libm

import "math"

// ln 2 in two parts. Small multiples of the first are exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

// tiny is the size below which the odd functions round to their argument.
const tiny = 0x1p-28

// poly evaluates a polynomial, given its coefficients from the constant term up.
func poly(x float64, coefficients ...float64) float64 {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = coefficients[i] + float64(x*sum)
	}
	return sum
}

// top returns the high 32 bits of |x|, by which fdlibm picks a method.
func top(x float64) int32 { return int32(math.Float64bits(x)>>32) & math.MaxInt32 }

// truncated clears the low 32 bits of x, so that its products with the like are exact.
func truncated(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32) }

func Exp(x float64) float64 {
	switch {
	case x == 1:
		return math.E
	case !(math.Abs(x) < 746):
		return math.Exp(x)
	case math.Abs(x) < tiny:
		return 1 + x
	}
	var k float64
	if top(x) >= 0x3FF0A2B2 { // 1.5 ln 2
		k = math.Trunc(float64(math.Log2E*x) + math.Copysign(0.5, x))
	} else if top(x) > 0x3FD62E42 { // 0.5 ln 2
		k = math.Copysign(1, x)
	}
	high, low := x-k*ln2High, float64(k*ln2Low)
	r := high - low
	c := r - float64(r*r*poly(r*r, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08))
	return math.Ldexp(1-((low-r*c/(2-c))-high), int(k))
}

// logParts writes x as 2**k * (1+f), with 1+f between √½ and √2. Then ln(1+f) is 2s + s*rest.
func logParts(x float64) (k, f, s, rest float64) {
	fraction, exponent := math.Frexp(x)
	if top(fraction)&0xFFFFF < 0x6A09C {
		fraction, exponent = 2*fraction, exponent-1
	}
	f = fraction - 1
	s = f / (2 + f)
	z := s * s
	even := z * z * poly(z*z, 3.999999999940941908e-01, 2.222219843214978396e-01, 1.531383769920937332e-01)
	odd := z * poly(z*z, 6.666666666666735130e-01, 2.857142874366239149e-01, 1.818357216161805012e-01, 1.479819860511658591e-01)
	return float64(exponent), f, s, float64(odd) + float64(even)
}

func isPositiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func Log(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	k, f, s, rest := logParts(x)
	kLow := float64(k * ln2Low)
	switch leading := top(1+f) & 0xFFFFF; {
	case (leading+2)&0xFFFFF < 3: // |f| < 2**-20
		return k*ln2High - ((float64(f*f*poly(f, 0.5, -1.0/3)) - kLow) - f)
	case 0x6147A <= leading && leading <= 0x6B851:
		halfSquare := float64(0.5 * f * f)
		return k*ln2High - ((halfSquare - (float64(s*(halfSquare+rest)) + kLow)) - f)
	}
	return k*ln2High - ((float64(s*(f-rest)) - kLow) - f)
}

func Log2(x float64) float64 {
	const log2EHigh, log2ELow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	k, f, s, rest := logParts(x)
	halfSquare := float64(0.5 * f * f)
	high := truncated(f - halfSquare)
	low := (f - high) - halfSquare + float64(s*(halfSquare+rest))
	whole := float64(high * log2EHigh)
	sum := k + whole
	return float64((low+high)*log2ELow) + float64(low*log2EHigh) + ((k - sum) + whole) + sum
}

func Log10(x float64) float64 {
	const log10Of2High, log10Of2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	fraction, exponent := math.Frexp(x)
	if exponent > 0 {
		fraction, exponent = 2*fraction, exponent-1
	}
	k := float64(exponent)
	return float64(k*log10Of2Low) + float64(math.Log10E*Log(fraction)) + k*log10Of2High
}

// halfExp is Exp(x)/2 for a large x, without overflowing early.
func halfExp(x float64) float64 {
	if top(x) < 0x40862E42 {
		return 0.5 * Exp(x)
	}
	root := Exp(0.5 * x)
	return 0.5 * root * root
}

// Above this, exp(-x) is lost beside exp(x).
const hyperbolicLimit = 22

func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch t := math.Expm1(size); {
	case size < tiny:
		return x
	case size < 1:
		return math.Copysign(0.5*(2*t-t*t/(t+1)), x)
	case size < hyperbolicLimit:
		return math.Copysign(0.5*(t+t/(t+1)), x)
	}
	return math.Copysign(halfExp(size), x)
}

func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case top(x) <= 0x3FD62E42:
		t := math.Expm1(x)
		return 1 + t*t/(2*(1+t))
	case x < hyperbolicLimit:
		t := Exp(x)
		return 0.5*t + 0.5/t
	}
	return halfExp(x)
}

func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size >= 1:
		return math.Copysign(1-2/(math.Expm1(2*size)+2), x)
	default:
		t := math.Expm1(-2 * size)
		return math.Copysign(t/(t+2), x)
	}
}

func Asinh(x float64) float64 {
	switch size, square := math.Abs(x), float64(x*x); {
	case size < tiny:
		return x
	case size > 1/tiny:
		return math.Copysign(Log(size)+math.Ln2, x)
	case size > 2:
		return math.Copysign(Log(2*size+1/(math.Sqrt(square+1)+size)), x)
	default:
		return math.Copysign(math.Log1p(size+square/(1+math.Sqrt(1+square))), x)
	}
}

func Acosh(x float64) float64 {
	switch {
	case x >= 1/tiny:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return math.Acosh(x)
}

func Cbrt(x float64) float64 {
	if size := math.Abs(x); !isPositiveFinite(size) {
		return x
	} else if size < 0x1p-1022 {
		return Cbrt(x*0x1p54) * 0x1p-18
	}
	// A guess from the exponent, then a polynomial for 23 bits, then a step of Newton's method.
	t := math.Copysign(math.Float64frombits(uint64(top(x)/3+715094163)<<32), x)
	r := t * t * (t / x)
	t *= poly(r, 1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140) +
		float64(r*r*r*poly(r, -0.758397934778766047437, 0.145996192886612446982))
	t = math.Float64frombits((math.Float64bits(t) + 1<<31) &^ (1<<30 - 1))
	r = x / (t * t)
	return t + float64(t*((r-t)/(t+t+r)))
}
