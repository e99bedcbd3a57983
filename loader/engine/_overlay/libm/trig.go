package libm

import (
	"math"
	"math/big"
	"sync"
)

// π/2 in two parts.
const (
	halfPi    = 1.57079632679489655800e+00
	halfPiLow = 6.12323399573676603587e-17
)

// angle is a number of quarter turns, plus high+low radians of at most π/4 either way.
type angle struct {
	quarters  int
	high, low float64
}

// halfPiPieces holds 33 bits of π/2 at a time, each with what remains after it.
var halfPiPieces = [3][2]float64{
	{1.57079632673412561417e+00, 6.07710050650619224932e-11},
	{6.07710050630396597660e-11, 2.02226624879595063154e-21},
	{2.02226624871116645580e-21, 8.47842766036889956997e-32},
}

func reduce(x float64) angle {
	switch {
	case top(x) <= 0x3FE921FB: // π/4
		return angle{high: x}
	case math.IsNaN(x - x):
		return angle{high: math.NaN()}
	case x < 0:
		a := reduce(-x)
		return angle{-a.quarters, -a.high, -a.low}
	case top(x) > 0x413921FB: // 2**19 π
		return reduceExactly(x)
	}
	n := math.Trunc(float64(x*(2/math.Pi)) + 0.5)
	rest, excess := x-n*halfPiPieces[0][0], float64(n*halfPiPieces[0][1])
	for i, tolerableLoss := range [...]int32{16, 49} {
		if top(x)>>20-top(rest-excess)>>20 <= tolerableLoss {
			break
		}
		before, piece := rest, n*halfPiPieces[i+1][0]
		rest -= piece
		excess = float64(n*halfPiPieces[i+1][1]) - ((before - rest) - piece)
	}
	high := rest - excess
	return angle{int(n), high, (rest - high) - excess}
}

// fixedPoint is enough bits after the point to reduce the largest number.
const fixedPoint = 1280

// longHalfPi sums π/2 = 1 + 1/3 + 1·2/(3·5) + ...
var longHalfPi = sync.OnceValue(func() *big.Int {
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), fixedPoint)
	for n := int64(1); term.Sign() > 0; n++ {
		sum.Add(sum, term)
		term.Quo(term.Mul(term, big.NewInt(n)), big.NewInt(2*n+1))
	}
	return sum
})

func reduceExactly(x float64) angle {
	scaled, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedPoint).Int(nil)
	quarterPi := new(big.Int).Rsh(longHalfPi(), 1)
	quarters, rest := new(big.Int).QuoRem(scaled.Add(scaled, quarterPi), longHalfPi(), new(big.Int))
	radians := new(big.Float).SetInt(rest.Sub(rest, quarterPi))
	high, _ := radians.SetMantExp(radians, -fixedPoint).Float64()
	low, _ := radians.Sub(radians, big.NewFloat(high)).Float64()
	return angle{int(quarters.Bit(0) + 2*quarters.Bit(1)), high, low}
}

func Sin(x float64) float64 { return reduce(x).sin() }

func Cos(x float64) float64 {
	a := reduce(x)
	a.quarters++
	return a.sin()
}

func (a angle) sin() (value float64) {
	if a.quarters&1 == 0 {
		value = smallSin(a.high, a.low)
	} else {
		value = smallCos(a.high, a.low)
	}
	if a.quarters&2 != 0 {
		return -value
	}
	return value
}

func smallSin(x, low float64) float64 {
	const third = -1.66666666666666324348e-01
	if math.Abs(x) < 2*tiny {
		return x
	}
	square := x * x
	cube := square * x
	r := poly(square, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
	if low == 0 {
		return x + float64(cube*poly(square, third, r))
	}
	return x - ((float64(square*(0.5*low-float64(cube*r))) - low) - float64(cube*third))
}

func smallCos(x, low float64) float64 {
	square := float64(x * x)
	r := square * poly(square, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11)
	// Taking the same amount from both 1 and x²/2 makes their difference exact.
	var shift float64
	if top(x) > 0x3FE90000 {
		shift = 0.28125
	} else if top(x) >= 0x3FD33333 {
		shift = truncated(math.Abs(x)) / 4
	}
	return (1 - shift) - ((0.5*square - shift) - (float64(square*r) - float64(x*low)))
}

func Tan(x float64) float64 {
	if math.Abs(x) < tiny {
		return x
	}
	a := reduce(x)
	x, low := a.high, a.low
	// Near π/4, work from the distance to it.
	sign, isLarge := math.Copysign(1, x), top(x) >= 0x3FE59428
	if isLarge {
		x, low = (halfPi/2-sign*x)+(halfPiLow/2-sign*low), 0
	}
	z := x * x
	odd := poly(z*z, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05)
	even := float64(z * poly(z*z, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05))
	r := poly(z, low, poly(z*x, low, odd+even)) + float64(3.33333333333334091986e-01*(z*x))
	tangent := x + r
	if isLarge {
		v := float64(1 - a.quarters&1*2)
		return sign * (v - 2*(x-(tangent*tangent/(tangent+v)-r)))
	}
	if a.quarters&1 == 0 {
		return tangent
	}
	inverse := -1 / tangent
	high, inverseHigh := truncated(tangent), truncated(inverse)
	return poly(inverse, inverseHigh, poly(inverseHigh, 1+inverseHigh*high, r-(high-x)))
}

// asinRest is (asin(√z) - √z) / √z.
func asinRest(z float64) float64 {
	return z * poly(z, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05) /
		poly(z, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01, 7.70381505559019352791e-02)
}

// halfAngle returns the sine of half of acos(x), also as the sum of two parts, and its asinRest.
func halfAngle(x float64) (sine, high, low, rest float64) {
	z := (1 - x) * 0.5
	sine = math.Sqrt(z)
	high = truncated(sine)
	return sine, high, (z - high*high) / (sine + high), asinRest(z)
}

func Asin(x float64) float64 {
	if math.Abs(x) < 0.5 {
		return poly(x, x, asinRest(x*x))
	}
	sine, high, low, rest := halfAngle(math.Abs(x))
	if top(x) >= 0x3FEF3333 { // 0.975
		return math.Copysign(halfPi-(2*poly(sine, sine, rest)-halfPiLow), x)
	}
	return math.Copysign(halfPi/2-((float64(2*sine*rest)-(halfPiLow-2*low))-(halfPi/2-2*high)), x)
}

func Acos(x float64) float64 {
	switch {
	case x == 1:
		return 0
	case math.Abs(x) < 0.5:
		return halfPi - (x - poly(-x, halfPiLow, asinRest(x*x)))
	}
	sine, high, low, rest := halfAngle(math.Abs(x))
	if x < 0 {
		return math.Pi - 2*(sine+poly(sine, -halfPiLow, rest))
	}
	return 2 * (high + poly(sine, low, rest))
}

func Atan(x float64) float64 {
	// The answer is high+low, the arc tangent of ½, 1, 1½ or ∞, plus that of t.
	var high, low float64
	t := math.Abs(x)
	switch {
	case t < 0.4375:
	case t < 0.6875:
		t, high, low = (2*t-1)/(2+t), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case t < 1.1875:
		t, high, low = (t-1)/(t+1), halfPi/2, halfPiLow/2
	case t < 2.4375:
		t, high, low = (t-1.5)/poly(t, 1, 1.5), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		t, high, low = -1/t, halfPi, halfPiLow
	}
	z := t * t
	odd := z * poly(z*z, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)
	even := z * z * poly(z*z, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02)
	return math.Copysign(high-(poly(t, -low, float64(odd)+float64(even))-t), x)
}

func Atan2(y, x float64) float64 {
	if !isPositiveFinite(math.Abs(y)) || !isPositiveFinite(math.Abs(x)) {
		return math.Atan2(y, x)
	}
	turn := Atan(math.Abs(y / x))
	if x < 0 && (top(y)-top(x))>>20 <= 60 {
		turn = math.Pi - (turn - 2*halfPiLow)
	}
	return math.Copysign(turn, y)
}
